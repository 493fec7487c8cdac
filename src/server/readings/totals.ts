import { METRICS, type Metric } from '../../domain/metrics';
import type { Totals } from '../db/tables';

export type Fold = 'sum' | 'min' | 'max';

/** Each column of a roll-up, and how two of them combine. */
export const TOTAL_COLUMNS: readonly (readonly [keyof Totals, Fold])[] = [
  ['readings', 'sum'],
  ...METRICS.flatMap((metric): [keyof Totals, Fold][] => [
    [`${metric}_count`, 'sum'],
    [`${metric}_sum`, 'sum'],
    [`${metric}_min`, 'min'],
    [`${metric}_max`, 'max'],
  ]),
];

export function emptyTotals(): Totals {
  const entries = TOTAL_COLUMNS.map(([column, fold]) => [column, fold === 'sum' ? 0 : null]);
  return Object.fromEntries(entries);
}

export function addValue(totals: Totals, metric: Metric, value: number): void {
  totals[`${metric}_count`] += 1;
  totals[`${metric}_sum`] += value;
  totals[`${metric}_min`] = Math.min(totals[`${metric}_min`] ?? value, value);
  totals[`${metric}_max`] = Math.max(totals[`${metric}_max`] ?? value, value);
}

/** Rounded well below any sensor's precision, to drop the noise of adding binary fractions. */
export function meanOf(totals: Totals, metric: Metric): number | null {
  const count = totals[`${metric}_count`];
  return count > 0 ? Math.round((totals[`${metric}_sum`] / count) * 1e6) / 1e6 : null;
}
