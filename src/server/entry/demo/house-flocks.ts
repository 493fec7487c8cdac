import type { NewFlock } from '../../../domain/api/flocks';
import { DAY_MS, toIso } from '../../../domain/time/durations';
import { HISTORY_DAYS, type House, ROUND } from './houses';

/** The flock before the present one, and then that one. The demo's farm is in this machine's zone. */
export function flocksOf({ deviceId, preset, ageDays }: House, startedAt: number): NewFlock[] {
  const start = new Date(startedAt);
  const today = Date.UTC(start.getFullYear(), start.getMonth(), start.getDate());
  const dateAt = (age: number): string => toIso(today + (age - ageDays) * DAY_MS).slice(0, 10);
  const flock = { devices: [deviceId], preset };
  const present = { ...flock, placed_on: dateAt(0) };
  const before = {
    ...flock,
    placed_on: dateAt(-ROUND.days),
    ended_on: dateAt(ROUND.lastDay - ROUND.days),
  };
  // One that left before the history begins would have no readings.
  return ageDays + ROUND.days - ROUND.lastDay < HISTORY_DAYS ? [before, present] : [present];
}
