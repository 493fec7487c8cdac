/* The table's filters and order, which our own server applies in SQL. */
import { METRICS, type Metric, UNITS, VALUE_DECIMALS } from '../../domain/metrics/metrics';
import {
  CELL_GAPS,
  type CellGap,
  type CellStatus,
  cellStatus,
  foldText,
  namesDevice,
  SORT_COLUMNS,
  type SortColumn,
} from '../../domain/metrics/status';
import type { Query } from '../http/api-client';
import { oneOf } from './loose';
import { isGood, type Row } from './readings';

const BY_ID = new Intl.Collator('en', { numeric: true });

const GAP_TESTS: Record<CellGap, (row: Row, metric: Metric) => boolean> = {
  failed: (row, metric) => row[metric] === null,
  suspect: (row, metric) => row.faults[metric] === 'SUSPICIOUS',
  absent: (row, metric) => row[metric] === undefined,
};

/** A row is as bad as its worst value, and never optimal with one that failed or is suspect. */
function rowStatus(row: Row): CellStatus | null {
  const statuses = METRICS.map((metric) => {
    const value = row[metric];
    return isGood(value) ? cellStatus(metric, value, row.settings) : null;
  });
  if (statuses.includes('critical')) return 'critical';
  if (statuses.includes('warning')) return 'warning';
  return Object.keys(row.faults).length === 0 ? 'optimal' : null;
}

/** Looks in each value as its cell shows it and as it was sent. Only CO2 reaches thousands. */
function searchTest(search: string): (row: Row) => boolean {
  const typed = foldText(search).replace(/[ ٬]/g, '').replace('٪', '%');
  const holds = (row: Row, metric: Metric): boolean => {
    const value = row[metric];
    if (!isGood(value) || !/\d/.test(typed)) return false;
    const wanted = typed.replace('٫', '.').replace(/[,،]/, metric === 'co2' ? '' : '.');
    const unit = UNITS[metric].toLowerCase();
    const texts = [value.toFixed(VALUE_DECIMALS[metric]), String(value)];
    return texts.some((text) => text.includes(wanted) || text + unit === wanted);
  };
  return (row) =>
    namesDevice(search, row.device_id, row.device_name) ||
    METRICS.some((metric) => holds(row, metric));
}

/** Rows without the sorted value come last either way. */
function compare(a: Row, b: Row, column: SortColumn, sign: number): number {
  if (column === 'timestamp') return sign * (a.at - b.at);
  if (column === 'device_id') return sign * BY_ID.compare(a.device_id, b.device_id);
  const [left, right] = [a[column], b[column]];
  if (isGood(left) && isGood(right)) return sign * (left - right);
  return Number(isGood(right)) - Number(isGood(left));
}

export function matchRows(rows: readonly Row[], query: Query): Row[] {
  const gap = oneOf(CELL_GAPS, query.holds);
  const isFound = query.search ? searchTest(String(query.search)) : () => true;
  const column = oneOf(SORT_COLUMNS, query.sortBy) ?? 'timestamp';
  const sign = query.sortOrder === 'asc' ? 1 : -1;
  return rows
    .filter((row) => !query.status || rowStatus(row) === query.status)
    .filter((row) => !gap || METRICS.some((metric) => GAP_TESTS[gap](row, metric)))
    .filter(isFound)
    .sort((a, b) => compare(a, b, column, sign) || b.at - a.at);
}
