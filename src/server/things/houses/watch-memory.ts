/** Keeps houses in memory between their readings. One is used again only while the database has its stamp. */
import type { HouseState } from '../../../domain/alarms/watch-state';
import { MINUTE_MS } from '../../../domain/time/durations';
import type { Commit } from '../../platform/db/commit';
import type { Database } from '../../platform/db/tables';
import {
  loadWatches,
  lockHouses,
  lockHousesOf,
  lockStamps,
  presentHouses,
  type SavedWatch,
  type Watch,
  withWeather,
} from './watches';

export type Stamped = Pick<Watch['house'], 'number' | 'stamp' | 'past_stamp'>;

export interface WatchMemory {
  /** Holds the houses of these devices. They leave the memory, so that a commit that fails leaves nothing of itself. */
  lock(commit: Commit, devices: readonly number[]): Promise<Watch[]>;
  /** Takes back those that were saved, and stamps the others anew. */
  release(commit: Commit, locked: readonly Watch[], saved: readonly SavedWatch[]): Promise<void>;
  /** For showing. The caller has just read their stamps. */
  load(db: Database, houses: readonly Stamped[]): Promise<Watch[]>;
}

interface Kept extends Omit<Watch, 'state'> {
  state: HouseState | string;
  keptAt: number;
}

/** A house that is heard less often gains little from being kept. */
const KEPT_FOR_MS = 5 * MINUTE_MS;
/** Each takes about 4 kB. */
const MAX_HOUSES = 100_000;
/** The states of more are kept as JSON. Reading that costs less than collecting so many objects. */
const MAX_STATES_AS_OBJECTS = 500;

function toWatch({ house, state, rules, devices }: Kept): Watch {
  return { house, devices, state: typeof state === 'string' ? JSON.parse(state) : state, rules };
}

/** A reading changes its device and its sensors in place, and may yet be rolled back. */
function withOwnDevices(watch: Watch): Watch {
  const devices = watch.devices.map((device) => ({
    ...device,
    sensors: device.sensors.map((sensor) => ({ ...sensor })),
  }));
  return { ...watch, devices, rules: { ...watch.rules, devices } };
}

export function createWatchMemory(): WatchMemory {
  const kept = new Map<number, Kept>();
  /** Where each device was when it was last heard. */
  const places = new Map<number, number>();
  let forgotAt = performance.now();

  function forgetUnheard(now: number): void {
    if (now - forgotAt < KEPT_FOR_MS) return;
    for (const [house, { keptAt }] of kept) if (keptAt < forgotAt) kept.delete(house);
    for (const [device, house] of places) if (!kept.has(house)) places.delete(device);
    forgotAt = now;
  }

  async function lock(commit: Commit, devices: readonly number[]): Promise<Watch[]> {
    const { db } = commit;
    const known: number[] = [];
    const unknown: number[] = [];
    for (const device of devices) {
      const house = places.get(device);
      if (house === undefined) unknown.push(device);
      else known.push(house);
    }
    const stamps = await lockStamps(commit, [...known, ...(await presentHouses(db, unknown))]);
    const watches: Watch[] = [];
    const changed: number[] = [];
    for (const [house, stamp] of stamps) {
      const own = kept.get(house);
      kept.delete(house);
      if (own?.house.stamp === stamp) watches.push(toWatch(own));
      else changed.push(house);
    }
    if (changed.length > 0) watches.push(...(await loadWatches(db, changed)));

    const found = new Set<number>();
    for (const watch of watches) for (const { number } of watch.devices) found.add(number);
    const hasMoved = devices.some((device) => !found.has(device));
    return hasMoved ? lockHousesOf(commit, devices) : withWeather(db, watches);
  }

  async function release(commit: Commit, locked: readonly Watch[], saved: readonly SavedWatch[]) {
    const keptAt = performance.now();
    for (const { house, state, written, rules, devices } of saved) {
      if (kept.size >= MAX_HOUSES) break;
      if (rules.stations) rules.stations = undefined;
      const isFew = kept.size < MAX_STATES_AS_OBJECTS;
      kept.set(house.number, { house, state: isFew ? state : written, rules, devices, keptAt });
      for (const { number } of devices) places.set(number, house.number);
    }
    forgetUnheard(keptAt);
    const stamped = new Set(saved.map(({ house }) => house.number));
    const others = locked.map(({ house }) => house.number).filter((house) => !stamped.has(house));
    await lockHouses(commit, others);
  }

  async function load(db: Database, houses: readonly Stamped[]): Promise<Watch[]> {
    const watches: Watch[] = [];
    const others: number[] = [];
    for (const { number, stamp, past_stamp } of houses) {
      const own = kept.get(number);
      const isCurrent = own?.house.stamp === stamp && own.house.past_stamp === past_stamp;
      if (isCurrent) watches.push(withOwnDevices(toWatch(own)));
      else others.push(number);
    }
    return [...watches, ...(await loadWatches(db, others))];
  }

  return { lock, release, load };
}
