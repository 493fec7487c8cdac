import { sql } from 'kysely';
import { type ByMetric, METRICS } from '../../../domain/metrics/metrics';
import { bucketStart } from '../../../domain/time/buckets';
import { QUARTER_MS } from '../../../domain/time/durations';
import { numberList } from '../../platform/db/prepared';
import type { Database } from '../../platform/db/tables';
import { meanSql } from '../../watching/history/totals';

const QUARTERS = 12;
const MEANS = sql.raw(METRICS.map((metric) => `${meanSql(metric)} as ${metric}`).join());

type Means = ByMetric<number | null>;

/** A device's last quarters of an hour, oldest first. One with no reading is undefined. */
export type Trend = (Means | undefined)[];

/** By device number. */
export async function loadTrends(
  db: Database,
  devices: readonly number[],
  now: number,
): Promise<Map<number, Trend>> {
  const trends = new Map(
    devices.map((device): [number, Trend] => [device, Array(QUARTERS).fill(undefined)]),
  );
  if (devices.length === 0) return trends;
  const first = bucketStart(now, QUARTER_MS) - (QUARTERS - 1) * QUARTER_MS;
  const { rows } = await sql<Means & { device: number; at: number }>`
    select device, at, ${MEANS} from rollups
    where device in (${numberList(db, devices)}) and width = ${QUARTER_MS}
      and at >= ${first} and at <= ${now}`.execute(db);
  for (const row of rows) trends.get(row.device)?.splice((row.at - first) / QUARTER_MS, 1, row);
  return trends;
}
