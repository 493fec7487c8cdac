/** A house's share of the summary. It is worked out once after each change, however many screens ask. */
import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { describeHouse } from '../../../domain/alarms/house-view';
import { type ByMetric, byMetric, METRICS } from '../../../domain/metrics/metrics';
import { bucketStart } from '../../../domain/time/buckets';
import { DAY_MS, HOUR_MS, MINUTE_MS, QUARTER_MS } from '../../../domain/time/durations';
import type { Scope } from '../../people/access/caller';
import type { Context } from '../../platform/context';
import { createTurns } from '../../platform/runtime/turns';
import { type HouseRow, listHouses } from '../../things/houses/houses';
import { toWatches, type Watch } from '../../things/houses/watches';
import { meanOf } from '../../watching/history/storage/block';
import {
  addUp,
  type Buckets,
  filledBuckets,
  READINGS,
  type Tally,
} from '../../watching/history/storage/buckets';
import { readBuckets } from '../../watching/history/storage/read-buckets';
import { toLatestReading } from './latest-readings';

/** As JSON, which takes less memory and is sent as it is. */
export interface Written {
  id: string;
  name: string;
  text: string;
}

export interface HousePart {
  /** Later parts have higher numbers, so the highest that a screen has tells which it has. */
  number: number;
  stamp: number;
  madeAt: number;
  /** When time alone may change it. */
  until: number;
  house: Written;
  devices: Written[];
  lastUpdated: string[];
  /** Of the last 24 hours. */
  readings: number;
  tallies: ByMetric<Tally>;
}

interface LoadedParts {
  /** Of the houses that have a device, by name. */
  parts: HousePart[];
  now: number;
}

export interface HouseParts {
  /** Tells this server's numbers from another's, and from its own before a restart. */
  series: string;
  load(scope: Scope): Promise<LoadedParts>;
}

const FORGET_EVERY_MS = 5 * MINUTE_MS;

function toPart(watch: Watch, lastDays: ReadonlyMap<number, Buckets>, now: number) {
  const { house, devices } = watch;
  const own = devices.flatMap(({ placement }) => lastDays.get(placement) ?? []);
  const total = (series: string) => addUp(own.flatMap((buckets) => filledBuckets(buckets, series)));
  const latest = devices.map((device) =>
    toLatestReading({ ...watch, device }, lastDays.get(device.placement) as Buckets, now),
  );
  // Trends move with the quarters of an hour, and a forecast counts down in minutes.
  const latestUntil = Math.min(bucketStart(now, QUARTER_MS) + QUARTER_MS, now + MINUTE_MS);
  return {
    stamp: house.stamp,
    madeAt: now,
    until: Math.min(house.due_at ?? latestUntil, latestUntil),
    house: { id: house.id, name: house.name, text: JSON.stringify(describeHouse(watch, now)) },
    devices: latest.map((each) => ({
      id: each.id,
      name: each.device_name,
      text: JSON.stringify(each),
    })),
    lastUpdated: latest.flatMap(({ timestamp }) => timestamp ?? []),
    readings: total(READINGS).count,
    tallies: byMetric((metric) => total(meanOf(metric))),
  };
}

export function createHouseParts({ db, clock }: Context): HouseParts {
  const kept = new Map<number, HousePart>();
  const inTurn = createTurns();
  let newest = 0;
  let forgotAt = 0;

  function forgetUnused(now: number): void {
    if (Math.abs(now - forgotAt) < FORGET_EVERY_MS) return;
    forgotAt = now;
    for (const [house, { until }] of kept) if (until < now - FORGET_EVERY_MS) kept.delete(house);
  }

  async function make(houses: readonly HouseRow[], now: number): Promise<void> {
    const watches = await toWatches(db, houses);
    // In whole quarters, which need no block unpacked. Ahead lie only those of a clock that is fast.
    const from = bucketStart(now - DAY_MS, QUARTER_MS) + QUARTER_MS;
    const range = { from, to: bucketStart(now, HOUR_MS) + 2 * HOUR_MS - 1 };
    const wanted = { range, widthMs: QUARTER_MS, series: [READINGS, ...METRICS.map(meanOf)] };
    const lastDays = new Map<number, Buckets>();
    const all = watches.flatMap(({ devices }) => devices);
    for await (const [{ placement }, buckets] of readBuckets(db, all, wanted))
      lastDays.set(placement, buckets);
    for (const watch of watches) {
      const [part, before] = [toPart(watch, lastDays, now), kept.get(watch.house.number)];
      const isAsBefore =
        before && isDeepStrictEqual([before.house, before.devices], [part.house, part.devices]);
      // By the time and not by a count, which would tell of other houses.
      newest = Math.max(newest + 1, Math.floor(performance.now() * 1000));
      kept.set(watch.house.number, { ...part, number: isAsBefore ? before.number : newest });
    }
  }

  async function refresh(scope: Scope): Promise<LoadedParts> {
    const houses = await listHouses(db, scope);
    const now = clock();
    forgetUnused(now);
    const outdated = houses.filter(({ number, stamp }) => {
      const part = kept.get(number);
      return part?.stamp !== stamp || now < part.madeAt || now >= part.until;
    });
    await make(outdated, now);
    const parts = houses.flatMap(({ number }) => kept.get(number) ?? []);
    return { parts: parts.filter(({ devices }) => devices.length > 0), now };
  }

  /** One after another within a farm, or a slow load could put an older part in place of a newer. */
  function load(scope: Scope): Promise<LoadedParts> {
    return inTurn(scope.farmId, () => refresh(scope));
  }

  return { series: randomUUID().slice(0, 8), load };
}
