import { HOUR_MS, MINUTE_MS, SECOND_MS } from './durations';
import { LATE_AFTER_INTERVALS, usualInterval } from './intervals';

export const INTERVALS = ['30s', 'minute', 'hour'] as const;

export type Interval = (typeof INTERVALS)[number];

const INTERVAL_MS: Record<Interval, number> = {
  '30s': 30 * SECOND_MS,
  minute: MINUTE_MS,
  hour: HOUR_MS,
};

const MAX_BUCKETS = 3000;

const SHORT_BUCKETS_MS = [30 * SECOND_MS, MINUTE_MS, 5 * MINUTE_MS, 15 * MINUTE_MS];
const NEIGHBOURING_GAPS = 5;

export function bucketStart(at: number, widthMs: number): number {
  return Math.floor(at / widthMs) * widthMs;
}

/** The finest bucket, at or above the one asked for, that covers the range in 3,000 rows. */
export function chooseBucketMs(interval: Interval, from: number, to: number): number {
  const fits = (width: number): boolean =>
    Math.floor(to / width) - Math.floor(from / width) < MAX_BUCKETS;
  const short = SHORT_BUCKETS_MS.find((width) => width >= INTERVAL_MS[interval] && fits(width));
  if (short !== undefined) return short;

  let hours = Math.max(1, Math.floor((to - from) / HOUR_MS / MAX_BUCKETS));
  while (!fits(hours * HOUR_MS)) hours += 1;
  return hours * HOUR_MS;
}

/**
 * The indexes of the rows after which a line breaks: a silence longer than both two buckets and
 * 2.5 usual intervals. "Usual" is judged nearby, because a device's pace can change in a range.
 */
export function findBreaks(starts: readonly number[], widthMs: number): number[] {
  const gaps = starts.slice(1).map((start, index) => start - (starts[index] ?? start));
  const breaks: number[] = [];
  gaps.forEach((gap, index) => {
    if (gap <= 2 * widthMs) return;
    const before = gaps.slice(Math.max(0, index - NEIGHBOURING_GAPS), index);
    const after = gaps.slice(index + 1, index + 1 + NEIGHBOURING_GAPS);
    const usual = Math.max(usualInterval(before) ?? 0, usualInterval(after) ?? 0);
    const pace = usual || (usualInterval(gaps) ?? 0);
    if (gap > LATE_AFTER_INTERVALS * pace) breaks.push(index);
  });
  return breaks;
}
