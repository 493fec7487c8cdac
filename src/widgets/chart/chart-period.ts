import type { Interval } from '../../domain/time/buckets';
import { DAY_MS } from '../../domain/time/durations';

export type ChartRange = '24h' | '7d' | '30d';

export const RANGE_MS: Record<ChartRange, number> = {
  '24h': DAY_MS,
  '7d': 7 * DAY_MS,
  '30d': 30 * DAY_MS,
};

/** Each is an instant, or a plain date that means a whole day of the farm. */
export interface Dates {
  from?: string;
  to?: string;
}

export interface Period {
  interval: Interval;
  /** Runs back from the server's clock. */
  range: ChartRange;
  /** Takes the place of `range`. */
  custom?: Dates;
}
