import type { Receipt, SentReading } from '../domain/api/ingest';
import type { RawValues } from '../domain/metrics/faults';
import { findUnit } from '../domain/metrics/metric-names';
import { MAX_SENSOR_KEY } from '../domain/metrics/sensors';
import { toIso } from '../domain/time/durations';
import { readValue } from './cells/values';
import { loosely } from './columns/choices';
import type { Layout } from './columns/layout';
import { isInSeries, type MetricSeries } from './columns/series';
import type { Row } from './files/log-file';
import { excerpt, type LogProblem, type Unreadable } from './files/problems';
import { createTimeReader, type TimeReader, type TimeRules } from './time-reader';

export interface LogReading {
  line: number;
  at: number;
  /** Of the metrics that have one sensor. */
  values: RawValues;
  /** Of the others, by each probe's key. */
  sensors?: Record<string, RawValues>;
}

/** Each value with its probe's key, which is empty for a metric's only sensor. */
export function probesOf({ values, sensors = {} }: LogReading): [string, RawValues][] {
  return [['', values], ...Object.entries(sensors)];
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
  /** The column that says which probe a row is of. */
  probeColumn?: number;
  time: TimeRules | undefined;
}

function valuesOf(reading: LogReading, probe: string): RawValues {
  if (probe === '') return reading.values;
  // A file's text must not reach an object's prototype.
  const sensors: Record<string, RawValues> = reading.sensors ?? Object.create(null);
  reading.sensors = sensors;
  sensors[probe] ??= {};
  return sensors[probe];
}

/** A meter's scale can be switched while it logs, or its channel given to another quantity. */
function valueIn(cells: string[], rules: MetricSeries): ReturnType<typeof readValue> {
  const { metric, index, unitIndex } = rules;
  const cell = cells[index] ?? '';
  const written = unitIndex !== undefined && cell && cells[unitIndex];
  if (!written) return readValue(cell, rules);
  const unit = findUnit(metric, written);
  if (unit) return readValue(cell, { ...rules, unit });
  return { code: 'not_a_number', metric, text: excerpt(`${cell} ${written}`) };
}

type OnProblem = (problem: LogProblem) => void;

interface RowListener {
  onProblem: OnProblem;
  /** A row of another device, or of a quantity that is not imported. */
  onForeign?(): void;
  /** `series` tells apart the rows that run through the clock on their own. */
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
  { layout, series, filters, probeColumn = -1 }: RowRules,
  readTime: TimeReader,
  { onProblem, onForeign, onReading }: RowListener,
): (row: Row) => LogReading | undefined {
  function readCells(row: Row, own: MetricSeries[]): LogReading | Unreadable {
    const { line, cells } = row;
    const ofRow = cells[probeColumn]?.slice(-MAX_SENSOR_KEY) ?? '';
    const reading: LogReading = { line, at: 0, values: {} };
    const unreadable: Unreadable[] = [];
    let hasValue = false;
    for (const rules of own) {
      const value = valueIn(cells, rules);
      if (value === null || typeof value === 'number') {
        valuesOf(reading, rules.probe ?? ofRow)[rules.metric] = value;
        hasValue = true;
      } else if (value) unreadable.push(value);
    }
    if (!hasValue) return unreadable[0] ?? { code: 'no_value' };

    const name = `${own[0]?.key?.name ?? ''} ${ofRow}`;
    const at = readTime(row, name);
    if (typeof at !== 'number') return at;
    for (const problem of unreadable) onProblem({ ...problem, line, lost: 'value' });
    reading.at = at;
    onReading?.(reading, row, name);
    return reading;
  }

  return (row) => {
    const { line } = row;
    if (line >= (layout.header?.line ?? 0) && line <= layout.headerEnd) return undefined;
    const misshapen = shapeProblem(row, layout);
    const own = series.filter((one) => isInSeries(row, one));
    if (!misshapen && (own.length === 0 || !filters.every((filter) => passes(row, filter)))) {
      onForeign?.();
      return undefined;
    }
    const result = misshapen ?? readCells(row, own);
    if ('at' in result) return result;
    onProblem({ ...result, line, lost: 'line' });
    return undefined;
  };
}

export interface Sent {
  accepted: number;
  duplicates: number;
  /** Readings that met another stored value. */
  differing: number;
  /** How much of the file is done, from 0 to 1. */
  share: number;
}

export const NOTHING_SENT: Sent = { accepted: 0, duplicates: 0, differing: 0, share: 0 };

/** Few enough that live readings never wait long behind one commit of history. */
const BATCH_SIZE = 2000;
/** Probes' keys are repeated in each reading, and a call's body has a limit. */
const MAX_PROBE_BYTES = 1_000_000;
const BYTES_A_PROBE = 100;

/** A log's readings in the file's order, some at a time. What is left out goes to `onProblem`. */
export async function* readLog(plan: RowRules, onProblem: OnProblem): AsyncGenerator<LogReading[]> {
  const readRow = createRowReader(plan, createTimeReader(plan.time), { onProblem });
  const isLong = plan.probeColumn !== undefined || plan.series.some(({ key }) => key);
  let batch: LogReading[] = [];
  let bytes = 0;
  for await (const rows of plan.layout.sheet.rows()) {
    for (const row of rows) {
      const reading = readRow(row);
      if (!reading) continue;
      for (const key in reading.sensors) bytes += BYTES_A_PROBE + 3 * key.length;
      const last = batch.at(-1);
      // Where each metric or probe has a row of its own, those of one moment make one reading.
      if (isLong && last?.at === reading.at) {
        for (const [probe, values] of probesOf(reading)) {
          const earlier = valuesOf(last, probe);
          Object.assign(earlier, { ...values, ...earlier });
        }
        continue;
      }
      if (batch.length === BATCH_SIZE || bytes > MAX_PROBE_BYTES) {
        yield batch;
        batch = [];
        bytes = 0;
      }
      batch.push(reading);
    }
  }
  if (batch.length > 0) yield batch;
}

/** Sends a log as history, and tells after each call how far it has come. */
export async function* sendLog(
  plan: RowRules & { sensor?: string; summary?: { lastLine: number } },
  send: (readings: SentReading[]) => Promise<Receipt>,
  onProblem: OnProblem,
): AsyncGenerator<Sent> {
  const { sensor } = plan;
  let { accepted, duplicates, differing } = NOTHING_SENT;
  for await (const batch of readLog(plan, onProblem)) {
    const receipt = await send(
      batch.map(({ at, values, sensors }) => ({
        timestamp: toIso(at),
        ...(sensor ? { sensors: { [sensor]: values } } : { ...values, sensors }),
      })),
    );
    for (const { index, message } of receipt.rejected) {
      onProblem({ line: batch[index]?.line ?? 0, lost: 'line', code: 'refused', text: message });
    }
    accepted += receipt.accepted;
    duplicates += receipt.duplicates;
    differing += receipt.differing ?? 0;
    const share = Math.min(1, (batch.at(-1)?.line ?? 0) / (plan.summary?.lastLine ?? 1));
    yield { accepted, duplicates, differing, share };
  }
}
