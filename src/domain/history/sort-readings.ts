import type { Metric } from '../metrics/metrics';
import type { Sort } from '../metrics/sort-columns';
import { compareNames } from '../text/name-order';

type Sortable = Partial<Record<Metric, number | null>> & { device_id: string };

/** The table's order. Rows without the sorted value come last either way, and ties newest first. */
export function sortReadings<Row extends Sortable>(
  rows: readonly Row[],
  { sortBy, sortOrder }: Sort,
  timeOf: (row: Row) => number,
): Row[] {
  const sign = sortOrder === 'asc' ? 1 : -1;

  function compare(a: Row, b: Row): number {
    if (sortBy === 'timestamp') return sign * (timeOf(a) - timeOf(b));
    if (sortBy === 'device_id') return sign * compareNames(a.device_id, b.device_id);
    const [left, right] = [a[sortBy] ?? Number.NaN, b[sortBy] ?? Number.NaN];
    return sign * (left - right) || Number(Number.isNaN(left)) - Number(Number.isNaN(right));
  }

  return [...rows].sort((a, b) => compare(a, b) || timeOf(b) - timeOf(a));
}
