import { type RawBuilder, sql } from 'kysely';
import { METRICS, type Metric } from '../../../domain/metrics/metrics';
import { bucketStart } from '../../../domain/time/buckets';
import type { TimeRange } from '../../../domain/time/timestamps';
import { type NumberList, numberList } from '../../platform/db/prepared';
import type { Database } from '../../platform/db/tables';
import type { Totals } from '../tables';
import { ROLLUP_WIDTHS_MS } from './rollups';
import { emptyTotals, TOTAL_COLUMNS } from './totals';

/** One reading in the shape of a roll-up, so that the two can be added together. */
const READING_COLUMNS = sql.raw(
  `1 as readings, ${METRICS.map(
    (metric) => `
      case when ${metric} is null then 0 else 1 end as ${metric}_count,
      coalesce(${metric}, 0) as ${metric}_sum,
      coalesce(${metric}_min, ${metric}) as ${metric}_min, coalesce(${metric}_max, ${metric}) as ${metric}_max`,
  )}`,
);

function columnsOf(metrics: readonly Metric[]) {
  const isWanted = (column: string) =>
    column === 'readings' || metrics.some((metric) => column.startsWith(metric));
  const columns = TOTAL_COLUMNS.filter(([column]) => isWanted(column));
  return {
    plain: sql.raw(columns.map(([column]) => column).join()),
    folded: sql.raw(columns.map(([column, fold]) => `${fold}(${column}) as ${column}`).join()),
  };
}

const ALL_COLUMNS = columnsOf(METRICS);

const unionOf = (selects: RawBuilder<unknown>[]) => sql.join(selects, sql` union all `);

/** The whole buckets in a range: from `first`, and before `end`. */
function wholeBuckets({ from, to }: TimeRange, width: number) {
  return { first: bucketStart(from + width - 1, width), end: bucketStart(to + 1, width) };
}

/** The range's whole roll-ups of the coarsest width, and finer rows for what is left at each end. */
function partsOf(
  placements: NumberList,
  { from, to }: TimeRange,
  [width, ...finer]: readonly number[],
): RawBuilder<unknown>[] {
  if (from > to) return [];
  const ofPlacements = sql`placement in (${placements})`;
  if (width === undefined) {
    return [
      sql`select placement, at, ${READING_COLUMNS} from readings
        where ${ofPlacements} and at >= ${from} and at <= ${to}`,
    ];
  }
  const { first, end } = wholeBuckets({ from, to }, width);
  if (first >= end) return partsOf(placements, { from, to }, finer);
  return [
    ...partsOf(placements, { from, to: first - 1 }, finer),
    sql`select placement, at, ${ALL_COLUMNS.plain} from rollups
      where ${ofPlacements} and width = ${width} and at >= ${first} and at < ${end}`,
    ...partsOf(placements, { from: end, to }, finer),
  ];
}

/** The totals of `metrics` for each bucket that has a reading, by placement and then oldest first. */
export function selectBuckets(
  placements: NumberList,
  range: TimeRange,
  bucketMs: number,
  metrics: readonly Metric[],
): RawBuilder<unknown> {
  const widths = ROLLUP_WIDTHS_MS.filter((width) => bucketMs % width === 0);
  const { plain, folded } = columnsOf(metrics);
  const grouped = (from: number, to: number): RawBuilder<unknown>[] => {
    if (from > to) return [];
    return [
      sql`select placement, at - at % ${sql.lit(bucketMs)} as start, ${folded}
        from (${unionOf(partsOf(placements, { from, to }, widths))}) as parts group by 1, 2`,
    ];
  };
  // A bucket that is one whole roll-up needs no grouping, which is most of a query's time.
  const { first, end } = wholeBuckets(range, bucketMs);
  const selects =
    widths[0] === bucketMs && first < end
      ? [
          ...grouped(range.from, first - 1),
          sql`select placement, at as start, ${plain} from rollups where placement in (${placements})
            and width = ${bucketMs} and at >= ${first} and at < ${end}`,
          ...grouped(end, range.to),
        ]
      : grouped(range.from, range.to);
  return sql`${unionOf(selects)} order by 1, 2`;
}

/** Exact totals of the placements together. */
export async function totalsOver(
  db: Database,
  placements: readonly number[],
  range: TimeRange,
): Promise<Totals> {
  if (placements.length === 0) return emptyTotals();
  const parts = unionOf(partsOf(numberList(db, placements), range, ROLLUP_WIDTHS_MS));
  const { rows } = await sql<Totals>`select ${ALL_COLUMNS.folded} from (${parts}) as parts`.execute(
    db,
  );
  return rows[0]?.readings ? rows[0] : emptyTotals();
}
