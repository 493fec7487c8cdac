import { DAY_MS } from '../time/durations';
import { clockOf, startOfDay } from '../time/wall-clock';
import type { Curve, CurvePoint, FlockAlarms, Preset } from './presets';

/** How far ahead a flock may be entered. */
export const MAX_DAYS_AHEAD = 90;

/** As long as layers are kept. A first day further back is a slip in the year. */
export const MAX_AGE_DAYS = 700;

/** What a flock's age is counted from: the farm's day, as YYYY-MM-DD, that is its day 0. */
export interface Placing {
  placedOn: string;
  timeZone: string;
}

/** Counted in the farm's calendar, so a day of 23 or 25 hours is one day. */
export function ageAt({ placedOn, timeZone }: Placing, at: number): number {
  return Math.floor((clockOf(timeZone)(at) - Date.parse(placedOn)) / DAY_MS);
}

/** The first instant of that day of age. */
export function startOfAge({ placedOn, timeZone }: Placing, day: number): number {
  return startOfDay(clockOf(timeZone), placedOn, day);
}

export const CURVE_BOUNDS = { points: 40, lastDay: MAX_AGE_DAYS, coldest: 5, hottest: 40 };

/** Straight between points and level after the last, to a tenth of a degree. */
export function targetOn(curve: Curve, day: number): number {
  const before = curve.filter((point) => point.day <= day).pop() ?? curve[0];
  const after = curve.find((point) => point.day > day);
  if (!before) throw new RangeError('A curve needs a point.');
  const slope =
    after && after !== before ? (after.target - before.target) / (after.day - before.day) : 0;
  return Math.round((before.target + slope * (day - before.day)) * 10) / 10;
}

/** The place of the first point whose day is wrong, or -1. */
export function findMisplacedPoint(curve: readonly Pick<CurvePoint, 'day'>[]): number {
  return curve.findIndex(({ day }, index) => {
    const before = curve[index - 1];
    return before ? day <= before.day : day !== 0;
  });
}

/** A flock as it was entered for one house, with that house's days. */
export interface FlockPlan extends Placing {
  id: string;
  name: string | null;
  preset: Preset;
  curve: Curve;
  alarms: FlockAlarms;
  endedAt: number | null;
}

/** The time that a flock spends in one house. `until` is not part of it, and may be infinite. */
export interface Stay {
  flock: FlockPlan;
  from: number;
  until: number;
}

export interface FlockDay {
  flock: FlockPlan;
  day: number;
  target: number;
}

/**
 * A house holds one flock at a time: each stays at most until the next one's first day. Of two with
 * the same first day, the one entered later has the house. `flocks` are in the order of entry, and
 * the stays oldest first.
 */
export function staysOf(flocks: readonly FlockPlan[]): Stay[] {
  const lasts = ({ from, until }: Stay): boolean => from < until;
  return flocks
    .map((flock) => ({
      flock,
      from: startOfAge(flock, 0),
      until: flock.endedAt ?? Number.POSITIVE_INFINITY,
    }))
    .filter(lasts)
    .sort((a, b) => a.from - b.from)
    .map((stay, index, all) => ({
      ...stay,
      until: Math.min(stay.until, all[index + 1]?.from ?? stay.until),
    }))
    .filter(lasts);
}

export function flockDayAt(stays: readonly Stay[], at: number): FlockDay | null {
  const flock = stays.find(({ from, until }) => from <= at && at < until)?.flock;
  if (!flock) return null;
  const day = ageAt(flock, at);
  return { flock, day, target: targetOn(flock.curve, day) };
}

/** When a flock next arrives, leaves or turns a day older. */
export function nextFlockDayAt(stays: readonly Stay[], now: number): number | null {
  const stay = stays.find(({ until }) => until > now);
  if (!stay) return null;
  if (stay.from > now) return stay.from;
  return Math.min(stay.until, startOfAge(stay.flock, ageAt(stay.flock, now) + 1));
}
