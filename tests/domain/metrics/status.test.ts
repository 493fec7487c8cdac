import { describe, expect, it } from 'vitest';
import { DEFAULT_LIMITS } from '../../../src/domain/metrics/limits';
import { cardStatus, cellStatus } from '../../../src/domain/metrics/status';

describe('under the default limits', () => {
  it.each([
    ['temperature', 19.4, 'low', 'critical'],
    ['temperature', 19.5, 'low', 'warning'],
    ['temperature', 19.99, 'low', 'warning'],
    ['temperature', 20, 'normal', 'optimal'],
    ['temperature', 30, 'normal', 'optimal'],
    ['temperature', 30.01, 'high', 'warning'],
    ['temperature', 30.5, 'high', 'warning'],
    ['temperature', 30.51, 'high', 'critical'],
    ['humidity', 38.9, 'low', 'critical'],
    ['humidity', 39, 'low', 'warning'],
    ['humidity', 40, 'normal', 'optimal'],
    ['humidity', 70, 'normal', 'optimal'],
    ['humidity', 71, 'high', 'warning'],
    ['humidity', 71.1, 'high', 'critical'],
    ['co2', 1, 'normal', 'optimal'],
    ['co2', 1000, 'normal', 'optimal'],
    ['co2', 1001, 'high', 'warning'],
    ['co2', 1500, 'high', 'warning'],
    ['co2', 1501, 'high', 'critical'],
    ['ammonia', 0, 'normal', 'optimal'],
    ['ammonia', 10, 'normal', 'optimal'],
    ['ammonia', 10.1, 'warning', 'warning'],
    ['ammonia', 25, 'warning', 'warning'],
    ['ammonia', 25.1, 'high', 'critical'],
  ] as const)('%s at %d is %s on a card and %s in the table', (metric, value, card, cell) => {
    expect(cardStatus(metric, value, DEFAULT_LIMITS)).toBe(card);
    expect(cellStatus(metric, value, DEFAULT_LIMITS)).toBe(cell);
  });
});

describe("under a device's own limits", () => {
  it("keeps the table's half degree exact where binary fractions are not", () => {
    const limits = { ...DEFAULT_LIMITS, temperatureLow: 16.1, temperatureHigh: 31.7 };
    expect(cellStatus('temperature', 32.2, limits)).toBe('warning');
    expect(cellStatus('temperature', 15.6, limits)).toBe('warning');
  });

  it('takes a limit of zero as a limit', () => {
    const limits = { ...DEFAULT_LIMITS, temperatureLow: 0, ammoniaWarning: 0 };
    expect(cardStatus('temperature', -0.2, limits)).toBe('low');
    expect(cardStatus('ammonia', 0.2, limits)).toBe('warning');
  });
});
