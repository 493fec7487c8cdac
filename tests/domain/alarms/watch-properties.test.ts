import fc from 'fast-check';
import { expect, it } from 'vitest';
import { describeDevice } from '../../../src/domain/alarms/house-view';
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
  deviceStateOf,
  type HouseRules,
  type HouseState,
  newHouseState,
} from '../../../src/domain/alarms/watch-state';
import { isLimitAlarm } from '../../../src/domain/codes/alarm-kinds';
import { limitsAt } from '../../../src/domain/flocks/limits-at';
import { staysOf } from '../../../src/domain/flocks/stays';
import { judgeReading } from '../../../src/domain/metrics/faults';
import {
  DEFAULT_LIMITS,
  LIMIT_ALARMS,
  type LimitAlarmKind,
} from '../../../src/domain/metrics/limits';
import { METRICS } from '../../../src/domain/metrics/metrics';
import { type FlockHappening, flockLives } from '../../support/device-lives';
import { rossFlock } from '../../support/flocks';
import { DAY } from '../../support/house';
import { NEW_RULES, oneBox } from './rules';

const FAILED = [null, -999, -127, 85, 0];

const isHushed = ({ mode: { mode, until } }: HouseRules, now: number) =>
  mode === 'empty' || (mode === 'paused' && now < (until ?? 0));

const statusesOf = (state: HouseState, rules: HouseRules, now: number) =>
  describeDevice({}, rules.devices[0], { state, rules }, now).statuses;

/** Whether a good value from before midnight is still fresh, and inside the new day's limit. */
function isOfYesterday(kind: LimitAlarmKind, rules: HouseRules, state: HouseState, now: number) {
  const { metric } = LIMIT_ALARMS[kind];
  const hasTurned =
    Math.floor((deviceStateOf(state, 1).sensors[metric]?.at ?? now) / DAY) < Math.floor(now / DAY);
  return hasTurned && statusesOf(state, rules, now)[metric] === 'normal';
}

/** Whether the event has a good reading or a person's act behind it, judged from the raw input. */
function hasCause(
  event: AlarmEvent,
  happening: FlockHappening,
  rules: HouseRules,
  state: HouseState,
) {
  if (event.type === 'resolved' && event.reason === 'house_quiet') return isHushed(rules, event.at);
  if (happening.type === 'settings' || happening.type === 'flock') return true;
  if (isLimitAlarm(event.kind) && isOfYesterday(event.kind, rules, state, event.at)) return true;
  if (happening.type !== 'reading') return false;
  const { values } = happening;
  const isGood = (value?: number | null) => value !== undefined && !FAILED.includes(value);
  if (event.kind === 'device_offline') return Object.keys(values).length > 0;
  if (event.kind === 'temperature_rise') return isGood(values.temperature);
  if (!isLimitAlarm(event.kind)) return Object.values(values).some(isGood);
  const { metric, side, limit } = LIMIT_ALARMS[event.kind];
  const over = (values[metric] ?? Number.NaN) - limitsAt(rules, event.at)[limit];
  return isGood(values[metric]) && (side === 'above' ? over <= 0 : over >= 0);
}

it("never has two open alarms of a kind or any in a quiet house, nor ends one without a good reading or a person's act", () => {
  const seen = new Set<string>();
  const property = fc.property(flockLives(60), (life) => {
    let rules = NEW_RULES;
    let state = newHouseState();
    let now = Date.UTC(2026, 0, 1, 22);
    const open = new Set<AlarmEvent['kind']>();

    function move(happening: FlockHappening): WatchResult {
      const before = rules;
      switch (happening.type) {
        case 'reading': {
          const at = now - happening.lateMs;
          const { values } = judgeReading(at, happening.values, null);
          return takeCall(
            state,
            rules,
            { device: 1, readings: [{ at, values }], clockOffsetMs: at - now },
            now,
          );
        }
        case 'silence':
          return checkWatch(state, rules, now);
        case 'restart':
          return excuseSilence(state, rules, now);
        case 'acknowledge':
          return acknowledgeAlarm(
            state,
            rules,
            { kind: [...open][0] ?? 'co2_high', device: 1 },
            now,
          );
        case 'mode': {
          const { mode, minutes } = happening;
          rules = {
            ...rules,
            mode: { mode, until: mode === 'paused' ? now + minutes * 60_000 : null },
          };
          return changeRules(state, before, rules, now);
        }
        case 'flock': {
          const { age } = happening;
          const placedOn = new Date(now - (age ?? 0) * DAY).toISOString().slice(0, 10);
          rules = { ...rules, stays: age === null ? [] : staysOf([rossFlock({ placedOn })]) };
          return changeRules(state, before, rules, now);
        }
        case 'settings': {
          const { temperatureHigh, ...rest } = happening.settings;
          const dated = { from: now, limits: { ...DEFAULT_LIMITS, temperatureHigh } };
          rules = oneBox({ ...rules, ...rest, ownLimits: [...rules.ownLimits, dated] });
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
        expect(hasCause(event, happening, rules, state), `${event.kind}: ${event.reason}`).toBe(
          true,
        );
      }
      expect(Object.keys({ ...state.open, ...deviceStateOf(state, 1).open }).sort()).toEqual(
        [...open].sort(),
      );
      const statuses = METRICS.map((metric) => statusesOf(state, rules, now)[metric]);
      if (isHushed(rules, now)) {
        expect([...open]).toEqual([]);
        expect(statuses).not.toContain('normal');
      } else if (statuses[0] === 'high') {
        // Neither a pause nor a new day leaves a hot house with no alarm, open or on its way.
        expect(state.open.temperature_high ?? state.outsideSince.temperature_high).toBeDefined();
      }
    }
  });
  const failing = (values: object) => ({ type: 'reading', afterMs: 1000, lateMs: 0, values });
  const newSensorFails = [...Array(3).fill(failing({ temperature: null })), failing({ co2: null })];
  fc.assert(property, { seed: 4, numRuns: 400, examples: [[newSensorFails]] });
  // The lives are varied enough to end each of the eleven kinds that a device can have.
  expect([...seen].filter((line) => line.startsWith('resolved'))).toHaveLength(11);
  expect(seen).toContain('sounded_again temperature_high');
});
