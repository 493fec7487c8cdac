import type { Flock, FlockChange } from '../../../domain/api/flocks';
import {
  type Curve,
  type CurvePoint,
  DEFAULT_FLOCK_ALARMS,
  FLOCK_ALARM_BOUNDS,
  type FlockAlarms,
  GUIDE_CURVES,
  type Preset,
} from '../../../domain/flocks/presets';
import {
  CURVE_BOUNDS,
  findMisplacedPoint,
  MAX_AGE_DAYS,
  MAX_DAYS_AHEAD,
} from '../../../domain/flocks/stays';
import { DAY_MS } from '../../../domain/time/durations';
import { type NumberRule, readNumber } from '../../kit/fields/number-field';

export type AlarmName = keyof FlockAlarms;

/** A point as typed. `key` stays with it while others are added and removed. */
export interface CurveRow {
  key: number;
  day: string;
  target: string;
}

/** The farm's days, as YYYY-MM-DD or blank. */
export interface DraftDays {
  placedOn: string;
  endedOn: string;
}

/** A flock's form as typed. */
export interface FlockDraft extends DraftDays {
  /** The one that is being edited. */
  flock?: Flock;
  today: string;
  name: string;
  houses: string[];
  /** By house. Null while all go by the flock's days. */
  ownDays: Partial<Record<string, DraftDays>> | null;
  /** Those that were unticked because the birds were never there. */
  mistakes: string[];
  preset: Preset;
  rows: CurveRow[];
  alarms: Record<AlarmName, string>;
}

export const DAY_RULE: NumberRule = { min: 0, max: CURVE_BOUNDS.lastDay, whole: true };
export const TARGET_RULE: NumberRule = { min: CURVE_BOUNDS.coldest, max: CURVE_BOUNDS.hottest };

const ALARM_NAMES = Object.keys(FLOCK_ALARM_BOUNDS) as AlarmName[];

export function alarmRule(name: AlarmName): NumberRule {
  const whole = name === 'alarmDelaySeconds' || name === 'riseMinutes';
  return { ...FLOCK_ALARM_BOUNDS[name], whole, thousands: whole || name === 'co2High' };
}

export function rowsOf(curve: Curve): CurveRow[] {
  return curve.map(({ day, target }, key) => ({ key, day: String(day), target: String(target) }));
}

/** Of a stored flock, or of a new one in these houses. */
export function toDraft(today: string, houses: string[], flock?: Flock): FlockDraft {
  const { preset = 'ross', curve = GUIDE_CURVES.ross, alarms = DEFAULT_FLOCK_ALARMS } = flock ?? {};
  const typed = ALARM_NAMES.map((name) => [name, String(alarms[name] ?? '')]);
  const stays = flock?.stays ?? [];
  const days = stays.map((stay) => [
    stay.house_id,
    { placedOn: stay.placed_on, endedOn: stay.ended_on ?? '' },
  ]);
  const isShared = new Set(stays.map((stay) => `${stay.placed_on} ${stay.ended_on}`)).size <= 1;
  return {
    flock,
    today,
    name: flock?.name ?? '',
    houses: flock ? stays.map(({ house_id }) => house_id) : houses,
    placedOn: flock?.placed_on ?? today,
    endedOn: (flock?.state === 'current' ? null : stays[0]?.ended_on) ?? '',
    ownDays: isShared ? null : Object.fromEntries(days),
    mistakes: [],
    preset,
    rows: rowsOf(curve),
    alarms: Object.fromEntries(typed),
  };
}

export function daysOf({ ownDays, placedOn, endedOn }: FlockDraft, house: string): DraftDays {
  return ownDays?.[house] ?? { placedOn, endedOn };
}

export function daysBetween(from: string, to: string): number {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS;
}

type DaysFault = 'blank' | 'too_early' | 'too_late' | 'ends_first' | 'ends_ahead';

/** Days that are stored already pass, as they do on the server. */
export function faultOf(
  { today, flock }: FlockDraft,
  { placedOn, endedOn }: DraftDays,
): DaysFault | null {
  if (!placedOn) return 'blank';
  const stored = flock?.stays.filter((stay) => stay.placed_on === placedOn) ?? [];
  if (stored.length === 0 && daysBetween(placedOn, endedOn || today) > MAX_AGE_DAYS)
    return 'too_early';
  if (daysBetween(today, placedOn) > MAX_DAYS_AHEAD) return 'too_late';
  if (!endedOn || stored.some((stay) => stay.ended_on === endedOn)) return null;
  if (endedOn < placedOn) return 'ends_first';
  return endedOn > today ? 'ends_ahead' : null;
}

interface DraftReading {
  /** The points that can be read, youngest first, for the picture. */
  curve: CurvePoint[];
  /** With the usual figure in place of one that cannot be read. */
  alarms: FlockAlarms;
  /** The names of the fields at fault. A row's are `day-KEY` and `target-KEY`. */
  faults: string[];
  /** Null while any field is at fault. */
  body: FlockChange | null;
}

function readCurve(rows: readonly CurveRow[], faults: string[]): CurvePoint[] {
  const points = rows.flatMap(({ key, ...typed }) => {
    const day = readNumber(typed.day, DAY_RULE);
    const target = readNumber(typed.target, TARGET_RULE);
    if (day === null) faults.push(`day-${key}`);
    if (target === null) faults.push(`target-${key}`);
    return day === null || target === null ? [] : [{ key, day, target }];
  });
  points.sort((a, b) => a.day - b.day);
  const misplaced = points[findMisplacedPoint(points)];
  if (misplaced && points.length === rows.length) faults.push(`day-${misplaced.key}`);
  return points.map(({ day, target }) => ({ day, target }));
}

function canBeOff(name: AlarmName): name is 'riseDegrees' | 'hotWeatherOffset' {
  return name === 'riseDegrees' || name === 'hotWeatherOffset';
}

function readAlarms(typed: FlockDraft['alarms'], faults: string[]): FlockAlarms {
  const alarms = { ...DEFAULT_FLOCK_ALARMS };
  for (const name of ALARM_NAMES) {
    const value = readNumber(typed[name], alarmRule(name));
    if (value !== null) alarms[name] = value;
    else if (canBeOff(name) && typed[name].trim() === '') alarms[name] = null;
    else faults.push(name);
  }
  const isOutOfOrder = alarms.ammoniaWarning >= alarms.ammoniaHigh;
  if (isOutOfOrder && !faults.includes('ammoniaHigh')) faults.push('ammoniaWarning');
  return alarms;
}

/** An unticked house that holds the birds is only left out, which ends their stay there today. */
function readHouses(draft: FlockDraft, faults: string[]): FlockChange {
  const { flock, ownDays, placedOn, endedOn } = draft;
  const days = draft.houses.map((id) => ({ id, ...daysOf(draft, id) }));
  if (days.length === 0) faults.push('houses');
  if ((ownDays ? days : [draft]).some((each) => faultOf(draft, each))) faults.push('days');
  const gone = flock?.stays
    .filter(({ house_id }) => !draft.houses.includes(house_id))
    .filter(({ house_id, state }) => state !== 'current' || draft.mistakes.includes(house_id));
  return {
    houses: days.map((each) => ({
      id: each.id,
      placed_on: each.placedOn,
      ended_on: each.endedOn || null,
    })),
    remove_houses: gone?.map(({ house_id }) => house_id),
    ...(ownDays
      ? { placed_on: flock ? undefined : days[0]?.placedOn }
      : { placed_on: placedOn, ended_on: endedOn || undefined }),
  };
}

export function readDraft(draft: FlockDraft): DraftReading {
  const faults: string[] = [];
  const houses = readHouses(draft, faults);
  const curve = readCurve(draft.rows, faults);
  const alarms = readAlarms(draft.alarms, faults);
  const body = { name: draft.name, ...houses, preset: draft.preset, alarms, curve };
  return { curve, alarms, faults, body: faults.length > 0 ? null : body };
}
