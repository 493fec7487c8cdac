/*
 * The database writes a chart's buckets as JSON. Handing their numbers to JavaScript one by one
 * costs several times the query, and on the thread that takes readings.
 */
import { sql } from 'kysely';
import type { Series, SeriesQuery, Stats } from '../../../domain/api/readings';
import { limitsBetween } from '../../../domain/flocks/limits-at';
import { flockDayAt } from '../../../domain/flocks/stays';
import { byMetric, METRICS, type Metric } from '../../../domain/metrics/metrics';
import { bucketStart, chooseBucketMs } from '../../../domain/time/buckets';
import { QUARTER_MS, SECOND_MS, toIso } from '../../../domain/time/durations';
import { ALL_TIME, type TimeRange } from '../../../domain/time/timestamps';
import type { Context } from '../../platform/context';
import { inStatements } from '../../platform/db/commit';
import { isSqlite, numberList } from '../../platform/db/prepared';
import type { Database } from '../../platform/db/tables';
import type { JsonText } from '../../platform/http/api';
import type { DeviceRow } from '../../things/houses/device-rows';
import { loadWatch } from '../../things/houses/watches';
import { selectBuckets, totalsOver } from './aggregate';
import { toKeptDetail, wholeSince } from './retention';
import { meanOf, meanSql } from './totals';

interface Buckets {
  range: TimeRange;
  bucketMs: number;
  metrics: readonly Metric[];
}

/** `strftime` would take a sixth of the query. */
const SQLITE_START = sql`
  date(start / 1000, 'unixepoch'), 'T', time(start / 1000, 'unixepoch'), '.000Z'`;
const POSTGRES_START = sql`
  to_char(to_timestamp(start / 1000) at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS".000Z"')`;

function valuesText(metric: Metric): string {
  const others = ['min', 'max', 'count'].map(
    (part) => `',"${metric}_${part}":', ${metric}_${part}`,
  );
  return `case when ${metric}_count > 0 then concat(',"${metric}":', ${meanSql(metric)}, ${others}) end`;
}

/** `Bucket`s with commas between them, by device and then oldest first. */
async function loadBucketText(
  db: Database,
  devices: readonly DeviceRow[],
  { range, bucketMs, metrics }: Buckets,
): Promise<Uint8Array | string> {
  const numbers = numberList(
    db,
    devices.map(({ placement }) => placement),
  );
  const openings = devices.map(({ placement, device_id }) => {
    const opening = `{"device_id":${JSON.stringify(device_id)},"timestamp":"`;
    return sql`when ${placement} then cast(${opening} as text)`;
  });
  const bucket = sql`concat(
    case placement ${sql.join(openings, sql` `)} end, ${isSqlite(db) ? SQLITE_START : POSTGRES_START}, '"',
    ${sql.raw(metrics.map(valuesText).join())}, '}')`;
  const text = sql`string_agg(${bucket}, ',')`;
  // As bytes, SQLite's text is neither decoded here nor encoded again for the socket.
  const { rows } = await sql<{ text: Uint8Array | string | null }>`
    select ${isSqlite(db) ? sql`cast(${text} as blob)` : text} as text
    from (${selectBuckets(numbers, range, bucketMs, metrics)}) as buckets
    where ${sql.raw(metrics.map((metric) => `${metric}_count > 0`).join(' or '))}`.execute(db);
  return rows[0]?.text ?? '';
}

const BUCKETS_A_QUERY = 7000;
const MAX_DEVICES_A_QUERY = 100;

async function firstReadingAt(db: Database, devices: readonly DeviceRow[]): Promise<number | null> {
  if (devices.length === 0) return null;
  const { first } = await db
    .selectFrom('placements')
    .select((eb) => {
      const rows = eb.selectFrom('readings').select('at').whereRef('placement', '=', 'number');
      const rollups = eb.selectFrom('rollups').select('at').whereRef('placement', '=', 'number');
      const quarters = rollups.where('width', '=', QUARTER_MS);
      const own =
        wholeSince(devices) > 0 ? quarters.orderBy('at').limit(1) : rows.orderBy('at').limit(1);
      return eb.fn.min(own).as('first');
    })
    .where(
      'number',
      'in',
      devices.map(({ placement }) => placement),
    )
    .executeTakeFirstOrThrow();
  return first;
}

/** A bucket's width depends on the range, so an open end is closed at the data, or at now. */
export async function closeRange(
  context: Context,
  devices: readonly DeviceRow[],
  range: TimeRange,
): Promise<TimeRange> {
  const newest = Math.max(0, ...devices.map((device) => device.last_reading_at ?? 0));
  const isOpen = range.from === ALL_TIME.from;
  const openEnd = isOpen && newest > 0 ? newest : Math.max(newest, context.clock(), range.from);
  const to = range.to === ALL_TIME.to ? openEnd : range.to;
  const from = isOpen ? ((await firstReadingAt(context.db, devices)) ?? to) : range.from;
  return { from: Math.min(from, to), to };
}

export async function loadLimits(
  db: Database,
  devices: readonly DeviceRow[],
  range: TimeRange,
): Promise<Series['limits']> {
  const device = devices.at(-1);
  const isOne = (name: 'number' | 'house'): boolean =>
    devices.every((each) => each[name] === device?.[name]);
  if (!device || !(isOne('number') || isOne('house'))) return undefined;
  const { rules } = await loadWatch(db, device.house);
  return limitsBetween(rules, range.from, range.to).map(({ from, limits }) => ({
    from: toIso(from),
    ...limits,
    target: flockDayAt(rules.stays, from)?.target,
  }));
}

/** A chart is several queries, so that the threads share it. They are in the order of its rows. */
function inQueries(devices: readonly DeviceRow[], range: TimeRange, bucketMs: number) {
  const { from, to } = range;
  const middle = bucketStart((from + to) / 2, bucketMs);
  if (devices.length === 1 && middle > from) {
    return [
      { devices, range: { from, to: middle - 1 } },
      { devices, range: { from: middle, to } },
    ];
  }
  const devicesAQuery = Math.ceil(BUCKETS_A_QUERY / (1 + (to - from) / bucketMs));
  const byNumber = devices.toSorted((a, b) => a.number - b.number || a.placement - b.placement);
  const groups = inStatements(byNumber, Math.min(devicesAQuery, MAX_DEVICES_A_QUERY));
  return groups.map((some) => ({ devices: some, range }));
}

/** Gives a `Series`. */
export async function loadSeries(
  context: Context,
  devices: readonly DeviceRow[],
  asked: TimeRange,
  { interval, sensorType }: Pick<SeriesQuery, 'interval' | 'sensorType'>,
): Promise<JsonText> {
  const since = wholeSince(devices);
  const range = toKeptDetail(await closeRange(context, devices, asked), since);
  const finestMs = range.from < since ? QUARTER_MS : 0;
  const bucketMs = Math.max(finestMs, chooseBucketMs(interval, range.from, range.to));
  const metrics = sensorType ? [sensorType] : METRICS;
  const [limits, ...texts] = await Promise.all([
    loadLimits(context.db, devices, range),
    ...inQueries(devices, range, bucketMs).map((query) =>
      loadBucketText(context.longReads, query.devices, { range: query.range, bucketMs, metrics }),
    ),
  ]);
  const rest: Omit<Series, 'readings'> = {
    bucket_seconds: bucketMs / SECOND_MS,
    start: toIso(range.from),
    end: toIso(range.to),
    limits,
  };
  const readings = texts.filter(Boolean).flatMap((text, index) => (index ? [',', text] : [text]));
  return ['{"readings":[', ...readings, `],${JSON.stringify(rest).slice('{'.length)}`];
}

export async function loadStats(
  db: Database,
  devices: readonly DeviceRow[],
  range: TimeRange,
): Promise<Stats> {
  const totals = await totalsOver(
    db,
    devices.map(({ placement }) => placement),
    range,
  );
  return {
    total_devices: new Set(devices.map(({ number }) => number)).size,
    total_readings: totals.readings,
    ...byMetric((metric) => ({
      count: totals[`${metric}_count`],
      min: totals[`${metric}_min`],
      mean: meanOf(totals, metric),
      max: totals[`${metric}_max`],
    })),
  };
}
