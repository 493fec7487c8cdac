import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { takeCall } from '../../../src/domain/alarms/watch';
import { newHouseState } from '../../../src/domain/alarms/watch-state';
import { DEFAULT_FLOCK_ALARMS } from '../../../src/domain/flocks/presets';
import { type FlockPlan, staysOf } from '../../../src/domain/flocks/stays';
import { judgeReading } from '../../../src/domain/metrics/faults';
import { rossFlock } from '../../support/flocks';
import { hasSharedData, sharedDataPath } from '../../support/shared-data';
import { oneBox } from '../alarms/rules';

/** Plays the log as live readings, and gives the time of each fast-rise alarm. */
function riseAlarms(flock: Partial<FlockPlan> = {}): string[] {
  const stays = staysOf([
    rossFlock({ placedOn: '2023-08-16', timeZone: 'America/Sao_Paulo', ...flock }),
  ]);
  const rules = oneBox({ stays });
  const lines = readFileSync(sharedDataPath('clean/house-30-days.csv'), 'utf8').trim().split('\n');
  let state = newHouseState();
  return lines.slice(1).flatMap((line) => {
    const [time = '', temperature, humidity] = line.split(',');
    const at = Date.parse(time);
    const { values } = judgeReading(
      at,
      { temperature: Number(temperature), humidity: Number(humidity) },
      null,
    );
    const result = takeCall(
      state,
      rules,
      { device: 1, readings: [{ at, values }], clockOffsetMs: 0 },
      at,
    );
    state = result.state;
    return result.events
      .filter(({ type, kind }) => type === 'raised' && kind === 'temperature_rise')
      .map(() => time.slice(0, 16));
  });
}

describe.skipIf(!hasSharedData)("a real broiler house's 30 days", { timeout: 60_000 }, () => {
  it('raise the fast-rise alarm five times, all in the days of brooding', () => {
    expect(riseAlarms().map((time) => time.slice(5, 10))).toEqual([
      '08-17',
      '08-18',
      '08-19',
      '08-19',
      '08-19',
    ]);
  });

  it('would raise it far more often if warming up to the target counted', () => {
    const alarms = { ...DEFAULT_FLOCK_ALARMS, above: 50 };
    expect(riseAlarms({ curve: [{ day: 0, target: 5 }], alarms })).toHaveLength(16);
  });
});
