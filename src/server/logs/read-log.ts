import type { RawValues } from '../../domain/faults';
import { type Columns, findColumns } from './columns';
import { readLines } from './lines';
import { peek } from './peek';
import { LogError, type LogProblem, quote } from './problems';
import { type Row, readRows } from './rows';
import { createTimeReader, type TimeOptions } from './times';
import { findDecimalMark, readValue } from './values';

export interface LogReading {
  line: number;
  at: number;
  values: RawValues;
}

type OnProblem = (problem: LogProblem) => void;

interface Table {
  columns: Columns;
  /** The rows below the header that hold a value. */
  rows: AsyncGenerator<Row & { values: RawValues }>;
}

/** The header and the decimal mark are sought in this many rows. */
const SAMPLED_ROWS = 1000;

function shapeProblem({ cells, broken }: Row, { header }: Columns): string | null {
  if (broken) return 'its quotes do not pair up';
  if (cells.join() === header.cells.join()) return 'it repeats the header';
  // Most likely a decimal comma has split a value, and moved the rest into the wrong columns.
  const width = cells.findLastIndex((cell) => cell !== '') + 1;
  if (width <= header.cells.length) return null;
  return `it has ${width} cells, and the header has ${header.cells.length}`;
}

async function openTable(path: string, onProblem: OnProblem): Promise<Table> {
  const { first, all } = await peek(readRows(readLines(path)), SAMPLED_ROWS);
  const columns = findColumns(first);
  const decimalMark = findDecimalMark(first, columns);

  function valuesOf(row: Row): RawValues | string {
    const values: RawValues = {};
    const reasons: string[] = [];
    for (const { metric, index } of columns.metrics) {
      const value = readValue(row.cells[index] ?? '', metric, decimalMark);
      if (value === null || typeof value === 'number') values[metric] = value;
      else if (value !== undefined) reasons.push(value.reason);
    }
    if (Object.keys(values).length === 0) return reasons.join('; ') || 'it has no value';
    for (const reason of reasons) onProblem({ line: row.line, lost: 'value', reason });
    return values;
  }

  async function* rows(): Table['rows'] {
    for (const name of columns.unused) {
      onProblem({ line: columns.header.line, lost: 'column', reason: quote(name) });
    }
    for await (const row of all) {
      if (row === columns.header) continue;
      const isTitle = row.line < columns.header.line;
      const values = isTitle
        ? 'it is above the header'
        : (shapeProblem(row, columns) ?? valuesOf(row));
      if (typeof values === 'string') onProblem({ line: row.line, lost: 'line', reason: values });
      else yield { ...row, values };
    }
  }
  return { columns, rows: rows() };
}

/** Puts the file's name into its errors, and makes a file with nothing to give one of them. */
async function* fromFile<T>(path: string, items: AsyncGenerator<T>): AsyncGenerator<T, undefined> {
  try {
    const { first, all } = await peek(items, 1);
    if (first.length === 0) throw new LogError('it holds no usable reading');
    yield* all;
  } catch (error) {
    throw error instanceof LogError
      ? new LogError(`Cannot read ${path}: ${error.message}.`)
      : error;
  }
}

/** A log's readings, in the file's order. Whatever is left out goes to `onProblem`. */
export function readLog(
  path: string,
  options: TimeOptions,
  onProblem: OnProblem,
): AsyncGenerator<LogReading, undefined> {
  async function* readings(): AsyncGenerator<LogReading> {
    const { columns, rows } = await openTable(path, onProblem);
    if (columns.time === undefined) {
      throw new LogError(`its header, on line ${columns.header.line}, has no timestamp column`);
    }
    const readTime = createTimeReader(options);
    let isFirst = true;
    for await (const { line, cells, values } of rows) {
      const at = readTime(cells[columns.time] ?? '');
      if (typeof at === 'number') {
        isFirst = false;
        yield { line, at, values };
      } else if (at.fileWide && isFirst) {
        throw new LogError(`on line ${line}, ${at.reason}`);
      } else {
        onProblem({ line, lost: 'line', reason: at.reason });
      }
    }
  }
  return fromFile(path, readings());
}

/** A log's values without their times, which a replay has no use for. */
export function readLogValues(
  path: string,
  onProblem: OnProblem,
): AsyncGenerator<RawValues, undefined> {
  async function* values(): AsyncGenerator<RawValues> {
    for await (const row of (await openTable(path, onProblem)).rows) yield row.values;
  }
  return fromFile(path, values());
}
