/** Works out which houses a flock has after a change, and its first and last day in each. */

import type { Flock, FlockChange, HouseDays } from '../../../domain/api/flocks';
import {
  ageAt,
  MAX_AGE_DAYS,
  MAX_DAYS_AHEAD,
  type Placing,
  startOfAge,
} from '../../../domain/flocks/stays';
import { lastDayOf } from '../../../domain/time/wall-clock';
import type { Author } from '../../people/audit/change-log';
import type { Database } from '../../platform/db/tables';
import { HttpError } from '../../platform/http/http-error';
import { housesOfDevices, listDevices } from '../houses/device-rows';
import { type HouseRow, houseNotFound, listHouses } from '../houses/houses';
import type { FlockHousesTable } from '../tables';

export type Days = Omit<FlockHousesTable, 'flock'>;

/** A new flock has neither `flock` nor any days. */
interface Before extends Placing {
  flock?: Flock;
  days: readonly Days[];
}

interface Edit extends Before {
  change: FlockChange;
  now: number;
  /** When the flock left its last houses. Null while it has no end in some. */
  lastEnd: number | null;
}

/** The houses that a call lists, of those that it could have listed. */
interface Choice {
  named: Map<number, Omit<HouseDays, 'id'>>;
  among: number[];
}

export function invalid(field: string, rule: string): HttpError {
  return new HttpError('invalid_input', `${field}: ${rule}`, field);
}

function numberOf(houses: readonly HouseRow[], id: string): number {
  const house = houses.find((each) => each.id === id.toLowerCase());
  if (!house) throw houseNotFound();
  return house.number;
}

/** A flock that was read may be sent back with both lists. Then the one that was changed counts. */
async function choiceOf(
  db: Database,
  farmId: string,
  all: readonly HouseRow[],
  { flock, change: { houses, devices } }: Edit,
): Promise<Choice> {
  if (devices && !(houses && String(devices) === String(flock?.devices ?? []))) {
    const scope = { farmId, houses: null };
    const numbers = await housesOfDevices(db, scope, devices);
    const among = (await listDevices(db, scope)).map(({ house }) => house);
    if (numbers.length === 0) throw invalid('devices', 'must name at least one');
    return { named: new Map(numbers.map((number) => [number, {}])), among };
  }
  if (!houses) return { named: new Map(), among: [] };
  if (houses.length === 0) throw invalid('houses', 'must name at least one');
  const entries = houses.map((house) => (typeof house === 'string' ? { id: house } : house));
  const named = new Map(entries.map((entry) => [numberOf(all, entry.id), entry]));
  return { named, among: all.map(({ number }) => number) };
}

/** The end of that day, or now if it is today. The day that is stored keeps its very time. */
function endOf(
  endedOn: string | null,
  stored: number | null,
  { timeZone, now }: Edit,
): number | null {
  if (endedOn === null) return null;
  if (endedOn === lastDayOf(stored, timeZone)) return stored;
  const lastDay = { placedOn: endedOn, timeZone };
  if (ageAt(lastDay, now) < 0) throw invalid('ended_on', 'must not be after today');
  return Math.min(now, startOfAge(lastDay, 1));
}

/** The flock's days move those of the houses that share them. None stays past the flock's end. */
function withFlockDays(days: Days, edit: Edit): Days {
  const { placed_on = edit.placedOn, ended_on } = edit.change;
  const moved = days.placed_on === edit.placedOn ? { ...days, placed_on } : days;
  if (ended_on === undefined) return moved;
  const end = endOf(ended_on, edit.lastEnd, edit);
  if (days.ended_at === null || days.ended_at === edit.lastEnd) {
    const isReopened = end === null && edit.flock?.state === 'ended';
    return { ...moved, ended_at: end, is_displaced: isReopened ? 0 : days.is_displaced };
  }
  return { ...moved, ended_at: Math.min(days.ended_at, end ?? days.ended_at) };
}

/** Days that are stored already pass, whatever they are. */
function checked(days: Days, old: Days | undefined, edit: Edit): Days {
  if (days.placed_on === old?.placed_on && days.ended_at === old.ended_at) return days;
  const { timeZone, now } = edit;
  const placing = { placedOn: days.placed_on, timeZone };
  if (ageAt(placing, now) < -MAX_DAYS_AHEAD) {
    throw invalid('placed_on', `must be at most ${MAX_DAYS_AHEAD} days ahead`);
  }
  if (days.ended_at !== null && days.ended_at <= startOfAge(placing, 0)) {
    const field = days.ended_at === old?.ended_at ? 'placed_on' : 'ended_on';
    throw invalid(field, 'a flock cannot end before it is placed');
  }
  const age = ageAt(placing, days.ended_at === null ? now : days.ended_at - 1);
  if (age > MAX_AGE_DAYS && !edit.days.some(({ placed_on }) => placed_on === days.placed_on)) {
    const rule = `would make the birds ${age} days old, and the most is ${MAX_AGE_DAYS}`;
    throw invalid('placed_on', `${rule}. Check the year, or give the flock's last day`);
  }
  return { ...days, is_displaced: 0 };
}

/** Birds that were in a house stay in its history. Only an ended flock's list is a mere correction. */
function leftOut(days: Days, id: string | undefined, edit: Edit): Days[] {
  const stay = edit.flock?.stays.find(({ house_id }) => house_id === id);
  if (!stay || stay.state === 'planned' || stay.ended_at === stay.started_at) return [];
  if (edit.flock?.state === 'ended') {
    return stay.ended_at === edit.flock.ended_at ? [] : [withFlockDays(days, edit)];
  }
  const ended_at = days.ended_at ?? (stay.ended_at ? Date.parse(stay.ended_at) : edit.now);
  return [withFlockDays({ ...days, ended_at }, edit)];
}

export async function daysAfter(
  db: Database,
  { farmId, now }: Author,
  before: Before,
  change: FlockChange,
): Promise<Days[]> {
  const all = await listHouses(db, { farmId, houses: null });
  const idOf = (house: number) => all.find(({ number }) => number === house)?.id;
  const ends = before.days.filter(({ house }) => idOf(house)).map(({ ended_at }) => ended_at);
  const lastEnd = ends.length === 0 || ends.includes(null) ? null : Math.max(...ends.map(Number));
  const edit = { ...before, change, now, lastEnd };
  const { named, among } = await choiceOf(db, farmId, all, edit);
  const removed = change.remove_houses?.map((id) => numberOf(all, id)) ?? [];
  const houses = new Set([...before.days.map(({ house }) => house), ...named.keys()]);

  const after = [...houses]
    .filter((house) => !removed.includes(house))
    .flatMap((house) => {
      const old = before.days.find((days) => days.house === house);
      const own = named.get(house);
      if (old && !own && among.includes(house)) return leftOut(old, idOf(house), edit);
      const start: Days = {
        house,
        placed_on: before.placedOn,
        ended_at: lastEnd,
        is_displaced: 0,
        ...old,
      };
      // A house that was taken out and is listed again has the flock back.
      const isBack = own && !before.flock?.houses.includes(idOf(house) ?? '');
      const shared = withFlockDays(isBack ? { ...start, ended_at: lastEnd } : start, edit);
      const { placed_on = shared.placed_on, ended_on } = own ?? {};
      const ended_at =
        ended_on === undefined ? shared.ended_at : endOf(ended_on, start.ended_at, edit);
      return { ...shared, placed_on, ended_at };
    });
  if (after.length === 0) throw invalid('houses', 'a flock needs at least one, or its `devices`');
  return after.map((days) =>
    checked(
      days,
      before.days.find(({ house }) => house === days.house),
      edit,
    ),
  );
}
