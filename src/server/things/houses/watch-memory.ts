/** Keeps houses in memory between their readings. One is used again only while the database has its stamp. */
import { MINUTE_MS } from '../../../domain/time/durations';
import type { Commit } from '../../platform/db/commit';
import {
  loadWatches,
  lockHouses,
  lockHousesOf,
  lockStamps,
  presentHouses,
  type Watch,
  withWeather,
} from './watches';

export interface WatchMemory {
  /** Holds the houses of these devices. They leave the memory, so that a commit that fails leaves nothing of itself. */
  lock(commit: Commit, devices: readonly number[]): Promise<Watch[]>;
  /** Takes back those that were saved, and stamps the others anew. */
  release(commit: Commit, locked: readonly Watch[], saved: readonly Watch[]): Promise<void>;
}

/** A house that is heard less often gains nothing from being kept. */
const FORGET_EVERY_MS = 5 * MINUTE_MS;
/** Each takes 8 kB. A larger fleet's readings come so close together that they share their queries. */
const MAX_DEVICES = 500;

export function createWatchMemory(): WatchMemory {
  /** By the number of each of its devices. */
  let [recent, older] = [new Map<number, Watch>(), new Map<number, Watch>()];
  let forgotAt = performance.now();

  async function lock(commit: Commit, devices: readonly number[]): Promise<Watch[]> {
    const { db } = commit;
    const kept = new Map<number, Watch>();
    const unknown = devices.filter((device) => {
      const watch = recent.get(device) ?? older.get(device);
      return !watch || !kept.set(watch.house.number, watch);
    });
    for (const watch of kept.values()) {
      for (const { number } of watch.devices)
        for (const each of [recent, older]) each.delete(number);
    }
    const stamps = await lockStamps(commit, [
      ...kept.keys(),
      ...(await presentHouses(db, unknown)),
    ]);
    const isCurrent = (house: number) => kept.get(house)?.house.stamp === stamps.get(house);
    const watches = [...kept.values()].filter(({ house }) => isCurrent(house.number));
    watches.push(
      ...(await loadWatches(
        db,
        [...stamps.keys()].filter((house) => !isCurrent(house)),
      )),
    );

    const found = new Set(watches.flatMap((watch) => watch.devices.map(({ number }) => number)));
    const hasMoved = devices.some((device) => !found.has(device));
    return hasMoved ? lockHousesOf(commit, devices) : withWeather(db, watches);
  }

  async function release(commit: Commit, locked: readonly Watch[], saved: readonly Watch[]) {
    if (performance.now() - forgotAt > FORGET_EVERY_MS) {
      [recent, older, forgotAt] = [new Map(), recent, performance.now()];
    }
    for (const watch of saved) {
      if (recent.size + older.size >= MAX_DEVICES) break;
      for (const { number } of watch.devices) recent.set(number, watch);
    }
    const stamped = new Set(saved.map(({ house }) => house.number));
    const others = locked.map(({ house }) => house.number).filter((house) => !stamped.has(house));
    await lockHouses(commit, others);
  }

  return { lock, release };
}
