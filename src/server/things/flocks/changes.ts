import { randomUUID } from 'node:crypto';
import type { FlockChange, FlockEnd, NewFlock } from '../../../domain/api/flocks';
import {
  areSameCurves,
  type Curve,
  DEFAULT_FLOCK_ALARMS,
  GUIDE_CURVES,
  isEdited,
} from '../../../domain/flocks/presets';
import { type FlockPlan, flockDayAt, startOfAge } from '../../../domain/flocks/stays';
import type { ChangeAction, Snapshot } from '../../../domain/people/changes';
import { type Author, type Change, recordChange } from '../../people/audit/change-log';
import type { Commit } from '../../platform/db/commit';
import type { Database } from '../../platform/db/tables';
import { HttpError } from '../../platform/http/http-error';
import { type FlockRow, toPlan } from '../houses/flock-stays';
import { findHouse } from '../houses/houses';
import type { FlocksTable } from '../tables';
import { loadFlock } from './flocks';
import { type Days, daysAfter, invalid } from './house-days';
import { changeHouses } from './modes';

type Columns = Pick<FlocksTable, 'name' | 'preset' | 'placed_on' | 'curve' | 'alarms'>;

/** What a change starts from. A new flock has no curve yet. */
type Before = Pick<FlockPlan, 'name' | 'preset' | 'alarms'> & { curve?: Curve };

function curveAfter(before: Before, { preset = before.preset, curve }: FlockChange): Curve {
  const old = before.curve;
  if (preset === 'custom' || (preset === before.preset && old)) {
    const own = curve ?? old;
    if (!own) throw invalid('curve', 'is needed with the preset "custom"');
    return own;
  }
  // A flock that was read may be sent back whole, with another preset beside the old one's curve.
  const isLeftOver = curve && old && before.preset !== 'custom' && areSameCurves(curve, old);
  return curve && !isLeftOver ? curve : GUIDE_CURVES[preset];
}

/** A flock with the change made, checked as a whole. Fields that are not named stay. */
function columnsAfter(before: Before, change: FlockChange, days: readonly Days[]): Columns {
  const { name = before.name, preset = before.preset } = change;
  const alarms = { ...before.alarms, ...change.alarms };
  if (alarms.ammoniaWarning >= alarms.ammoniaHigh) {
    const message = 'ammoniaWarning must be below ammoniaHigh.';
    throw new HttpError('limits_out_of_order', message, 'alarms.ammoniaWarning');
  }
  return {
    name: name || null,
    preset,
    placed_on: days.reduce((a, b) => (b.placed_on < a.placed_on ? b : a)).placed_on,
    curve: JSON.stringify(curveAfter(before, change)),
    alarms: JSON.stringify(alarms),
  };
}

function loadDays(db: Database, { number }: FlockRow): Promise<Days[]> {
  return db.selectFrom('flock_houses').selectAll().where('flock', '=', number).execute();
}

async function saveDays(db: Database, flock: number, days: readonly Days[]): Promise<void> {
  await db.deleteFrom('flock_houses').where('flock', '=', flock).execute();
  await db
    .insertInto('flock_houses')
    .values(days.map((each) => ({ ...each, flock })))
    .execute();
}

function housesOf(days: readonly Days[]): number[] {
  return [...new Set(days.map(({ house }) => house))];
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
  const days = await daysAfter(
    db,
    author,
    { placedOn: input.placed_on, timeZone, days: [] },
    input,
  );
  const blank = { name: null, preset: input.preset, alarms: DEFAULT_FLOCK_ALARMS };
  const columns = columnsAfter(blank, input, days);
  const id = randomUUID();
  await changeHouses(commit, author, housesOf(days), {
    async write() {
      const { number } = await db
        .insertInto('flocks')
        .values({ id, farm_id: farmId, created_at: now, ...columns })
        .returning('number')
        .executeTakeFirstOrThrow();
      await saveDays(db, number, days);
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
  const plan = toPlan(old);
  const flock = await loadFlock(db, author.farmId, old.id, author.now);
  const before = await loadDays(db, old);
  const days = await daysAfter(db, author, { ...plan, flock, days: before }, change);
  const columns = columnsAfter(plan, change, days);
  await changeHouses(commit, author, housesOf([...before, ...days]), {
    async write() {
      await db.updateTable('flocks').set(columns).where('number', '=', old.number).execute();
      await saveDays(db, old.number, days);
    },
  });
}

/** From now its houses go by their own limits. Ending it twice changes nothing. */
export async function endFlock(
  commit: Commit,
  author: Author,
  flock: FlockRow,
  { houses, empty }: FlockEnd,
): Promise<void> {
  const { db } = commit;
  const { farmId, now } = author;
  const all = await loadDays(db, flock);
  const named: Days[] = [];
  for (const id of houses ?? []) {
    const { number, name } = await findHouse(db, { farmId, houses: null }, id);
    const days = all.find(({ house }) => house === number);
    if (!days) throw invalid('houses', `the flock was not placed in ${name}`);
    named.push(days);
  }
  const open = (houses ? named : all).filter(({ ended_at }) => ended_at === null);
  if (open.length === 0) return;
  if (open.every((days) => startOfAge(toPlan(flock, days), 0) > now)) {
    throw new HttpError('invalid_input', 'This flock has not arrived yet. Delete it instead.');
  }
  await changeHouses(commit, author, housesOf(open), {
    write: () =>
      db
        .updateTable('flock_houses')
        .set({ ended_at: now })
        .where('flock', '=', flock.number)
        .where('house', 'in', housesOf(open))
        .execute(),
    modeFor({ rules }) {
      const isLeaving = flockDayAt(rules.stays, now)?.flock.id === flock.id;
      return empty && isLeaving ? { mode: 'empty', until: null } : undefined;
    },
  });
}

/** For one entered by mistake: its days are judged as if it had never been. */
export async function deleteFlock(commit: Commit, author: Author, flock: FlockRow): Promise<void> {
  const { db } = commit;
  await changeHouses(commit, author, housesOf(await loadDays(db, flock)), {
    write: () => db.deleteFrom('flocks').where('number', '=', flock.number).execute(),
  });
}

/** A preset's name stands for its curve, and the flock's days for those of houses that share them. */
export async function flockSnapshot({ db }: Commit, author: Author, id: string): Promise<Snapshot> {
  const { alarms, curve, stays, ...flock } = await loadFlock(db, author.farmId, id, author.now);
  const isOwn = flock.preset === 'custom' || isEdited({ ...flock, curve });
  const apart = stays
    .filter(
      (stay) =>
        stay.placed_on !== flock.placed_on || (stay.ended_on && stay.ended_at !== flock.ended_at),
    )
    .map((stay) => `${stay.house_name}: ${stay.placed_on} – ${stay.ended_on ?? '…'}`);
  return {
    ...flock,
    ...alarms,
    devices: stays.map(({ house_name }) => house_name),
    house_days: apart.length > 0 ? apart : undefined,
    curve: isOwn ? curve.map(({ day, target }) => `${day}: ${target} °C`) : undefined,
  };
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
