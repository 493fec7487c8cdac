import type { JudgedValues } from '../../../domain/metrics/faults';
import { METRICS } from '../../../domain/metrics/metrics';
import type { ByChannel } from '../../../domain/metrics/sensors';
import { entriesOf } from '../../../domain/metrics/sensors';
import { bucketStart } from '../../../domain/time/buckets';
import { HOUR_MS, QUARTER_MS } from '../../../domain/time/durations';
import { upsertInto, type WriteRows } from '../../platform/db/upsert';
import type { RollupsTable } from '../tables';
import type { Means } from './reading-columns';
import { type Fold, TOTAL_COLUMNS } from './totals';

/** Coarsest first. A finer bucket covers few enough rows to be read from the readings. */
export const ROLLUP_WIDTHS_MS = [HOUR_MS, QUARTER_MS] as const;

/** What a commit adds to one reading. */
export interface Addition {
  at: number;
  /** By channel. */
  added: JudgedValues;
  /** The row's columns now, and before if it was there. */
  means: Means;
  meansBefore?: JudgedValues;
}

/** Its placement, width and start, and then `TOTAL_COLUMNS`. */
export type RollupRow = readonly [number, number, number, ...(number | null)[]];

const FOLDS = new Map<keyof RollupsTable, Fold>(TOTAL_COLUMNS);

function foldSql(table: string, column: string, fold: Fold | undefined): string {
  const [kept, added] = [`${table}.${column}`, `excluded.${column}`];
  if (fold === 'sum') return `${kept} + ${added}`;
  const beats = fold === 'min' ? '<' : '>';
  return `case when ${added} is null or ${kept} ${beats} ${added} then ${kept} else ${added} end`;
}

export const addToRollups: WriteRows<RollupRow> = upsertInto({
  table: 'rollups',
  columns: ['placement', 'width', 'at', ...FOLDS.keys()],
  key: ['placement', 'width', 'at'],
  merged: (column) => foldSql('rollups', column, FOLDS.get(column)),
});

export type SensorRollupRow = readonly [number, string, number, number, number, number, number];

export const addToSensorRollups: WriteRows<SensorRollupRow> = upsertInto({
  table: 'sensor_rollups',
  columns: ['placement', 'channel', 'at', 'count', 'sum', 'min', 'max'],
  key: ['placement', 'channel', 'at'],
  merged: (column) =>
    foldSql('sensor_rollups', column, column === 'min' || column === 'max' ? column : 'sum'),
});

export interface Tally {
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

export function emptyTally(): Tally {
  return { count: 0, sum: 0, min: Number.POSITIVE_INFINITY, max: Number.NEGATIVE_INFINITY };
}

export function addValue(tally: Tally, value: number): void {
  tally.count += 1;
  tally.sum += value;
  tally.min = Math.min(tally.min, value);
  tally.max = Math.max(tally.max, value);
}

/** A sensor that comes late to a row changes its mean, which then takes the place of the old one. */
function addTo(draft: Draft, { means, meansBefore }: Addition): void {
  if (!meansBefore) draft.readings += 1;
  METRICS.forEach((metric, place) => {
    const [tally, value] = [draft.tallies[place], means[metric]?.value ?? null];
    const before = meansBefore?.[metric]?.value ?? null;
    if (!tally || value === null) return;
    addValue(tally, value);
    tally.min = Math.min(tally.min, means[metric]?.min ?? value);
    tally.max = Math.max(tally.max, means[metric]?.max ?? value);
    if (before === null) return;
    tally.count -= 1;
    tally.sum -= before;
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

function toRow(placement: number, width: number, { at, readings, tallies }: Draft): RollupRow {
  const row: [...RollupRow] = [placement, width, at, readings];
  for (const { count, sum, min, max } of tallies) {
    row.push(count, sum, min <= max ? min : null, min <= max ? max : null);
  }
  return row;
}

/** What the additions, which are in the order of their times, add to each roll-up. */
export function rollUp(placement: number, additions: readonly Addition[]): RollupRow[] {
  const rows: RollupRow[] = [];
  for (const width of ROLLUP_WIDTHS_MS) {
    for (const draft of draftsOf(additions, width)) rows.push(toRow(placement, width, draft));
  }
  return rows;
}

/** The same for each sensor, by the quarter of an hour. */
export function rollUpSensors(
  placement: number,
  additions: readonly Addition[],
): SensorRollupRow[] {
  const quarters = new Map<number, ByChannel<Tally>>();
  for (const { at, added } of additions) {
    const start = bucketStart(at, QUARTER_MS);
    const tallies = quarters.get(start) ?? {};
    quarters.set(start, tallies);
    for (const channel in added) {
      const value = added[channel]?.value ?? null;
      if (value === null) continue;
      tallies[channel] ??= emptyTally();
      addValue(tallies[channel], value);
    }
  }
  return [...quarters].flatMap(([at, tallies]) =>
    entriesOf(tallies).map(
      ([channel, { count, sum, min, max }]): SensorRollupRow => [
        placement,
        channel,
        at,
        count,
        sum,
        min,
        max,
      ],
    ),
  );
}
