import { ageAt, type Placing, startOfAge } from './age';
import { type Curve, targetOn } from './curve';
import type { FlockAlarms, Preset } from './presets';

export interface FlockPlan extends Placing {
  id: string;
  name: string | null;
  preset: Preset;
  curve: Curve;
  alarms: FlockAlarms;
  enteredAt: number;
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
 * A house holds one flock at a time. Of two that overlap, the newer takes over from its own first
 * day: newer is entered later or, for one entered ahead, arriving later. `flocks` are in the order
 * of entry, and the stays oldest first.
 */
export function staysOf(flocks: readonly FlockPlan[]): Stay[] {
  const newness = ({ flock, from }: Stay): number => Math.max(flock.enteredAt, from);
  const wanted = flocks
    .map((flock) => ({
      flock,
      from: startOfAge(flock, 0),
      until: flock.endedAt ?? Number.POSITIVE_INFINITY,
    }))
    .sort((a, b) => newness(a) - newness(b));
  return wanted
    .map((stay, index) => {
      const newer = wanted.slice(index + 1).filter(({ until }) => until > stay.from);
      return { ...stay, until: Math.min(stay.until, ...newer.map(({ from }) => from)) };
    })
    .filter(({ from, until }) => from < until)
    .sort((a, b) => a.from - b.from);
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
