import { type RawBuilder, sql } from 'kysely';
import { bucketStart } from '../../domain/buckets';
import { METRICS } from '../../domain/metrics';
import type { Database, Totals } from '../db/tables';
import type { TimeRange } from './range';
import { ROLLUP_WIDTHS_MS } from './rollups';
import { emptyTotals, TOTAL_COLUMNS } from './totals';

export interface BucketTotals extends Totals {
  device: number;
  start: number;
}

const ROLLUP_COLUMNS = sql.raw(TOTAL_COLUMNS.map(([column]) => column).join());

/** One reading in the shape of a roll-up, so that the two can be added together. */
const READING_COLUMNS = sql.raw(
  `1 as readings, ${METRICS.map(
    (metric) => `
      case when ${metric} is null then 0 else 1 end as ${metric}_count,
      coalesce(${metric}, 0) as ${metric}_sum, ${metric} as ${metric}_min, ${metric} as ${metric}_max`,
  )}`,
);

const FOLDED_COLUMNS = sql.raw(
  TOTAL_COLUMNS.map(([column, fold]) => `${fold}(${column}) as ${column}`).join(),
);

/** The range's whole roll-ups of the coarsest width, and finer rows for what is left at each end. */
function partsOf(
  devices: readonly number[],
  { from, to }: TimeRange,
  [width, ...finer]: readonly number[],
): RawBuilder<unknown>[] {
  if (from > to) return [];
  const ofDevices = sql`device in (${sql.join(devices)})`;
  if (width === undefined) {
    return [
      sql`select device, at, ${READING_COLUMNS} from readings
        where ${ofDevices} and at >= ${from} and at <= ${to}`,
    ];
  }
  const first = bucketStart(from + width - 1, width);
  const end = bucketStart(to + 1, width);
  if (first >= end) return partsOf(devices, { from, to }, finer);
  return [
    ...partsOf(devices, { from, to: first - 1 }, finer),
    sql`select device, at, ${ROLLUP_COLUMNS} from rollups
      where ${ofDevices} and width = ${width} and at >= ${first} and at < ${end}`,
    ...partsOf(devices, { from: end, to }, finer),
  ];
}

/** Exact totals for each bucket that has a reading, by device and then oldest first. */
export async function totalsByBucket(
  db: Database,
  devices: readonly number[],
  range: TimeRange,
  bucketMs: number,
): Promise<BucketTotals[]> {
  if (devices.length === 0) return [];
  const widths = ROLLUP_WIDTHS_MS.filter((width) => bucketMs % width === 0);
  const { rows } = await sql<BucketTotals>`
    select device, at - at % ${sql.lit(bucketMs)} as start, ${FOLDED_COLUMNS}
    from (${sql.join(partsOf(devices, range, widths), sql` union all `)}) as parts
    group by 1, 2 order by 1, 2`.execute(db);
  return rows;
}

/** Exact totals of the devices together. */
export async function totalsOver(
  db: Database,
  devices: readonly number[],
  range: TimeRange,
): Promise<Totals> {
  if (devices.length === 0) return emptyTotals();
  const parts = sql.join(partsOf(devices, range, ROLLUP_WIDTHS_MS), sql` union all `);
  const { rows } = await sql<Totals>`select ${FOLDED_COLUMNS} from (${parts}) as parts`.execute(db);
  return rows[0]?.readings ? rows[0] : emptyTotals();
}
