import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isLimitAlarm, LIMIT_ALARMS } from '../../../src/domain/alarms/kinds';
import {
  acknowledgeAlarm,
  changeRules,
  checkWatch,
  excuseSilence,
  takeCall,
  type WatchResult,
} from '../../../src/domain/alarms/watch';
import {
  type AlarmEvent,
  newWatchState,
  type WatchRules,
} from '../../../src/domain/alarms/watch-state';
import { judgeReading } from '../../../src/domain/faults';
import { DEFAULT_LIMITS, limitsAt } from '../../../src/domain/limits';
import { type Happening, lives } from '../../support/device-lives';

const FAILED = [null, -999, -127, 85, 0];

/** Whether the event has a good reading or a person's act behind it, judged from the raw input. */
function hasCause(event: AlarmEvent, happening: Happening, rules: WatchRules) {
  if (happening.type === 'settings') return true;
  if (happening.type !== 'reading') return false;
  const { values } = happening;
  const isGood = (value?: number | null) => value !== undefined && !FAILED.includes(value);
  if (event.kind === 'device_offline') return Object.keys(values).length > 0;
  if (!isLimitAlarm(event.kind)) return Object.values(values).some(isGood);
  const { metric, side, limit } = LIMIT_ALARMS[event.kind];
  const over = (values[metric] ?? Number.NaN) - limitsAt(rules.limits, event.at)[limit];
  return isGood(values[metric]) && (side === 'above' ? over <= 0 : over >= 0);
}

it("never has two open alarms of a kind, nor ends one without a good reading or a person's act", () => {
  const seen = new Set<string>();
  const property = fc.property(lives(60), (life) => {
    let rules: WatchRules = {
      limits: [],
      offlineAfterSeconds: null,
      alarmDelaySeconds: 0,
      notFitted: [],
    };
    let state = newWatchState();
    let now = Date.UTC(2026, 0, 1);
    const open = new Set<AlarmEvent['kind']>();

    function move(happening: Happening): WatchResult {
      switch (happening.type) {
        case 'reading': {
          const at = now - happening.lateMs;
          const { values } = judgeReading(at, happening.values, null);
          return takeCall(
            state,
            rules,
            { readings: [{ at, values }], clockOffsetMs: at - now },
            now,
          );
        }
        case 'silence':
          return checkWatch(state, rules, now);
        case 'restart':
          return excuseSilence(state, rules, now);
        case 'acknowledge':
          return acknowledgeAlarm(state, rules, [...open][0] ?? 'co2_high', now);
        case 'settings': {
          const before = rules;
          const { temperatureHigh, ...rest } = happening.settings;
          const dated = { from: now, limits: { ...DEFAULT_LIMITS, temperatureHigh } };
          rules = { ...rules, ...rest, limits: [...rules.limits, dated] };
          return changeRules(state, before, rules, now);
        }
      }
    }

    for (const happening of life) {
      now += happening.afterMs;
      const result = move(happening);
      state = JSON.parse(JSON.stringify(result.state));
      for (const event of result.events) {
        seen.add(`${event.type} ${event.kind}`);
        expect(open.has(event.kind), `${event.type} ${event.kind}`).toBe(event.type !== 'raised');
        if (event.type === 'raised') open.add(event.kind);
        if (event.type !== 'resolved') continue;
        open.delete(event.kind);
        expect(hasCause(event, happening, rules), `${event.kind}: ${event.reason}`).toBe(true);
      }
      expect(Object.keys(state.open).sort()).toEqual([...open].sort());
    }
  });
  const failing = (values: object) => ({ type: 'reading', afterMs: 1000, lateMs: 0, values });
  const newSensorFails = [...Array(3).fill(failing({ temperature: null })), failing({ co2: null })];
  fc.assert(property, { seed: 4, numRuns: 400, examples: [[newSensorFails]] });
  // The lives are varied enough to end each of the ten kinds that a device can have.
  expect([...seen].filter((line) => line.startsWith('resolved'))).toHaveLength(10);
  expect(seen).toContain('sounded_again temperature_high');
});
