import type { Flock } from '../../../domain/api/flocks';
import { GUIDE_SOURCES } from '../../../domain/flocks/presets';
import { ageAt, flockDayAt, type Stay, startOfAge, targetOn } from '../../../domain/flocks/stays';
import { toIso } from '../../../domain/time/durations';
import type { Database } from '../../platform/db/tables';
import { HttpError } from '../../platform/http/http-error';
import { devicesOfHouses } from '../houses/device-rows';
import { type FlockRow, flocksOfFarm, loadStays, toPlan } from '../houses/flock-stays';

interface House {
  id: string;
  /** The `device_id` of each. */
  devices: string[];
  stays: Stay[];
}

export async function findFlock(db: Database, farmId: string, id: string): Promise<FlockRow> {
  const [row] = await flocksOfFarm(db, farmId, id);
  if (!row) throw new HttpError('not_found', 'There is no such flock in this farm.');
  return row;
}

function toFlock(row: FlockRow, houses: House[], now: number): Flock {
  const plan = toPlan(row);
  const start = startOfAge(plan, 0);
  const own = houses.flatMap(({ stays }) => stays.filter(({ flock }) => flock.id === plan.id));
  const end = Math.max(start, ...own.map(({ until }) => until));
  const hasEnded = end <= now || own.length === 0;
  const day = ageAt(plan, hasEnded ? Math.max(start, end - 1) : now);
  const whileOn = start > now ? 'planned' : 'current';
  return {
    id: plan.id,
    name: plan.name,
    preset: plan.preset,
    source: plan.preset === 'custom' ? null : GUIDE_SOURCES[plan.preset],
    placed_on: plan.placedOn,
    state: hasEnded ? 'ended' : whileOn,
    day,
    target: targetOn(plan.curve, day),
    started_at: toIso(start),
    ended_at: hasEnded ? toIso(end) : null,
    houses: houses.map(({ id }) => id),
    devices: houses.flatMap(({ devices }) => devices),
    present_in: houses
      .filter(({ stays }) => flockDayAt(stays, now)?.flock.id === plan.id)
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
    .select(['flock', 'house', 'id'])
    .where('farm_id', '=', farmId)
    .orderBy('house')
    .execute();
  const numbers = [...new Set(links.map(({ house }) => house))];
  const stays = await loadStays(db, numbers);
  const devices = await devicesOfHouses(db, numbers);
  return (row) => {
    const houses = links
      .filter(({ flock }) => flock === row.number)
      .map(({ house, id }) => ({
        id,
        devices: devices
          .filter((device) => device.house === house)
          .map(({ device_id }) => device_id),
        stays: stays.get(house) ?? [],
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
