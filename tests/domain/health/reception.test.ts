import fc from 'fast-check';
import { expect, test } from 'vitest';
import { receivedShare } from '../../../src/domain/health/assess-health';
import { MINUTE } from '../../support/house';

const QUARTER = 15 * MINUTE;

/** The share received, given how many readings came in each quarter. */
function shareOf(counts: number[], intervalMs: number | null = null) {
  const quarters = counts
    .map((readings, place) => ({ start: place * QUARTER, readings }))
    .filter(({ readings }) => readings > 0);
  return receivedShare(quarters, { from: 0, to: counts.length * QUARTER, intervalMs });
}

const run = (quarters: number, readings: number): number[] => Array(quarters).fill(readings);

test('a steady device has lost nothing, however fast or slow it is', () => {
  expect(shareOf(run(96, 30))).toBe(1);
  expect(shareOf(run(96, 1))).toBe(1);
  expect(shareOf(run(96, 0).map((_, place) => (place % 8 === 0 ? 1 : 0)))).toBe(1);
});

test('a change of pace is no loss', () => {
  expect(shareOf([...run(40, 3), ...run(56, 180)])).toBeGreaterThan(0.99);
  expect(shareOf([...run(56, 180), ...run(40, 3)])).toBeGreaterThan(0.99);
});

test.each([
  ['at its start', [...run(24, 0), ...run(72, 15)]],
  ['in its middle', [...run(36, 15), ...run(24, 0), ...run(36, 15)]],
  ['at its end', [...run(72, 15), ...run(24, 0)]],
])('six silent hours %s cost a quarter of the day', (_, counts) => {
  expect(shareOf(counts)).toBeCloseTo(0.75, 2);
});

test('readings dropped inside a quarter count, but for one', () => {
  expect(shareOf([15, 15, 15, 4, 15, 15, 15, 15])).toBeCloseTo(1 - 10 / 120, 6);
});

test('a device is not blamed for the part of a quarter before its first reading', () => {
  expect(shareOf([2, 15], MINUTE)).toBe(1);
  expect(shareOf([2, 0, 0, 15], MINUTE)).toBe(0.5);
});

test('the share is always from 0 to 1', () => {
  const counts = fc.array(fc.nat(40), { maxLength: 96 });
  const isShare = (share: number) => share >= 0 && share <= 1;
  fc.assert(
    fc.property(counts, (each) => isShare(shareOf(each))),
    { seed: 1 },
  );
});
