import { sql } from 'kysely';
import type { FilterQuery } from '../../../domain/api/readings';
import { METRICS, type Metric, UNITS, VALUE_DECIMALS } from '../../../domain/metrics/metrics';
import { type CellGap, foldText, namesDevice } from '../../../domain/metrics/status';
import { parseTypedNumber } from '../../../domain/text/typed-number';
import type { TimeRange } from '../../../domain/time/timestamps';
import { numberList } from '../../platform/db/prepared';
import type { Database } from '../../platform/db/tables';
import type { DeviceRow } from '../../things/houses/device-rows';
import { loadSensors } from '../../things/houses/sensors';
import { loadWatches } from '../../things/houses/watches';
import type { Condition, Match, Source } from './matches';

const NUMBER_AND_UNIT = /^([-+]?[\d.,٫،٬' ]*?) ?(°? ?c|%|ppm)?$/;
const MAX_DECIMALS = 12;

interface Typed {
  value: number;
  decimals: number;
  /** As a cell would write it, without separators of thousands. */
  text: string;
}

function readNumber(typed: string, metric: Metric): Typed | null {
  // "1,500" is never 1.5, but "10.004" is how a cell shows ammonia just over its limit.
  const value = parseTypedNumber(typed, { thousands: metric === 'co2' || /[,،]/.test(typed) });
  if (value === null) return null;
  const isGrouped = Math.abs(value) >= 1000 && Number(typed.replace(/\D/g, '')) === Math.abs(value);
  const decimals = isGrouped ? 0 : (/[.,٫،](\d*)$/.exec(typed)?.[1]?.length ?? 0);
  if (decimals > MAX_DECIMALS) return null;
  // Leading zeros stay, so that the id "007" does not find every value with a 7.
  const text = Math.abs(value) >= 1000 ? value.toFixed(decimals) : typed.replace(/[,٫،]/, '.');
  return { value, decimals, text };
}

/** The values that round to the typed one. A tie goes the way that it does on screen. */
function roundsTo(metric: Metric, { value, decimals }: Typed): Condition {
  const half = 0.5 / 10 ** decimals;
  const test = (step: number, sign: string): Condition => {
    const edge = Number((value + step).toFixed(decimals + 1));
    const isInside = Number(edge.toFixed(decimals)) === value;
    return sql`${sql.ref(metric)} ${sql.raw(isInside ? `${sign}=` : sign)} ${edge}`;
  };
  return sql`(${test(-half, '>')} and ${test(half, '<')})`;
}

/** The value as its cell writes it, from whole numbers, which both databases write alike. */
function shownText(metric: Metric): string {
  const scale = 10 ** VALUE_DECIMALS[metric];
  // The nudge makes PostgreSQL round a tie up, as SQLite and the screen do.
  const scaled = `cast(round(abs(${metric}) * ${scale} + 1e-9) as integer)`;
  if (scale === 1) return `cast(${scaled} as text)`;
  const sign = `case when ${metric} < 0 then '-' else '' end`;
  return `${sign} || (${scaled} / ${scale}) || '.' || (${scaled} % ${scale})`;
}

/** A number with its unit is a whole value of that metric. Without one it may be part of any. */
function valueTests(search: string): Condition[] {
  const [, number, unit] = NUMBER_AND_UNIT.exec(foldText(search).replace('٪', '%')) ?? [];
  const hasUnit = (metric: Metric): boolean =>
    unit === undefined || foldText(UNITS[metric]).endsWith(unit.replace(' ', ''));

  return METRICS.filter(hasUnit).flatMap((metric) => {
    const typed = readNumber(number ?? '', metric);
    if (!typed) return [];
    if (unit || typed.decimals > VALUE_DECIMALS[metric]) return [roundsTo(metric, typed)];
    const part = sql`(${sql.raw(shownText(metric))}) like ${`%${typed.text}%`}`;
    return typed.decimals === VALUE_DECIMALS[metric] ? [roundsTo(metric, typed), part] : [part];
  });
}

/** Orders "house-2" before "house-10", and the same on both databases. */
const BY_ID = new Intl.Collator('en', { numeric: true });

const hasFault = (metric: Metric): string => `coalesce(faults, '') like '%"${metric}"%'`;

const GAP_TESTS: Record<CellGap, (metric: Metric) => string> = {
  failed: (metric) => `${metric} is null and ${hasFault(metric)}`,
  suspect: (metric) => `${metric} is not null and ${hasFault(metric)}`,
  absent: (metric) => `${metric} is null and not ${hasFault(metric)}`,
};

/** A search that is no number only chooses among the devices, and so reads no rows. */
function applySearch(
  db: Database,
  devices: readonly DeviceRow[],
  search = '',
): [DeviceRow[], Condition[]] {
  const named = devices.filter(({ device_id, name }) => namesDevice(search, device_id, name));
  const tests = valueTests(search);
  if (tests.length === 0 || named.length === devices.length) return [named, []];
  if (named.length > 0) {
    tests.unshift(
      sql`placement in (${numberList(
        db,
        named.map(({ placement }) => placement),
      )})`,
    );
  }
  return [[...devices], [sql.join(tests, sql` or `)]];
}

async function loadSources(db: Database, devices: readonly DeviceRow[]): Promise<Source[]> {
  const watches = await loadWatches(db, [...new Set(devices.map(({ house }) => house))]);
  const rulesOf = new Map(watches.map(({ house, rules }) => [house.number, rules]));
  const sensors = await loadSensors(
    db,
    devices.map(({ number }) => number),
  );
  return devices.flatMap((device) => {
    const rules = rulesOf.get(device.house);
    return rules ? [{ device, rules, sensors: sensors.get(device.number) ?? [] }] : [];
  });
}

export async function readMatch(
  db: Database,
  allowed: readonly DeviceRow[],
  range: TimeRange,
  { search, status, holds, sensorType }: FilterQuery,
): Promise<Match> {
  const [devices, conditions] = applySearch(db, allowed, search);
  if (sensorType) conditions.push(sql`${sql.ref(sensorType)} is not null`);
  if (holds) conditions.push(sql.raw(METRICS.map(GAP_TESTS[holds]).join(' or ')));

  devices.sort((a, b) => BY_ID.compare(a.device_id, b.device_id));
  const sources = await loadSources(db, devices);
  return {
    sources: new Map(sources.map((source) => [source.device.placement, source])),
    range,
    status: status || undefined,
    conditions,
  };
}
