import { METRICS, type Metric } from '../../../domain/metrics/metrics';
import type { Totals } from '../tables';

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

/** A mean is rounded well below any sensor's precision, to drop the noise of binary fractions. */
const MEAN_SCALE = 1e6;

export function roundMean(mean: number): number {
  return Math.round(mean * MEAN_SCALE) / MEAN_SCALE;
}

export function meanOf(totals: Totals, metric: Metric): number | null {
  const count = totals[`${metric}_count`];
  return count > 0 ? roundMean(totals[`${metric}_sum`] / count) : null;
}

/** The same, of a roll-up's columns. Adding 0 turns a negative zero into a plain one. */
export function meanSql(metric: Metric): string {
  return `round(${metric}_sum / nullif(${metric}_count, 0) * ${MEAN_SCALE}) / ${MEAN_SCALE} + 0`;
}
