import { byMetric, METRICS, type Metric } from '../../domain/metrics';
import type { Totals } from '../db/tables';

export type Fold = 'sum' | 'min' | 'max';

/** Put together once: a name that is built on each use is slow to look up. */
export const COLUMNS_OF: { [Of in Metric]: { [Part in 'count' | Fold]: `${Metric}_${Part}` } } =
  byMetric((metric) => ({
    count: `${metric}_count`,
    sum: `${metric}_sum`,
    min: `${metric}_min`,
    max: `${metric}_max`,
  }));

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
export const MEAN_SCALE = 1e6;

export function meanOf(totals: Totals, metric: Metric): number | null {
  const { count, sum } = COLUMNS_OF[metric];
  return totals[count] > 0
    ? Math.round((totals[sum] / totals[count]) * MEAN_SCALE) / MEAN_SCALE
    : null;
}
