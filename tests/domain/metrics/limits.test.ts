import { describe, expect, it } from 'vitest';
import { DEFAULT_LIMITS, findLimitProblems, ownLimitsAt } from '../../../src/domain/metrics/limits';

const problems = (change: object) => findLimitProblems({ ...DEFAULT_LIMITS, ...change });

describe('limits', () => {
  it("may lie at the very ends of a sensor's range", () => {
    const temperature = { temperatureLow: -50, temperatureHigh: 100 };
    const humidity = { humidityLow: 0, humidityHigh: 100 };
    const gases = { co2High: 40_000, ammoniaWarning: 0, ammoniaHigh: 1000 };
    expect(problems({ ...temperature, ...humidity, ...gases })).toEqual([]);
  });

  it.each([
    ['temperatureLow', -50.1],
    ['temperatureHigh', 100.1],
    ['humidityLow', -1],
    ['humidityHigh', 101],
    ['co2High', 40_001],
    ['co2High', Number.NaN],
    ['ammoniaWarning', -1],
    ['ammoniaHigh', Number.POSITIVE_INFINITY],
  ])('may not have %s at %d', (field, value) => {
    expect(problems({ [field]: value })).toEqual([{ code: 'limit_out_of_range', field }]);
  });

  it.each([
    ['temperatureLow', 'temperatureHigh', 30],
    ['humidityLow', 'humidityHigh', 70],
    ['ammoniaWarning', 'ammoniaHigh', 25],
  ])('need %s strictly below %s', (field, upper, value) => {
    expect(problems({ [field]: value - 0.1 })).toEqual([]);
    expect(problems({ [field]: value })).toEqual([{ code: 'limits_out_of_order', field, upper }]);
  });
});

describe('the limits at a time', () => {
  const history = [
    { from: 100, limits: { ...DEFAULT_LIMITS, temperatureHigh: 34 } },
    { from: 200, limits: { ...DEFAULT_LIMITS, temperatureHigh: 28 } },
  ];

  it('are the defaults before any were set', () => {
    expect(ownLimitsAt(history, 99)).toEqual({
      temperatureHigh: 30,
      temperatureLow: 20,
      humidityHigh: 70,
      humidityLow: 40,
      co2High: 1000,
      ammoniaHigh: 25,
      ammoniaWarning: 10,
    });
  });

  it('hold from their own instant until the next', () => {
    const highs = [100, 199, 200, 1e12].map((at) => ownLimitsAt(history, at).temperatureHigh);
    expect(highs).toEqual([34, 34, 28, 28]);
  });
});
