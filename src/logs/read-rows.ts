import type { RawValues } from '../domain/metrics/faults';
import { loosely } from './choices';
import type { Layout } from './layout';
import type { Row } from './log-file';
import type { LogProblem, Unreadable } from './problems';
import { isInSeries, type MetricSeries } from './series';
import type { TimeReader } from './times/time-reader';
import { readValue } from './values';

export interface LogReading {
  line: number;
  at: number;
  values: RawValues;
}

/** Rows whose cell at `index` is another value belong to another device. */
export interface RowFilter {
  index: number;
  value: string;
}

export interface RowRules {
  layout: Layout;
  series: MetricSeries[];
  filters: RowFilter[];
}

export interface RowListener {
  onProblem(problem: LogProblem): void;
  /** A row of another device, or of a quantity that is not imported. */
  onForeign?(row: Row): void;
  /** `series` is empty where a row holds all its metrics. */
  onReading?(reading: LogReading, row: Row, series: string): void;
}

export function passes({ cells }: Row, { index, value }: RowFilter): boolean {
  const cell = cells[index] ?? '';
  return cell === value || loosely(cell) === loosely(value);
}

function shapeProblem({ line, cells, broken }: Row, { header, names }: Layout): Unreadable | null {
  if (header && line < header.line) return { code: 'above_header' };
  if (broken) return { code: 'broken_quotes' };
  if (header?.cells.every((name, index) => name === cells[index]))
    return { code: 'repeated_header' };
  // Most likely a decimal comma has split a value, and moved the rest into the wrong columns.
  return cells.findLastIndex(Boolean) < names.length ? null : { code: 'too_many_cells' };
}

/** Reads the rows in turn. Each gives a reading, or is told of to the listener. */
export function createRowReader(
  { layout, series, filters }: RowRules,
  readTime: TimeReader,
  { onProblem, onForeign, onReading }: RowListener,
): (row: Row) => LogReading | undefined {
  function readCells(row: Row, own: MetricSeries[]): LogReading | Unreadable {
    const { line, cells } = row;
    const values: RawValues = {};
    const unreadable: Unreadable[] = [];
    let hasValue = false;
    for (const rules of own) {
      const value = readValue(cells[rules.index] ?? '', rules);
      if (value === null || typeof value === 'number') {
        values[rules.metric] = value;
        hasValue = true;
      } else if (value) unreadable.push(value);
    }
    if (!hasValue) return unreadable[0] ?? { code: 'no_value' };

    const name = own[0]?.key?.name ?? '';
    const at = readTime(row, name);
    if (typeof at !== 'number') return at;
    for (const problem of unreadable) onProblem({ ...problem, line, lost: 'value' });
    const reading = { line, at, values };
    onReading?.(reading, row, name);
    return reading;
  }

  return (row) => {
    const { line } = row;
    if (line >= (layout.header?.line ?? 0) && line <= layout.headerEnd) return undefined;
    const misshapen = shapeProblem(row, layout);
    const own = series.filter((one) => isInSeries(row, one));
    if (!misshapen && (own.length === 0 || !filters.every((filter) => passes(row, filter)))) {
      onForeign?.(row);
      return undefined;
    }
    const result = misshapen ?? readCells(row, own);
    if ('at' in result) return result;
    onProblem({ ...result, line, lost: 'line' });
    return undefined;
  };
}
