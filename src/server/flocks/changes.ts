import { randomUUID } from 'node:crypto';
import type { FlockChange, NewFlock } from '../../domain/api/flocks';
import { startOfAge } from '../../domain/flocks/age';
import { modeAt, STOCKED } from '../../domain/flocks/modes';
import { DEFAULT_FLOCK_ALARMS } from '../../domain/flocks/presets';
import { flockDayAt } from '../../domain/flocks/stays';
import { changeWatches, type Watch } from '../alarms/watches';
import type { Commit } from '../db/commit';
import type { Database } from '../db/tables';
import { findDevice } from '../devices/devices';
import { Refusal } from '../http/refusal';
import { columnsAfter } from './columns';
import { findFlock } from './flocks';
import { writeMode } from './modes';
import { type FlockRow, toPlan } from './plans';

async function numbersOf(db: Database, farmId: string, ids: string[]): Promise<number[]> {
  const numbers = new Set<number>();
  for (const id of ids) numbers.add((await findDevice(db, { farmId, devices: null }, id)).number);
  return [...numbers];
}

async function housesOf(db: Database, { number }: FlockRow): Promise<number[]> {
  const links = db.selectFrom('flock_devices').select('device').where('flock', '=', number);
  return (await links.execute()).map(({ device }) => device);
}

/** Makes these its houses. One that was removed from the farm keeps the flock in its history. */
async function setHouses(db: Database, flock: number, houses: number[], listed: Watch[]) {
  const numbers = listed.map(({ device }) => device.number);
  await db
    .deleteFrom('flock_devices')
    .where('flock', '=', flock)
    .where('device', 'in', numbers)
    .execute();
  await db
    .insertInto('flock_devices')
    .values(houses.map((device) => ({ device, flock })))
    .execute();
}

/** Birds are watched at once. An empty house that expects them stays quiet until their first day. */
async function arm(db: Database, { device, rules }: Watch, flock: FlockRow, now: number) {
  if (flock.ended_at !== null) return;
  const start = startOfAge(toPlan(flock), 0);
  const { mode, until } = modeAt(rules.mode, now);
  if (start <= now) await writeMode(db, device.number, STOCKED);
  else if (mode === 'empty') {
    await writeMode(db, device.number, { mode, until: Math.min(start, until ?? start) });
  }
}

/** An empty house no longer waits for this flock. */
async function stopExpecting(db: Database, houses: number[], flock: FlockRow, now: number) {
  const start = startOfAge(toPlan(flock), 0);
  if (start <= now || houses.length === 0) return;
  await db
    .updateTable('devices')
    .set({ mode_until: null })
    .where('number', 'in', houses)
    .where('mode', '=', 'empty')
    .where('mode_until', '=', start)
    .execute();
}

/** Gives the flock's id. */
export async function placeFlock(
  commit: Commit,
  farm: { id: string; timezone: string },
  input: NewFlock,
  now: number,
): Promise<string> {
  const { db } = commit;
  const houses = await numbersOf(db, farm.id, input.devices);
  const placing = { placedOn: input.placed_on, timeZone: farm.timezone };
  const blank = { name: null, preset: input.preset, alarms: DEFAULT_FLOCK_ALARMS, endedAt: null };
  const columns = columnsAfter({ ...placing, ...blank }, input, now);
  const id = randomUUID();
  await changeWatches(commit, houses, now, async (watches) => {
    const identity = { id, farm_id: farm.id, created_at: now };
    await db
      .insertInto('flocks')
      .values({ ...identity, ...columns })
      .execute();
    const flock = await findFlock(db, farm.id, id);
    await setHouses(db, flock.number, houses, watches);
    for (const watch of watches) await arm(db, watch, flock, now);
  });
  return id;
}

/** A change is a correction: it holds from the flock's first day. */
export async function changeFlock(
  commit: Commit,
  old: FlockRow,
  change: FlockChange,
  now: number,
): Promise<void> {
  const { db } = commit;
  const oldHouses = await housesOf(db, old);
  const named = change.devices && (await numbersOf(db, old.farm_id, change.devices));
  const houses = named ?? oldHouses;
  const columns = columnsAfter(toPlan(old), change, now);
  await stopExpecting(db, oldHouses, old, now);
  await changeWatches(commit, [...oldHouses, ...houses], now, async (watches) => {
    await db.updateTable('flocks').set(columns).where('number', '=', old.number).execute();
    if (named) await setHouses(db, old.number, named, watches);
    for (const watch of watches.filter(({ device }) => houses.includes(device.number))) {
      const hasArrived = watch.rules.stays.some(
        ({ flock, from }) => flock.id === old.id && from <= now,
      );
      // Correcting a flock that is already there leaves a pause running.
      if (!hasArrived || old.ended_at !== null) await arm(db, watch, { ...old, ...columns }, now);
    }
  });
  commit.touchFarm(old.farm_id);
}

/** From now its houses go by their own limits. Ending it twice changes nothing. */
export async function endFlock(
  commit: Commit,
  flock: FlockRow,
  markEmpty: boolean,
  now: number,
): Promise<void> {
  const { db } = commit;
  if (flock.ended_at !== null) return;
  if (startOfAge(toPlan(flock), 0) > now) {
    throw new Refusal('invalid_input', 'This flock has not arrived yet. Delete it instead.');
  }
  await changeWatches(commit, await housesOf(db, flock), now, async (watches) => {
    await db.updateTable('flocks').set({ ended_at: now }).where('id', '=', flock.id).execute();
    for (const { device, rules } of markEmpty ? watches : []) {
      if (flockDayAt(rules.stays, now)?.flock.id !== flock.id) continue;
      const until = rules.stays.find(({ from }) => from > now)?.from ?? null;
      await writeMode(db, device.number, { mode: 'empty', until });
    }
  });
  commit.touchFarm(flock.farm_id);
}

/** For one entered by mistake: its days are judged as if it had never been. */
export async function deleteFlock(commit: Commit, flock: FlockRow, now: number): Promise<void> {
  const { db } = commit;
  const houses = await housesOf(db, flock);
  await changeWatches(commit, houses, now, async () => {
    await db.deleteFrom('flocks').where('number', '=', flock.number).execute();
    await stopExpecting(db, houses, flock, now);
  });
  commit.touchFarm(flock.farm_id);
}
