import type { Flock, NewFlock } from '../../../domain/api/flocks';
import {
  type Curve,
  type CurvePoint,
  DEFAULT_FLOCK_ALARMS,
  FLOCK_ALARM_BOUNDS,
  type FlockAlarms,
  GUIDE_CURVES,
  type Preset,
} from '../../../domain/flocks/presets';
import { CURVE_BOUNDS, findMisplacedPoint } from '../../../domain/flocks/stays';
import { type NumberRule, readNumber } from '../../kit/fields/number-field';

export type AlarmName = keyof FlockAlarms;

/** A point as typed. `key` stays with it while others are added and removed. */
export interface CurveRow {
  key: number;
  day: string;
  target: string;
}

/** A flock's form as typed. */
export interface FlockDraft {
  name: string;
  devices: string[];
  placedOn: string;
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

export function toDraft(flock: Partial<Flock> & Pick<Flock, 'devices' | 'placed_on'>): FlockDraft {
  const { preset = 'ross', curve = GUIDE_CURVES.ross, alarms = DEFAULT_FLOCK_ALARMS } = flock;
  const typed = ALARM_NAMES.map((name) => [name, String(alarms[name] ?? '')]);
  return {
    name: flock.name ?? '',
    devices: flock.devices,
    placedOn: flock.placed_on,
    preset,
    rows: rowsOf(curve),
    alarms: Object.fromEntries(typed),
  };
}

export interface DraftReading {
  /** The points that can be read, youngest first, for the picture. */
  curve: CurvePoint[];
  /** With the usual figure in place of one that cannot be read. */
  alarms: FlockAlarms;
  /** The names of the fields at fault. A row's are `day-KEY` and `target-KEY`. */
  faults: string[];
  /** Null while any field is at fault. */
  body: NewFlock | null;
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

function readAlarms(typed: FlockDraft['alarms'], faults: string[]): FlockAlarms {
  const alarms = { ...DEFAULT_FLOCK_ALARMS };
  for (const name of ALARM_NAMES) {
    const value = readNumber(typed[name], alarmRule(name));
    if (value !== null) alarms[name] = value;
    else if (name === 'riseDegrees' && typed[name].trim() === '') alarms[name] = null;
    else faults.push(name);
  }
  const isOutOfOrder = alarms.ammoniaWarning >= alarms.ammoniaHigh;
  if (isOutOfOrder && !faults.includes('ammoniaHigh')) faults.push('ammoniaWarning');
  return alarms;
}

export function readDraft(draft: FlockDraft): DraftReading {
  const { name, devices, placedOn, preset } = draft;
  const faults = [...(devices.length > 0 ? [] : ['devices']), ...(placedOn ? [] : ['placedOn'])];
  const curve = readCurve(draft.rows, faults);
  const alarms = readAlarms(draft.alarms, faults);
  const body = {
    name,
    devices,
    placed_on: placedOn,
    preset,
    alarms,
    ...(preset === 'custom' && { curve }),
  };
  return { curve, alarms, faults, body: faults.length > 0 ? null : body };
}
