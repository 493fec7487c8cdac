import { QUARTER_MS } from '../time/durations';
import { usualInterval } from '../time/intervals';

/** How many quarters on each side show what a device's pace was at the time. */
const NEIGHBOURS = 4;

/** A quarter of an hour that has readings. */
export interface Quarter {
  start: number;
  readings: number;
}

export interface Period {
  from: number;
  to: number;
  /** The device's present interval, for a period too short to show one. */
  intervalMs: number | null;
}

/**
 * The share of a period that readings cover, from 0 to 1. Each reading stands for the interval
 * that was usual around it, so a change of pace is no loss. One late reading is forgiven.
 * `quarters` is oldest first.
 */
export function receivedShare(quarters: readonly Quarter[], period: Period): number {
  const { from, to } = period;
  const [first] = quarters;
  if (!first) return 0;
  const stretches = quarters.map(({ start, readings }, place) => ({
    readings,
    ms: Math.max(0, (quarters[place + 1]?.start ?? to) - start),
  }));
  // The first may have begun late and the last is not over, so neither shows the pace.
  const paces = stretches.slice(1, -1).map(({ ms, readings }) => ms / readings);
  const usualAt = (place: number): number =>
    usualInterval(paces.slice(Math.max(0, place - 1 - NEIGHBOURS), place + NEIGHBOURS)) ??
    period.intervalMs ??
    QUARTER_MS;

  let missedMs = Math.max(0, first.start - from - usualAt(0));
  for (const [place, { ms, readings }] of stretches.entries()) {
    const coveredMs = Math.max((readings + 1) * usualAt(place), place === 0 ? QUARTER_MS : 0);
    missedMs += Math.max(0, ms - coveredMs);
  }
  return missedMs === 0 ? 1 : Math.max(0, 1 - missedMs / (to - Math.min(from, first.start)));
}
