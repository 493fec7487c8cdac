import type { Flock, FlockStay } from '../../../domain/api/flocks';
import { GUIDE_SOURCES } from '../../../domain/flocks/presets';
import { ageAt, type Placing, type Stay, startOfAge, targetOn } from '../../../domain/flocks/stays';
import { byName } from '../../../domain/text/name-order';
import { toIso } from '../../../domain/time/durations';
import { lastDayOf } from '../../../domain/time/wall-clock';
import type { Database } from '../../platform/db/tables';
import { HttpError } from '../../platform/http/http-error';
import { devicesOfHouses } from '../houses/device-rows';
import { type FlockRow, flocksOfFarm, loadStays, toPlan } from '../houses/flock-stays';
import type { FlockHousesTable } from '../tables';

interface House extends FlockHousesTable {
  id: string;
  name: string;
  deleted_at: number | null;
  /** The `device_id` of each. */
  devices: string[];
  stays: Stay[];
}

export async function findFlock(db: Database, farmId: string, id: string): Promise<FlockRow> {
  const [row] = await flocksOfFarm(db, farmId, id);
  if (!row) throw new HttpError('not_found', 'There is no such flock in this farm.');
  return row;
}

/** `own` are the times that it has, or will have, in its houses. */
function progressOf(placing: Placing, own: readonly Stay[], now: number) {
  const start = startOfAge(placing, 0);
  const end = Math.max(start, ...own.map(({ until }) => until));
  const hasEnded = end <= now || own.length === 0;
  const whileOn = start > now ? 'planned' : 'current';
  return {
    placed_on: placing.placedOn,
    state: hasEnded ? 'ended' : whileOn,
    day: ageAt(placing, hasEnded ? Math.max(start, end - 1) : now),
    started_at: toIso(start),
    ended_at: hasEnded ? toIso(end) : null,
  } as const;
}

/** A house that is deleted holds no flock from then on. */
function ownStays(row: FlockRow, { stays, deleted_at }: House): Stay[] {
  return stays
    .filter(({ flock }) => flock.id === row.id)
    .map((stay) => ({ ...stay, until: Math.min(stay.until, deleted_at ?? stay.until) }))
    .filter(({ from, until }) => from < until);
}

function toStay(row: FlockRow, house: House, now: number): FlockStay {
  const plan = toPlan(row, house);
  const start = startOfAge(plan, 0);
  return {
    house_id: house.id,
    house_name: house.name,
    ...progressOf(plan, ownStays(row, house), now),
    ended_on: lastDayOf(plan.endedAt, plan.timeZone),
    is_followed: house.stays.some(
      ({ flock, from }) => flock.id !== row.id && from >= start && from <= now,
    ),
  };
}

function toFlock(row: FlockRow, all: House[], now: number): Flock {
  const plan = toPlan(row);
  const own = all.flatMap((house) => ownStays(row, house));
  const progress = progressOf(plan, own, now);
  const houses = all.filter(({ deleted_at }) => deleted_at === null);
  const stays = [...houses].sort(byName).map((house) => toStay(row, house, now));
  const present = stays.filter(({ state }) => state === 'current');
  const day = present.length > 0 ? Math.max(...present.map((stay) => stay.day)) : progress.day;
  const open = houses.filter(({ ended_at }) => ended_at === null);
  const listed = open.length > 0 && progress.state !== 'ended' ? open : houses;
  return {
    id: plan.id,
    name: plan.name,
    preset: plan.preset,
    source: plan.preset === 'custom' ? null : GUIDE_SOURCES[plan.preset],
    ...progress,
    day,
    target: targetOn(plan.curve, day),
    houses: listed.map(({ id }) => id),
    stays,
    devices: listed.flatMap(({ devices }) => devices),
    present_in: houses
      .filter(({ id }) => present.some(({ house_id }) => house_id === id))
      .flatMap(({ devices }) => devices),
    curve: [...plan.curve],
    alarms: plan.alarms,
  };
}

/** Gives the means to describe any flock of the farm as it stands at `now`. */
export async function flockDescriber(
  db: Database,
  farmId: string,
  now: number,
): Promise<(row: FlockRow) => Flock> {
  const links = await db
    .selectFrom('flock_houses')
    .innerJoin('houses', 'houses.number', 'house')
    .selectAll('flock_houses')
    .select(['id', 'name', 'deleted_at'])
    .where('farm_id', '=', farmId)
    .orderBy('house')
    .execute();
  const numbers = [...new Set(links.map(({ house }) => house))];
  const stays = await loadStays(db, numbers);
  const devices = await devicesOfHouses(db, numbers);
  return (row) => {
    const houses = links
      .filter(({ flock }) => flock === row.number)
      .map((link) => ({
        ...link,
        devices: devices
          .filter(({ house }) => house === link.house)
          .map(({ device_id }) => device_id),
        stays: stays.get(link.house) ?? [],
      }));
    return toFlock(row, houses, now);
  };
}

export async function listFlocks(db: Database, farmId: string, now: number): Promise<Flock[]> {
  const rows = await flocksOfFarm(db, farmId);
  const flocks = rows.reverse().map(await flockDescriber(db, farmId, now));
  return flocks.sort((a, b) => b.placed_on.localeCompare(a.placed_on));
}

export async function loadFlock(
  db: Database,
  farmId: string,
  id: string,
  now: number,
): Promise<Flock> {
  const row = await findFlock(db, farmId, id);
  return (await flockDescriber(db, farmId, now))(row);
}
