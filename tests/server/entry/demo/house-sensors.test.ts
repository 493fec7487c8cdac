import { describe, expect, it } from 'vitest';
import { limitsAt } from '../../../../src/domain/flocks/limits-at';
import { GUIDE_CURVES } from '../../../../src/domain/flocks/presets';
import { startOfAge, staysOf } from '../../../../src/domain/flocks/stays';
import { judgeReading, type Runs } from '../../../../src/domain/metrics/faults';
import { DEFAULT_LIMITS } from '../../../../src/domain/metrics/limits';
import { metricOf } from '../../../../src/domain/metrics/sensors';
import { cardStatus } from '../../../../src/domain/metrics/status';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../../../../src/domain/time/durations';
import { houseHistory, houseSensors } from '../../../../src/server/entry/demo/house-sensors';
import { HOUSE_SETTINGS, HOUSES } from '../../../../src/server/entry/demo/houses';
import { flocksOf } from '../../../../src/server/entry/demo/set-up-farm';
import { rossFlock } from '../../../support/flocks';

const START = Date.UTC(2026, 5, 1);

const sensorsOf = (index: number, start = START) =>
  houseSensors(HOUSES[index] ?? expect.unreachable(), index, start);

const timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

function limitSourcesOf(index: number, start: number) {
  const house = HOUSES[index] ?? expect.unreachable();
  const flocks = flocksOf(house, start).map(({ placed_on, ended_on }) =>
    rossFlock({
      timeZone,
      placedOn: placed_on,
      curve: GUIDE_CURVES[house.preset],
      endedAt: ended_on ? startOfAge({ placedOn: ended_on, timeZone }, 1) : null,
    }),
  );
  return {
    ownLimits: [{ from: 0, limits: { ...DEFAULT_LIMITS, ...HOUSE_SETTINGS } }],
    stays: staysOf(flocks),
  };
}

/** What is wrong with a house at a time, or 'well'. */
function stateOf(index: number, start: number, afterMs: number) {
  const sent = sensorsOf(index, start).read(start + afterMs);
  if (sent === 'silent') return sent;
  const { sensors, mains, generator: _, ...raw } = sent;
  const ends = {
    'temperature#2': sensors?.front?.temperature,
    'temperature#3': sensors?.back?.temperature,
  };
  const { values } = judgeReading(start + afterMs, { ...raw, ...ends }, null);
  const limits = limitsAt(limitSourcesOf(index, start), start + afterMs);
  const states = Object.entries(values).map(([channel, { value, fault }]) => {
    return `${channel} ${fault ?? cardStatus(metricOf(channel), Number(value), limits)}`;
  });
  if (mains === false) return 'power cut';
  return states.filter((state) => !state.endsWith('normal')).join() || 'well';
}

describe('the demo houses', () => {
  it('show each trouble within 90 seconds and no other, at whatever hour they start', () => {
    for (let start = START; start < START + 10 * DAY_MS; start += HOUR_MS) {
      const statesAfter = (ms: number) => HOUSES.map((_, index) => stateOf(index, start, ms));
      expect(statesAfter(90 * SECOND_MS)).toEqual([
        'well',
        'temperature#3 high',
        'well',
        'co2 FAIL',
        'well',
        'silent',
      ]);
      expect(statesAfter(4 * MINUTE_MS)).toEqual([
        'well',
        'well',
        'well',
        'co2 FAIL',
        'well',
        'well',
      ]);
    }
  });

  it('show no other trouble at any hour of their past, or of a month of running', () => {
    const seen = HOUSES.map(() => new Set<string>());
    for (let start = START; start < START + 360 * DAY_MS; start += 1087 * HOUR_MS) {
      for (let afterMs = -30 * DAY_MS; afterMs < 30 * DAY_MS; afterMs += 67 * MINUTE_MS) {
        for (const [index, states] of seen.entries()) states.add(stateOf(index, start, afterMs));
      }
    }
    expect(seen.map((states) => [...states].sort())).toEqual([
      ['well'],
      ['temperature#3 high', 'well'],
      ['well'],
      ['co2 FAIL', 'well'],
      ['power cut', 'well'],
      ['silent', 'well'],
    ]);
  });

  it('have a past that cools, gathers ammonia, never sticks and meets the first live reading', () => {
    const sensors = sensorsOf(0);
    const history = houseHistory(sensors, START);
    const [oldest, newest] = [history[0], history.at(-1)];
    expect(history).toHaveLength(29 * 288 + 1440);
    expect(Number(oldest?.temperature) - Number(newest?.temperature)).toBeGreaterThan(6);
    expect(Number(newest?.ammonia) - Number(oldest?.ammonia)).toBeGreaterThan(3);
    expect(sensors.read(START)).toMatchObject({
      temperature: expect.closeTo(Number(newest?.temperature), 0),
    });

    let run: Runs | null = null;
    for (const { timestamp, sensors: _, ...raw } of history) {
      const judged = judgeReading(Date.parse(timestamp), raw, run);
      expect(judged.values.temperature?.fault).toBeUndefined();
      run = judged.runs;
    }
  });

  it('get a failed sensor back for a while after a reset', () => {
    const sensors = sensorsOf(3);
    sensors.reinitialise?.(START);
    expect(sensors.read(START + MINUTE_MS)).not.toMatchObject({ co2: 0 });
    expect(sensors.read(START + 5 * MINUTE_MS)).toMatchObject({ co2: 0 });
  });
});
