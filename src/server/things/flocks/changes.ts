import { randomUUID } from 'node:crypto';
import type { FlockChange, NewFlock } from '../../../domain/api/flocks';
import { type Curve, DEFAULT_FLOCK_ALARMS, GUIDE_CURVES } from '../../../domain/flocks/presets';
import {
  ageAt,
  type FlockPlan,
  flockDayAt,
  MAX_DAYS_AHEAD,
  type Placing,
  startOfAge,
} from '../../../domain/flocks/stays';
import type { ChangeAction, Snapshot } from '../../../domain/people/changes';
import { type Author, type Change, recordChange } from '../../people/audit/change-log';
import type { Commit } from '../../platform/db/commit';
import type { Database } from '../../platform/db/tables';
import { HttpError } from '../../platform/http/http-error';
import { housesOfDevices } from '../houses/device-rows';
import { type FlockRow, toPlan } from '../houses/flock-stays';
import { listHouses } from '../houses/houses';
import type { Watch } from '../houses/watches';
import type { FlocksTable } from '../tables';
import { loadFlock } from './flocks';
import { changeHouses } from './modes';

type Columns = Omit<FlocksTable, 'number' | 'id' | 'farm_id' | 'created_at'>;

/** What a change starts from. A new flock has no curve yet. */
type Before = Omit<FlockPlan, 'id' | 'enteredAt' | 'curve'> & { curve?: Curve };

function invalid(field: string, rule: string): HttpError {
  return new HttpError('invalid_input', `${field}: ${rule}`, field);
}

function curveAfter(before: Before, { preset = before.preset, curve }: FlockChange): Curve {
  if (preset === 'custom') {
    const own = curve ?? before.curve;
    if (!own) throw invalid('curve', 'is needed with the preset "custom"');
    return own;
  }
  const guide = (preset === before.preset && before.curve) || GUIDE_CURVES[preset];
  // A flock that was read may be sent back whole.
  if (curve && JSON.stringify(curve) !== JSON.stringify(guide)) {
    throw invalid('curve', 'needs the preset "custom"');
  }
  return guide;
}

/** The end of that day, or now if it is today. */
function endOf(endedOn: string, { timeZone }: Placing, now: number): number {
  const lastDay = { placedOn: endedOn, timeZone };
  if (ageAt(lastDay, now) < 0) throw invalid('ended_on', 'must not be after today');
  return Math.min(now, startOfAge(lastDay, 1));
}

/** A flock with the change made, checked as a whole. Fields that are not named stay. */
function columnsAfter(before: Before, change: FlockChange, now: number): Columns {
  const { ended_on, name = before.name, preset = before.preset } = change;
  const placing = { placedOn: change.placed_on ?? before.placedOn, timeZone: before.timeZone };
  if (ageAt(placing, now) < -MAX_DAYS_AHEAD) {
    throw invalid('placed_on', `must be at most ${MAX_DAYS_AHEAD} days ahead`);
  }
  const namedEnd = ended_on ? endOf(ended_on, placing, now) : null;
  const endedAt = ended_on === undefined ? before.endedAt : namedEnd;
  if (endedAt !== null && endedAt <= startOfAge(placing, 0)) {
    throw invalid(ended_on ? 'ended_on' : 'placed_on', 'a flock cannot end before it is placed');
  }
  const alarms = { ...before.alarms, ...change.alarms };
  if (alarms.ammoniaWarning >= alarms.ammoniaHigh) {
    const message = 'ammoniaWarning must be below ammoniaHigh.';
    throw new HttpError('limits_out_of_order', message, 'alarms.ammoniaWarning');
  }
  return {
    name: name || null,
    preset,
    placed_on: placing.placedOn,
    curve: JSON.stringify(curveAfter(before, change)),
    alarms: JSON.stringify(alarms),
    ended_at: endedAt,
  };
}

async function housesOf(db: Database, { number }: FlockRow): Promise<number[]> {
  const links = db.selectFrom('flock_houses').select('house').where('flock', '=', number);
  return (await links.execute()).map(({ house }) => house);
}

/** Makes these its houses. One that has no device any more keeps the flock in its history. */
async function setHouses(db: Database, flock: number, houses: number[], listed: Watch[]) {
  const numbers = listed
    .filter(({ devices }) => devices.length > 0)
    .map(({ house }) => house.number);
  await db
    .deleteFrom('flock_houses')
    .where('flock', '=', flock)
    .where('house', 'in', numbers)
    .execute();
  await db
    .insertInto('flock_houses')
    .values(houses.map((house) => ({ house, flock })))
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
  const houses = await housesOfDevices(db, { farmId, houses: null }, input.devices);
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
  const scope = { farmId: author.farmId, houses: null };
  const named = change.devices && (await housesOfDevices(db, scope, change.devices));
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
    throw new HttpError('invalid_input', 'This flock has not arrived yet. Delete it instead.');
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

/** A preset's name stands for its curve. */
export async function flockSnapshot({ db }: Commit, author: Author, id: string): Promise<Snapshot> {
  const { alarms, curve, ...flock } = await loadFlock(db, author.farmId, id, author.now);
  const points = curve.map(({ day, target }) => `${day}: ${target} °C`);
  const all = await listHouses(db, { farmId: author.farmId, houses: null });
  const devices = all.filter(({ id }) => flock.houses.includes(id)).map(({ name }) => name);
  return { ...flock, ...alarms, devices, curve: flock.preset === 'custom' ? points : undefined };
}

/** A flock with no name goes by its houses. One that comes or goes is given in outline. */
export function recordFlockChange(
  commit: Commit,
  author: Author,
  action: ChangeAction,
  { before, after }: Pick<Change, 'before' | 'after'>,
): Promise<void> {
  const { name, devices, preset, placed_on } = after ?? before ?? {};
  const subject = [name ?? devices].flat().join(', ');
  const outline = { devices, preset, placed_on };
  const states =
    before && after ? { before, after } : { before: before && outline, after: after && outline };
  return recordChange(commit, author, { action, subject, ...states });
}
