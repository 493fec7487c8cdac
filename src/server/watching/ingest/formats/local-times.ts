/** A time with no offset is UTC, unless the message is current only on the farm's wall clock. */
import { MINUTE_MS } from '../../../../domain/time/durations';
import { createWallClock, instantsOf } from '../../../../domain/time/wall-clock';
import type { Entry } from './decoded';

/** Together under an hour, so that a time is not current in two neighbouring zones. */
const MAX_AGE_MS = 45 * MINUTE_MS;
const MAX_LEAD_MS = 10 * MINUTE_MS;

function newestWithoutOffset(entries: readonly Entry[]): number | null {
  let newest: number | null = null;
  for (const entry of entries) {
    if ('at' in entry && entry.lacksOffset && entry.at !== null) {
      newest = Math.max(newest ?? entry.at, entry.at);
    }
  }
  return newest;
}

function isCurrent(at: number, now: number): boolean {
  return now - at <= MAX_AGE_MS && at - now <= MAX_LEAD_MS;
}

export function mayBeLocal(entries: readonly Entry[], now: number): boolean {
  const newest = newestWithoutOffset(entries);
  return newest !== null && !isCurrent(newest, now);
}

/** Leaves the entries as they are unless that makes the newest of them current. */
export function inFarmZone(entries: Entry[], timeZone: string, now: number): Entry[] {
  const clock = createWallClock(timeZone);
  const local = entries.map((entry) => {
    if (!('at' in entry) || !entry.lacksOffset || entry.at === null) return entry;
    // In the hour that summer time's end repeats, a time that is yet to come was in the first.
    const { first, last } = instantsOf(clock, entry.at);
    return { ...entry, at: last - now <= MAX_LEAD_MS ? last : first };
  });
  return mayBeLocal(local, now) ? entries : local;
}
