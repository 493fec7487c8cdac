import type { JudgedReading } from '../../domain/alarms/watch';
import { bucketStart } from '../../domain/buckets';
import type { Metric } from '../../domain/metrics';
import { HOUR_MS, MINUTE_MS } from '../../domain/time';
import { upsertInto } from '../db/prepared';
import type { Database, RollupsTable, Totals } from '../db/tables';
import { addValue, emptyTotals, TOTAL_COLUMNS } from './totals';

/** Coarsest first. A finer bucket covers few enough rows to be read from the readings. */
export const ROLLUP_WIDTHS_MS: readonly number[] = [HOUR_MS, 15 * MINUTE_MS];

/** What a commit adds to one reading. */
export interface Addition extends JudgedReading {
  metrics: Metric[];
  isNewRow: boolean;
}

const FOLDS = new Map(TOTAL_COLUMNS);

function merged(column: keyof Totals): string {
  const [kept, added] = [`rollups.${column}`, `excluded.${column}`];
  const fold = FOLDS.get(column);
  if (fold === 'sum') return `${kept} + ${added}`;
  const beats = fold === 'min' ? '<' : '>';
  return `case when ${added} is null or ${kept} ${beats} ${added} then ${kept} else ${added} end`;
}

export const addToRollups: (db: Database, rows: RollupsTable[]) => Promise<void> = upsertInto({
  table: 'rollups',
  key: ['device', 'width', 'at'],
  values: [...FOLDS.keys()],
  merged,
});

const EMPTY_ROLLUP: RollupsTable = { device: 0, width: 0, at: 0, ...emptyTotals() };

/** What the additions, which are in the order of their times, add to each roll-up. */
export function rollUp(device: number, additions: readonly Addition[]): RollupsTable[] {
  const rows: RollupsTable[] = [];
  for (const width of ROLLUP_WIDTHS_MS) {
    let bucket: RollupsTable | undefined;
    for (const addition of additions) {
      const at = bucketStart(addition.at, width);
      if (bucket?.at !== at) {
        bucket = { ...EMPTY_ROLLUP, device, width, at };
        rows.push(bucket);
      }
      if (addition.isNewRow) bucket.readings += 1;
      for (const metric of addition.metrics) {
        const value = addition.values[metric]?.value ?? null;
        if (value !== null) addValue(bucket, metric, value);
      }
    }
  }
  return rows;
}
