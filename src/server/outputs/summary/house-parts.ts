/** A house's share of the summary. It is worked out once after each change, however many screens ask. */
import { describeHouse } from '../../../domain/alarms/house-view';
import { byName } from '../../../domain/text/name-order';
import { bucketStart } from '../../../domain/time/buckets';
import { MINUTE_MS, QUARTER_MS } from '../../../domain/time/durations';
import type { Scope } from '../../people/access/caller';
import type { Context } from '../../platform/context';
import { prepared } from '../../platform/db/prepared';
import { createTurns } from '../../platform/runtime/turns';
import { loadWatches, type Watch } from '../../things/houses/watches';
import { type LastDay, loadLastDays } from './last-day';
import { toLatestReading } from './latest-readings';
import type { Marks } from './marks';

/** As JSON, which takes less memory and is sent as it is. */
export interface Written {
  id: string;
  name: string;
  text: string;
}

export interface HousePart {
  number: number;
  stamp: number;
  pastStamp: number;
  madeAt: number;
  /** When time alone may change it. */
  until: number;
  house: Written;
  devices: Written[];
  lastUpdated: string | undefined;
  lastDays: LastDay[];
}

interface LoadedParts {
  /** Of the houses that have a device, by name. */
  parts: HousePart[];
  now: number;
}

export type LoadHouseParts = (scope: Scope) => Promise<LoadedParts>;

const FORGET_EVERY_MS = 5 * MINUTE_MS;

const stampsOfFarm = prepared((db) =>
  db
    .selectFrom('houses')
    .innerJoin('house_states', 'house', 'number')
    .select(['number', 'stamp'])
    .where('farm_id', '=', 'farm')
    .where('deleted_at', 'is', null)
    .orderBy('number')
    .compile(),
);

export function newestOf(times: readonly (string | null | undefined)[]): string | undefined {
  let newest: string | undefined;
  for (const time of times) if (time && time > (newest ?? '')) newest = time;
  return newest;
}

function toPart(watch: Watch, lastDays: ReadonlyMap<number, LastDay>, now: number): HousePart {
  const { house, devices } = watch;
  const latest = devices.map((device) =>
    toLatestReading({ device, ...watch }, lastDays.get(device.placement), now),
  );
  // Trends move with the quarters of an hour, and a forecast counts down in minutes.
  const latestUntil = Math.min(bucketStart(now, QUARTER_MS) + QUARTER_MS, now + MINUTE_MS);
  return {
    number: 0,
    stamp: house.stamp,
    pastStamp: house.past_stamp,
    madeAt: now,
    until: Math.min(house.due_at ?? latestUntil, latestUntil),
    house: { id: house.id, name: house.name, text: JSON.stringify(describeHouse(watch, now)) },
    devices: latest.map((each) => ({
      id: each.id,
      name: each.device_name,
      text: JSON.stringify(each),
    })),
    lastUpdated: newestOf(latest.map(({ timestamp }) => timestamp)),
    lastDays: devices.map(({ placement }) => lastDays.get(placement) as LastDay),
  };
}

function looksTheSame(a: HousePart, b: HousePart): boolean {
  return (
    a.house.text === b.house.text &&
    a.devices.every(({ text }, place) => text === b.devices[place]?.text)
  );
}

export function createHouseParts({ db, clock }: Context, marks: Marks): LoadHouseParts {
  const kept = new Map<number, HousePart>();
  const inTurn = createTurns();
  let forgotAt = 0;

  function forgetUnused(now: number): void {
    if (Math.abs(now - forgotAt) < FORGET_EVERY_MS) return;
    forgotAt = now;
    for (const [house, { until }] of kept) if (until < now - FORGET_EVERY_MS) kept.delete(house);
  }

  async function make(houses: readonly number[], now: number): Promise<void> {
    const watches = await loadWatches(db, houses);
    const known = watches.flatMap(({ house }) => {
      const part = kept.get(house.number);
      return part?.pastStamp === house.past_stamp ? part.lastDays : [];
    });
    const devices = watches.flatMap((watch) => watch.devices);
    const lastDays = await loadLastDays(db, devices, known, now);
    for (const watch of watches) {
      const [part, before] = [toPart(watch, lastDays, now), kept.get(watch.house.number)];
      part.number = before && looksTheSame(before, part) ? before.number : marks.next();
      kept.set(watch.house.number, part);
    }
  }

  async function refresh({ farmId, houses: allowed }: Scope): Promise<LoadedParts> {
    const all = await stampsOfFarm(db, [farmId]);
    const houses = all.filter(({ number }) => allowed?.some((house) => house === number) ?? true);
    const now = clock();
    forgetUnused(now);
    const outdated = houses.filter(({ number, stamp }) => {
      const part = kept.get(number);
      return part?.stamp !== stamp || now < part.madeAt || now >= part.until;
    });
    if (outdated.length > 0) {
      await make(
        outdated.map(({ number }) => number),
        now,
      );
    }
    const parts = houses
      .flatMap(({ number }) => kept.get(number) ?? [])
      .filter(({ devices }) => devices.length > 0);
    return { parts: parts.sort((a, b) => byName(a.house, b.house)), now };
  }

  // One after another within a farm, or a slow load could put an older part in place of a newer.
  return (scope) => inTurn(scope.farmId, () => refresh(scope));
}
