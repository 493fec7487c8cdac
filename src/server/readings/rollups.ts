import { type RawBuilder, sql } from 'kysely';
import type { JudgedReading } from '../../domain/alarms/watch';
import { bucketStart } from '../../domain/buckets';
import type { Metric } from '../../domain/metrics';
import { HOUR_MS, MINUTE_MS } from '../../domain/time';
import { inStatements } from '../db/commit';
import type { Database, RollupsTable } from '../db/tables';
import { addValue, emptyTotals, type Fold, TOTAL_COLUMNS } from './totals';

/** Coarsest first. A finer bucket covers few enough rows to be read from the readings. */
export const ROLLUP_WIDTHS_MS: readonly number[] = [HOUR_MS, 15 * MINUTE_MS];

/** What a commit adds to one reading. */
export interface Addition extends JudgedReading {
  metrics: Metric[];
  isNewRow: boolean;
}

function merged(column: string, fold: Fold): RawBuilder<number> {
  const kept = sql.ref(`rollups.${column}`);
  const added = sql.ref(`excluded.${column}`);
  if (fold === 'sum') return sql`${kept} + ${added}`;
  const beats = sql.raw(fold === 'min' ? '<' : '>');
  return sql`case when ${added} is null or ${kept} ${beats} ${added} then ${kept} else ${added} end`;
}

const MERGED_TOTALS = Object.fromEntries(
  TOTAL_COLUMNS.map(([column, fold]) => [column, merged(column, fold)]),
);

function rollUp(device: number, width: number, additions: readonly Addition[]): RollupsTable[] {
  const buckets = new Map<number, RollupsTable>();
  for (const addition of additions) {
    const at = bucketStart(addition.at, width);
    const bucket = buckets.get(at) ?? { device, width, at, ...emptyTotals() };
    buckets.set(at, bucket);
    if (addition.isNewRow) bucket.readings += 1;
    for (const metric of addition.metrics) {
      const value = addition.values[metric]?.value ?? null;
      if (value !== null) addValue(bucket, metric, value);
    }
  }
  return [...buckets.values()];
}

export async function addToRollups(
  db: Database,
  device: number,
  additions: readonly Addition[],
): Promise<void> {
  const rows = ROLLUP_WIDTHS_MS.flatMap((width) => rollUp(device, width, additions));
  for (const some of inStatements(rows)) {
    await db
      .insertInto('rollups')
      .values(some)
      .onConflict((conflict) =>
        conflict.columns(['device', 'width', 'at']).doUpdateSet(MERGED_TOTALS),
      )
      .execute();
  }
}
