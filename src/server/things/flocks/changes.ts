import { randomUUID } from 'node:crypto';
import type { FlockChange, NewFlock } from '../../../domain/api/flocks';
import { DEFAULT_FLOCK_ALARMS } from '../../../domain/flocks/presets';
import { flockDayAt, startOfAge } from '../../../domain/flocks/stays';
import type { Author } from '../../people/audit/change-log';
import type { Commit } from '../../platform/db/commit';
import type { Database } from '../../platform/db/tables';
import { Refusal } from '../../platform/http/http-error';
import { findNumbers } from '../devices/find-numbers';
import { type FlockRow, toPlan } from '../devices/flock-stays';
import type { Watch } from '../devices/watches';
import { columnsAfter } from './columns';
import { changeHouses } from './modes';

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

/** Gives the flock's id. */
export async function placeFlock(
  commit: Commit,
  author: Author,
  input: NewFlock,
  timeZone: string,
): Promise<string> {
  const { db } = commit;
  const { farmId, now } = author;
  const houses = await findNumbers(db, { farmId, devices: null }, input.devices);
  const placing = { placedOn: input.placed_on, timeZone };
  const blank = { name: null, preset: input.preset, alarms: DEFAULT_FLOCK_ALARMS, endedAt: null };
  const columns = columnsAfter({ ...placing, ...blank }, input, now);
  const id = randomUUID();
  await changeHouses(commit, author, houses, {
    async write(watches) {
      const { number } = await db
        .insertInto('flocks')
        .values({ id, farm_id: farmId, created_at: now, ...columns })
        .returning('number')
        .executeTakeFirstOrThrow();
      await setHouses(db, number, houses, watches);
    },
  });
  return id;
}

/** A change is a correction: it holds from the flock's first day. */
export async function changeFlock(
  commit: Commit,
  author: Author,
  old: FlockRow,
  change: FlockChange,
): Promise<void> {
  const { db } = commit;
  const scope = { farmId: author.farmId, devices: null };
  const named = change.devices && (await findNumbers(db, scope, change.devices));
  const houses = [...(await housesOf(db, old)), ...(named ?? [])];
  const columns = columnsAfter(toPlan(old), change, author.now);
  await changeHouses(commit, author, [...new Set(houses)], {
    async write(watches) {
      await db.updateTable('flocks').set(columns).where('number', '=', old.number).execute();
      if (named) await setHouses(db, old.number, named, watches);
    },
  });
}

/** From now its houses go by their own limits. Ending it twice changes nothing. */
export async function endFlock(
  commit: Commit,
  author: Author,
  flock: FlockRow,
  markEmpty: boolean,
): Promise<void> {
  const { db } = commit;
  const { now } = author;
  if (flock.ended_at !== null) return;
  if (startOfAge(toPlan(flock), 0) > now) {
    throw new Refusal('invalid_input', 'This flock has not arrived yet. Delete it instead.');
  }
  await changeHouses(commit, author, await housesOf(db, flock), {
    write: () =>
      db.updateTable('flocks').set({ ended_at: now }).where('id', '=', flock.id).execute(),
    modeFor({ rules }) {
      const isLeaving = flockDayAt(rules.stays, now)?.flock.id === flock.id;
      return markEmpty && isLeaving ? { mode: 'empty', until: null } : undefined;
    },
  });
}

/** For one entered by mistake: its days are judged as if it had never been. */
export async function deleteFlock(commit: Commit, author: Author, flock: FlockRow): Promise<void> {
  const { db } = commit;
  await changeHouses(commit, author, await housesOf(db, flock), {
    write: () => db.deleteFrom('flocks').where('number', '=', flock.number).execute(),
  });
}
