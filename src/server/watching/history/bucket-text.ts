/*
 * The database writes a chart's buckets as JSON. Handing their numbers to JavaScript one by one
 * costs several times the query, and on the thread that takes readings.
 */
import { sql } from 'kysely';
import type { Metric } from '../../../domain/metrics/metrics';
import type { TimeRange } from '../../../domain/time/timestamps';
import { isSqlite, numberList } from '../../platform/db/prepared';
import type { Database } from '../../platform/db/tables';
import type { DeviceRow } from '../../things/devices/devices';
import { selectBuckets } from './aggregate';
import { meanSql } from './totals';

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
export async function loadBucketText(
  db: Database,
  devices: readonly DeviceRow[],
  { range, bucketMs, metrics }: Buckets,
): Promise<Uint8Array | string> {
  const numbers = numberList(
    db,
    devices.map(({ number }) => number),
  );
  const openings = devices.map(({ number, device_id }) => {
    const opening = `{"device_id":${JSON.stringify(device_id)},"timestamp":"`;
    return sql`when ${number} then cast(${opening} as text)`;
  });
  const bucket = sql`concat(
    case device ${sql.join(openings, sql` `)} end, ${isSqlite(db) ? SQLITE_START : POSTGRES_START}, '"',
    ${sql.raw(metrics.map(valuesText).join())}, '}')`;
  const text = sql`string_agg(${bucket}, ',')`;
  // As bytes, SQLite's text is neither decoded here nor encoded again for the socket.
  const { rows } = await sql<{ text: Uint8Array | string | null }>`
    select ${isSqlite(db) ? sql`cast(${text} as blob)` : text} as text
    from (${selectBuckets(numbers, range, bucketMs, metrics)}) as buckets
    where ${sql.raw(metrics.map((metric) => `${metric}_count > 0`).join(' or '))}`.execute(db);
  return rows[0]?.text ?? '';
}
