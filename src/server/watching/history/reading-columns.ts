import type { JudgedReading } from '../../../domain/alarms/watch';
import type {
  IssueCode,
  JudgedValue,
  JudgedValues,
  RawValues,
} from '../../../domain/metrics/faults';
import {
  type ByMetric,
  METRICS,
  type Metric,
  mapMetrics,
  valuesOf,
} from '../../../domain/metrics/metrics';
import { type Listed, upsertInto, type WriteRows } from '../../platform/db/upsert';
import type { ReadingsTable } from '../tables';

type ValueColumns = Pick<ReadingsTable, Metric | 'faults' | 'uncalibrated'>;

type StoredFaults = Partial<ByMetric<{ code: IssueCode; raw: number | null }>>;

const COLUMNS = ['device', 'at', 'received_at', ...METRICS, 'faults', 'uncalibrated'] as const;

export type ReadingRow = Listed<'readings', typeof COLUMNS>;

export const writeRows: WriteRows<ReadingRow> = upsertInto({
  table: 'readings',
  columns: COLUMNS,
  key: ['device', 'at'],
  merged: (column) => `${column === 'received_at' ? 'readings' : 'excluded'}.${column}`,
});

function isAsSent(judged: JudgedValue | undefined): boolean {
  return !judged || (!judged.fault && judged.raw === judged.value);
}

/** JSON leaves out the metrics that have nothing to note. */
function notesOf(values: JudgedValues, note: (judged: JudgedValue) => unknown): string | null {
  const text = JSON.stringify(mapMetrics(values, note));
  return text === '{}' ? null : text;
}

const faultOf = ({ fault, raw }: JudgedValue) => fault && { code: fault, raw };
const uncalibratedOf = ({ fault, raw, value }: JudgedValue) =>
  fault || raw === value ? undefined : raw;

/** A metric's column holds only a usable value. What a failed sensor sent is kept in `faults`. */
export function toRow(device: number, { at, values }: JudgedReading, now: number): ReadingRow {
  const isPlain = valuesOf(values).every(isAsSent);
  return [
    device,
    at,
    now,
    values.temperature?.value ?? null,
    values.humidity?.value ?? null,
    values.co2?.value ?? null,
    values.ammonia?.value ?? null,
    isPlain ? null : notesOf(values, faultOf),
    isPlain ? null : notesOf(values, uncalibratedOf),
  ];
}

export function fromColumns(row: ValueColumns): JudgedValues {
  const faults: StoredFaults = row.faults ? JSON.parse(row.faults) : {};
  const uncalibrated: RawValues = row.uncalibrated ? JSON.parse(row.uncalibrated) : {};
  const values: JudgedValues = {};
  for (const metric of METRICS) {
    const value = row[metric];
    const fault = faults[metric];
    if (fault) values[metric] = { value, raw: fault.raw, fault: fault.code };
    else if (value !== null) values[metric] = { value, raw: uncalibrated[metric] ?? value };
  }
  return values;
}
