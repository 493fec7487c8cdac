import { HOUR_MS, MINUTE_MS, SECOND_MS } from './durations';

export const DEFAULT_WINDOW_MS: number = MINUTE_MS;
export const OFFLINE_AFTER_SECONDS = { min: 5, max: 7200 } as const;
export const MAX_WINDOW_MS: number = 3 * HOUR_MS;

/** A silence of this many usual intervals is an outage; a shorter one is a late reading. */
export const LATE_AFTER_INTERVALS = 2.5;

const SLOW_INTERVAL_MS = 40 * SECOND_MS;
const UNKNOWN_PACE_WAIT_MS = 30 * MINUTE_MS;
/** Ten minutes, and room for a sender that drifts. Birds survive 20 to 30 of still, hot air. */
const SLOWEST_SAFE_INTERVAL_MS = 10.5 * MINUTE_MS;

/** The lower median, so that an outage is not mistaken for a habit. One gap shows no habit. */
export function usualInterval(gapsMs: readonly number[]): number | null {
  if (gapsMs.length < 2) return null;
  const sorted = [...gapsMs].sort((a, b) => a - b);
  return sorted[Math.floor((sorted.length - 1) / 2)] ?? null;
}

/** How long something that reports at `usualMs` may be silent before it counts as gone. */
export function windowFor(usualMs: number | null, offlineAfterSeconds: number | null): number {
  if (offlineAfterSeconds !== null) return offlineAfterSeconds * SECOND_MS;
  if (usualMs === null || usualMs <= SLOW_INTERVAL_MS) return DEFAULT_WINDOW_MS;
  return Math.min(Math.round(usualMs * LATE_AFTER_INTERVALS), MAX_WINDOW_MS);
}

/** How long a silence waits for its alarm while these few gaps are all that is known. */
export function waitForUnknownPace(gapsMs: readonly number[]): number {
  return Math.max(UNKNOWN_PACE_WAIT_MS, windowFor(Math.max(0, ...gapsMs), null));
}

export function isTooSlow(usualMs: number | null): boolean {
  return usualMs !== null && usualMs > SLOWEST_SAFE_INTERVAL_MS;
}
