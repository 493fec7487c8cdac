import { bucketStart } from '../../domain/buckets';
import type { JudgedValues } from '../../domain/faults';
import { METRICS, type Metric } from '../../domain/metrics';
import { HOUR_MS, MINUTE_MS } from '../../domain/time';
import { upsertInto } from '../db/prepared';
import type { Database, RollupsTable, Totals } from '../db/tables';
import { COLUMNS_OF, emptyTotals, TOTAL_COLUMNS } from './totals';

/** Coarsest first. A finer bucket covers few enough rows to be read from the readings. */
export const ROLLUP_WIDTHS_MS: readonly number[] = [HOUR_MS, 15 * MINUTE_MS];

/** What a commit adds to one reading. */
export interface Addition {
  at: number;
  added: JudgedValues;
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

function runsOf(additions: readonly Addition[], width: number): Map<number, Addition[]> {
  const runs = new Map<number, Addition[]>();
  let run: Addition[] = [];
  let end = Number.NEGATIVE_INFINITY;
  for (const addition of additions) {
    if (addition.at >= end) {
      run = [];
      end = bucketStart(addition.at, width) + width;
      runs.set(end - width, run);
    }
    run.push(addition);
  }
  return runs;
}

function addMetric(totals: Totals, metric: Metric, additions: readonly Addition[]): void {
  let [count, sum, min, max] = [0, 0, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const { added } of additions) {
    const value = added[metric]?.value ?? null;
    if (value === null) continue;
    count += 1;
    sum += value;
    min = Math.min(min, value);
    max = Math.max(max, value);
  }
  if (count === 0) return;
  const columns = COLUMNS_OF[metric];
  totals[columns.count] = count;
  totals[columns.sum] = sum;
  totals[columns.min] = min;
  totals[columns.max] = max;
}

/** What the additions, which are in the order of their times, add to each roll-up. */
export function rollUp(device: number, additions: readonly Addition[]): RollupsTable[] {
  const rows: RollupsTable[] = [];
  for (const width of ROLLUP_WIDTHS_MS) {
    for (const [at, run] of runsOf(additions, width)) {
      const readings = run.filter(({ isNewRow }) => isNewRow).length;
      const row = { ...EMPTY_ROLLUP, device, width, at, readings };
      for (const metric of METRICS) addMetric(row, metric, run);
      rows.push(row);
    }
  }
  return rows;
}
