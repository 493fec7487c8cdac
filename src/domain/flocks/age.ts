import { DAY_MS } from '../time/durations';
import { createWallClock, startOfDay, type WallClock } from '../time/wall-clock';

/** How far ahead a flock may be entered. */
export const MOST_DAYS_AHEAD = 90;

/** What a flock's age is counted from: the farm's day, as YYYY-MM-DD, that is its day 0. */
export interface Placing {
  placedOn: string;
  timeZone: string;
}

/** Every reading asks for its flock's age, and a clock is slow to make. */
const clocks = new Map<string, WallClock>();

function clockOf(timeZone: string): WallClock {
  const clock = clocks.get(timeZone) ?? createWallClock(timeZone);
  clocks.set(timeZone, clock);
  return clock;
}

/** Counted in the farm's calendar, so a day of 23 or 25 hours is one day. */
export function ageAt({ placedOn, timeZone }: Placing, at: number): number {
  return Math.floor((clockOf(timeZone)(at) - Date.parse(placedOn)) / DAY_MS);
}

/** The first instant of that day of age. */
export function startOfAge({ placedOn, timeZone }: Placing, day: number): number {
  return startOfDay(clockOf(timeZone), placedOn, day);
}
