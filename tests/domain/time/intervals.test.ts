import { describe, expect, it } from 'vitest';
import { usualInterval, windowFor } from '../../../src/domain/time/intervals';

describe("a device's window", () => {
  it.each([
    [5, 60],
    [40, 60],
    [41, 102.5],
    [60, 150],
    [720, 1800],
    [3600, 9000],
    [7200, 10_800],
  ])('at a reading every %d s is %d s', (usual, window) => {
    expect(windowFor(usual * 1000, null)).toBe(window * 1000);
  });

  it('is one minute until its habit is known', () => {
    expect(windowFor(null, null)).toBe(60_000);
  });

  it("is the owner's choice, shorter or longer than any automatic one", () => {
    expect(windowFor(300_000, 5)).toBe(5000);
    expect(windowFor(null, 7200)).toBe(7_200_000);
  });
});

describe('the usual interval', () => {
  it('is not learned from a single gap', () => {
    expect(usualInterval([])).toBeNull();
    expect(usualInterval([600])).toBeNull();
  });

  it('is moved neither by an outage nor by a burst', () => {
    expect(usualInterval([60, 9000])).toBe(60);
    expect(usualInterval([60, 1, 60, 9000, 60])).toBe(60);
  });
});
