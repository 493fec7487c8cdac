import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { bucketStart, chooseBucketMs, findBreaks } from '../../../src/domain/time/buckets';
import { DAY, HOUR, MINUTE } from '../../support/house';

describe('the bucket for a range', () => {
  it.each([
    ['30s', 1, 30],
    ['minute', 1, 60],
    ['hour', 1, 3600],
    ['30s', 2, 60],
    ['minute', 7, 300],
    ['minute', 30, 900],
    ['hour', 30, 3600],
    ['30s', 60, 3600],
    ['hour', 365, 10_800],
  ] as const)('asked as %s over %d days is %d s', (interval, days, seconds) => {
    expect(chooseBucketMs(interval, 0, days * DAY)).toBe(seconds * 1000);
  });

  it('widens at the 3,001st row, both ends counted', () => {
    expect(chooseBucketMs('minute', 0, 3000 * MINUTE - 1)).toBe(MINUTE);
    expect(chooseBucketMs('minute', 0, 3000 * MINUTE)).toBe(5 * MINUTE);
  });

  it('is always the finest that gives at most 3,000 rows', () => {
    const hours = Array.from({ length: 40 }, (_, index) => (index + 1) * HOUR);
    const widths = [30_000, MINUTE, 5 * MINUTE, 15 * MINUTE, ...hours];
    const span = fc.oneof(fc.nat(40 * DAY), fc.nat(4000 * DAY));
    const finest = fc.property(fc.nat(2e12), span, (from, length) => {
      const rows = (width: number) =>
        (bucketStart(from + length, width) - bucketStart(from, width)) / width + 1;
      const expected = widths.find((width) => rows(width) <= 3000);
      expect(chooseBucketMs('30s', from, from + length)).toBe(expected);
    });
    fc.assert(finest, { seed: 1, numRuns: 300 });
  });
});

describe('a line', () => {
  /** The breaks in one-minute buckets that start these many minutes apart. */
  function breaks(gaps: number[]) {
    let at = 0;
    const starts = [0, ...gaps].map((gap) => {
      at += gap * MINUTE;
      return at;
    });
    return findBreaks(starts, MINUTE);
  }

  it('runs over one missing bucket and breaks at two', () => {
    expect(breaks([1, 1, 2, 1, 1])).toEqual([]);
    expect(breaks([1, 1, 3, 1, 1])).toEqual([2]);
  });

  it('of a slow device breaks only past 2.5 of its intervals', () => {
    expect(breaks([10, 10, 25, 10, 10])).toEqual([]);
    expect(breaks([10, 10, 26, 10, 10])).toEqual([2]);
  });

  it('stays whole where the device changes its pace', () => {
    expect(breaks([...Array(10).fill(5), ...Array(50).fill(1)])).toEqual([]);
  });

  it('breaks at a silence at either end, and on both sides of a lone reading', () => {
    expect(breaks([60, 1, 1, 1, 1, 1, 60])).toEqual([0, 6]);
    expect(breaks([1, 1, 1, 60, 60, 1, 1, 1])).toEqual([3, 4]);
  });

  it('of one point or none has no break', () => {
    expect(breaks([])).toEqual([]);
    expect(findBreaks([], MINUTE)).toEqual([]);
  });
});
