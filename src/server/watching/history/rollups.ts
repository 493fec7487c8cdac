import type { JudgedValues } from '../../../domain/metrics/faults';
import { METRICS, valuesOf } from '../../../domain/metrics/metrics';
import { bucketStart } from '../../../domain/time/buckets';
import { HOUR_MS, QUARTER_MS } from '../../../domain/time/durations';
import { upsertInto, type WriteRows } from '../../platform/db/upsert';
import type { RollupsTable } from '../tables';
import { type Fold, TOTAL_COLUMNS } from './totals';

/** Coarsest first. A finer bucket covers few enough rows to be read from the readings. */
export const ROLLUP_WIDTHS_MS = [HOUR_MS, QUARTER_MS] as const;

/** What a commit adds to one reading. */
export interface Addition {
  at: number;
  added: JudgedValues;
  isNewRow: boolean;
}

/** Its device, width and start, and then `TOTAL_COLUMNS`. */
export type RollupRow = readonly [number, number, number, ...(number | null)[]];

const FOLDS = new Map<keyof RollupsTable, Fold>(TOTAL_COLUMNS);

function merged(column: keyof RollupsTable): string {
  const [kept, added] = [`rollups.${column}`, `excluded.${column}`];
  const fold = FOLDS.get(column);
  if (fold === 'sum') return `${kept} + ${added}`;
  const beats = fold === 'min' ? '<' : '>';
  return `case when ${added} is null or ${kept} ${beats} ${added} then ${kept} else ${added} end`;
}

export const addToRollups: WriteRows<RollupRow> = upsertInto({
  table: 'rollups',
  columns: ['device', 'width', 'at', ...FOLDS.keys()],
  key: ['device', 'width', 'at'],
  merged,
});

interface Tally {
  count: number;
  sum: number;
  min: number;
  max: number;
}

/** A roll-up in the making, with a tally for each of `METRICS`. */
interface Draft {
  at: number;
  readings: number;
  tallies: Tally[];
}

function emptyTally(): Tally {
  return { count: 0, sum: 0, min: Number.POSITIVE_INFINITY, max: Number.NEGATIVE_INFINITY };
}

function addTo(draft: Draft, { added, isNewRow }: Addition): void {
  if (isNewRow) draft.readings += 1;
  const values = valuesOf(added);
  draft.tallies.forEach((tally, place) => {
    const value = values[place]?.value ?? null;
    if (value === null) return;
    tally.count += 1;
    tally.sum += value;
    tally.min = Math.min(tally.min, value);
    tally.max = Math.max(tally.max, value);
  });
}

function draftsOf(additions: readonly Addition[], width: number): Draft[] {
  const drafts: Draft[] = [];
  let draft: Draft | undefined;
  for (const addition of additions) {
    if (!draft || addition.at >= draft.at + width) {
      const at = bucketStart(addition.at, width);
      draft = { at, readings: 0, tallies: METRICS.map(emptyTally) };
      drafts.push(draft);
    }
    addTo(draft, addition);
  }
  return drafts;
}

function toRow(device: number, width: number, { at, readings, tallies }: Draft): RollupRow {
  const row: [...RollupRow] = [device, width, at, readings];
  for (const { count, sum, min, max } of tallies) {
    row.push(count, sum, count > 0 ? min : null, count > 0 ? max : null);
  }
  return row;
}

/** What the additions, which are in the order of their times, add to each roll-up. */
export function rollUp(device: number, additions: readonly Addition[]): RollupRow[] {
  const rows: RollupRow[] = [];
  for (const width of ROLLUP_WIDTHS_MS) {
    for (const draft of draftsOf(additions, width)) rows.push(toRow(device, width, draft));
  }
  return rows;
}
