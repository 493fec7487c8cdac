import {
  ALL_LIMIT_NAMES,
  type DatedLimits,
  type LimitName,
  type Limits,
  newestLimits,
  ownLimitsAt,
} from '../metrics/limits';
import { difference } from '../metrics/metrics';
import { type ChosenMode, modeAt } from './modes';
import type { FlockAlarms } from './presets';
import { flockDayAt, type Stay, startOfAge } from './stays';

/** All that decides a house's limits. Both lists are oldest first. */
export interface LimitSources {
  ownLimits: readonly DatedLimits[];
  stays: readonly Stay[];
}

type FlockLimits = Record<Exclude<LimitName, 'humidityLow' | 'humidityHigh'>, number>;

/** A flock sets the limits of temperature and of the gases. */
export function flockLimits(alarms: FlockAlarms, target: number): FlockLimits {
  return {
    temperatureHigh: difference(target, -alarms.above),
    temperatureLow: difference(target, alarms.below),
    co2High: alarms.co2High,
    ammoniaHigh: alarms.ammoniaHigh,
    ammoniaWarning: alarms.ammoniaWarning,
  };
}

function withFlock(own: Limits, stays: readonly Stay[], at: number): Limits {
  const today = flockDayAt(stays, at);
  return today ? { ...own, ...flockLimits(today.flock.alarms, today.target) } : own;
}

/** The limits by which a reading of that time is judged. */
export function limitsAt({ ownLimits, stays }: LimitSources, at: number): Limits {
  return withFlock(ownLimitsAt(ownLimits, at), stays, at);
}

/** The limits that raise alarms. */
export function currentLimits({ ownLimits, stays }: LimitSources, now: number): Limits {
  return withFlock(newestLimits(ownLimits), stays, now);
}

type Watched = LimitSources & { mode: ChosenMode; frostBelow?: number | null };

/** Null unless the house is empty and keeps a frost alarm. */
export function frostLimitAt({ mode, frostBelow = null }: Watched, now: number): number | null {
  return modeAt(mode, now).mode === 'empty' ? frostBelow : null;
}

/** The same, but that a house watched for frost has that one limit and no other. */
export function watchedLimits(house: Watched, now: number): Limits {
  const temperatureLow = frostLimitAt(house, now);
  return temperatureLow === null ? currentLimits(house, now) : ({ temperatureLow } as Limits);
}

function areSameLimits(a: Limits, b: Limits): boolean {
  return ALL_LIMIT_NAMES.every((name) => a[name] === b[name]);
}

function turnsOf({ flock, from, until }: Stay): number[] {
  const lastDay = Math.max(...flock.curve.map(({ day }) => day));
  const days = Array.from({ length: lastDay }, (_, index) => startOfAge(flock, index + 1));
  return [from, ...days.filter((at) => at < until), until];
}

/** The limits at `from`, and then at each change up to and including `to`. */
export function limitsBetween(sources: LimitSources, from: number, to: number): DatedLimits[] {
  const stays = sources.stays.filter((stay) => stay.from <= to && stay.until > from);
  const turns = [...sources.ownLimits.map((entry) => entry.from), ...stays.flatMap(turnsOf)];
  return [from, ...turns.filter((at) => at > from && at <= to).sort((a, b) => a - b)]
    .map((at) => ({ from: at, limits: limitsAt(sources, at) }))
    .filter(({ limits }, index, all) => {
      const before = all[index - 1];
      return !before || !areSameLimits(before.limits, limits);
    });
}
