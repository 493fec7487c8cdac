import { describe, expect, it } from 'vitest';
import { judgeReading, type RawValues, type Runs } from '../../../src/domain/metrics/faults';
import { HOUR, MINUTE } from '../../support/house';

const judge = (raw: RawValues) => judgeReading(0, raw, null).values;

/** Judges temperatures in turn, `stepMs` apart, and gives the last judgement. */
function judgeLast(temperatures: (number | null)[], stepMs = MINUTE) {
  let run: Runs | null = null;
  const judged = temperatures.map((temperature, index) => {
    const result = judgeReading(index * stepMs, { temperature }, run);
    run = result.runs;
    return result.values.temperature;
  });
  return judged.at(-1);
}

describe('a failed value', () => {
  it.each(['temperature', 'humidity', 'co2', 'ammonia'] as const)(
    'is null, NaN, -999 or -1 for %s',
    (metric) => {
      for (const raw of [null, Number.NaN, -999, -1]) {
        expect(judge({ [metric]: raw })[metric]).toMatchObject({ value: null, fault: 'FAIL' });
      }
    },
  );

  it.each([
    ['temperature', -127],
    ['temperature', 85],
    ['co2', 0],
    ['humidity', 0],
  ] as const)('is also a %s of %d, whose raw value is kept', (metric, raw) => {
    expect(judge({ [metric]: raw })[metric]).toEqual({ value: null, raw, fault: 'FAIL' });
  });

  it.each([
    ['temperature', 84.9],
    ['temperature', 85.1],
    ['temperature', 0],
    ['humidity', 85],
    ['ammonia', 0],
  ] as const)('is not a %s of %d', (metric, raw) => {
    expect(judge({ [metric]: raw })[metric]).toEqual({ value: raw, raw });
  });

  it('is a temperature of 0 only beside a humidity of 0', () => {
    expect(judge({ temperature: 0, humidity: 0 }).temperature?.fault).toBe('FAIL');
    expect(judge({ temperature: 0, humidity: 60 }).temperature?.value).toBe(0);
    expect(judge({ temperature: 21, humidity: 0 }).temperature?.value).toBe(21);
  });

  it.each([
    [2, -1],
    [-4, -1],
    [2.1, null],
    [-4.1, null],
  ])('is told from a real -1 °C by the temperature before: after %d it is %s', (before, value) => {
    expect(judgeLast([before, -1])?.value).toBe(value);
  });

  it('is a fall of over 25 °C in one step, but not across a silence of hours', () => {
    expect([judgeLast([35, 10])?.value, judgeLast([35, 9.9])?.value]).toEqual([10, null]);
    expect(judgeLast([35, 5], 4 * HOUR)?.value).toBe(5);
  });

  it('does not count as the temperature before', () => {
    expect(judgeLast([0.5, -127, null, -1])?.value).toBe(-1);
    expect(judgeLast([25, -1, -1])?.fault).toBe('FAIL');
  });

  it('is not a metric that was left out', () => {
    expect(Object.keys(judge({ co2: 600 }))).toEqual(['co2']);
  });
});

describe("a sensor's range", () => {
  it.each([
    ['temperature', -49.7, -50.1],
    ['temperature', 100, 100.1],
    ['humidity', 100, 105.1],
    ['humidity', 0.1, -0.1],
    ['co2', 40_000, 40_001],
    ['co2', 1, -2],
    ['ammonia', 1000, 1000.1],
    ['ammonia', 0, -0.1],
  ] as const)('for %s holds %d but not %d', (metric, inside, raw) => {
    expect(judge({ [metric]: inside })[metric]?.value).toBe(inside);
    expect(judge({ [metric]: raw })[metric]).toEqual({ value: null, raw, fault: 'OUT_OF_RANGE' });
  });
});

describe('a suspicious value', () => {
  it.each([
    ['co2', 349, 350],
    ['humidity', 9.9, 10],
  ] as const)('is a %s of %d, which is kept, but not of %d', (metric, low, plausible) => {
    expect(judge({ [metric]: low })[metric]).toMatchObject({ value: low, fault: 'SUSPICIOUS' });
    expect(judge({ [metric]: plausible })[metric]?.fault).toBeUndefined();
  });

  it('is a temperature that has not moved for two hours', () => {
    expect(judgeLast(Array(120).fill(24.5))?.fault).toBeUndefined();
    expect(judgeLast(Array(121).fill(24.5))).toMatchObject({ value: 24.5, fault: 'SUSPICIOUS' });
  });

  it('takes twelve hours when the sensor gives whole degrees', () => {
    expect(judgeLast([23, ...Array(720).fill(24)])?.fault).toBeUndefined();
    expect(judgeLast([23, ...Array(721).fill(24)])?.fault).toBe('SUSPICIOUS');
  });

  it('takes two hours when a finer sensor sticks on a whole degree', () => {
    expect(judgeLast([23.9, ...Array(121).fill(24)])?.fault).toBe('SUSPICIOUS');
  });

  it('is trusted again as soon as it moves', () => {
    expect(judgeLast([...Array(200).fill(24.5), 24.6])?.fault).toBeUndefined();
  });

  it('takes longer for a sensor that has shown that it can rest', () => {
    const rested = [...Array(61).fill(24.4), ...Array(200).fill(24.5)];
    expect(judgeLast(rested)?.fault).toBeUndefined();
    expect(judgeLast([...rested, ...Array(40).fill(24.5)])?.fault).toBe('SUSPICIOUS');
  });

  it('is not the same temperature on both sides of a long silence', () => {
    expect(judgeLast([24.5, 24.5], 6 * HOUR)?.fault).toBeUndefined();
  });
});
