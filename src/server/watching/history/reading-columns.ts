/**
 * A row's four columns hold each metric's mean, with its spread beside it, for the table, the filters and the export. Where a
 * device has more to say than that, `sensors` holds every value as well.
 */
import type { JudgedReading } from '../../../domain/alarms/take-reading';
import type {
  IssueCode,
  JudgedValue,
  JudgedValues,
  RawValues,
} from '../../../domain/metrics/faults';
import { average, type ByMetric, METRICS, type Metric } from '../../../domain/metrics/metrics';
import {
  type ByChannel,
  type Channel,
  entriesOf,
  notFittedOf,
  type Sensor,
} from '../../../domain/metrics/sensors';
import type { Database } from '../../platform/db/tables';
import { type Listed, upsertInto } from '../../platform/db/upsert';
import type { ReadingsTable } from '../tables';

type ValueColumns = Pick<ReadingsTable, Metric | 'faults' | 'uncalibrated'>;

type StoredFaults = Partial<ByMetric<{ code: IssueCode; raw: number | null }>>;

type StoredValue = number | [value: number | null, raw: number | null, fault?: IssueCode];

const SPREAD_COLUMNS = [
  'temperature_min',
  'temperature_max',
  'humidity_min',
  'humidity_max',
  'co2_min',
  'co2_max',
  'ammonia_min',
  'ammonia_max',
] as const;

const PLAIN_COLUMNS = [
  'placement',
  'at',
  'received_at',
  ...METRICS,
  'faults',
  'uncalibrated',
] as const;
const COLUMNS = [...PLAIN_COLUMNS, 'sensors', ...SPREAD_COLUMNS] as const;

type PlainRow = Listed<'readings', typeof PLAIN_COLUMNS>;
type FullRow = Listed<'readings', typeof COLUMNS>;

export type ReadingRow = PlainRow | FullRow;

const UPSERT = {
  table: 'readings',
  key: ['placement', 'at'],
  merged: (column: string) => `${column === 'received_at' ? 'readings' : 'excluded'}.${column}`,
} as const;

const writePlain = upsertInto({ ...UPSERT, columns: PLAIN_COLUMNS });
const writeFull = upsertInto({ ...UPSERT, columns: COLUMNS });

/** Binding values is most of a batch's cost, so a plain row leaves out the columns that it has no use for. */
export async function writeRows(db: Database, rows: readonly ReadingRow[]): Promise<void> {
  await writePlain(
    db,
    rows.filter((row): row is PlainRow => row.length === PLAIN_COLUMNS.length),
  );
  await writeFull(
    db,
    rows.filter((row): row is FullRow => row.length === COLUMNS.length),
  );
}

/** `min` and `max` are there where it is of several values. */
export type Means = ByChannel<JudgedValue & { min?: number; max?: number }>;

/** Gives a reading's columns. They are the very same object where they hold all its values. */
export type ToMeans = (values: JudgedValues) => Means;

function meanOf(all: readonly JudgedValue[]): Means[Channel] {
  const good = all.filter(({ value }) => value !== null);
  if (good.length <= 1) return good[0] ?? all[0];
  const values = good.map((each) => each.value ?? 0);
  const value = average(values);
  return {
    value,
    raw: value,
    min: Math.min(...values),
    max: Math.max(...values),
    fault: good.find(({ fault }) => fault)?.fault,
  };
}

/** Over the sensors in alarm use. A metric that is not fitted is still shown as it was sent. */
export function meansFor(sensors: readonly Sensor[]): ToMeans {
  const notFitted = notFittedOf(sensors, METRICS);
  const counted = METRICS.map((metric): [Metric, Channel[]] => {
    const own = sensors.filter((sensor) => sensor.metric === metric);
    const wanted = notFitted.includes(metric) ? own : own.filter(({ use }) => use === 'alarm');
    return [metric, wanted.map(({ channel }) => channel)];
  });
  const plain = new Set<Channel>(
    counted.filter(([metric, channels]) => channels.includes(metric)).map(([metric]) => metric),
  );
  return (values) => {
    if (Object.keys(values).every((channel) => plain.has(channel))) return values;
    return Object.fromEntries(
      counted.map(([metric, channels]) => [
        metric,
        meanOf(channels.flatMap((channel) => values[channel] ?? [])),
      ]),
    );
  };
}

function isAsSent(judged: JudgedValue | undefined): boolean {
  return !judged || (!judged.fault && judged.raw === judged.value);
}

/** JSON leaves out those that have nothing to note. */
function notesOf(values: JudgedValues, note: (judged: JudgedValue) => unknown): string | null {
  const text = JSON.stringify(
    Object.fromEntries(entriesOf(values).map(([channel, judged]) => [channel, note(judged)])),
  );
  return text === '{}' ? null : text;
}

const faultOf = ({ fault, raw }: JudgedValue) => fault && { code: fault, raw };
const uncalibratedOf = ({ fault, raw, value }: JudgedValue) =>
  fault || raw === value ? undefined : raw;

function toStored({ value, raw, fault }: JudgedValue): StoredValue {
  if (fault) return [value, raw, fault];
  return value !== null && value === raw ? value : [value, raw];
}

/** A metric's column holds only a usable value. What a failed sensor sent is kept in `faults`. */
export function toRow(
  placement: number,
  { at, values, receivedAt }: JudgedReading,
  toMeans: ToMeans,
  now: number,
): ReadingRow {
  const means = toMeans(values);
  const isPlain = Object.values(means).every(isAsSent);
  const plain: PlainRow = [
    placement,
    at,
    now,
    means.temperature?.value ?? null,
    means.humidity?.value ?? null,
    means.co2?.value ?? null,
    means.ammonia?.value ?? null,
    isPlain ? null : notesOf(means, faultOf),
    isPlain ? null : notesOf(means, uncalibratedOf),
  ];
  // A row that is there may have had more.
  if (means === values && receivedAt === undefined) return plain;
  return [
    ...plain,
    means === values ? null : notesOf(values, toStored),
    means.temperature?.min ?? null,
    means.temperature?.max ?? null,
    means.humidity?.min ?? null,
    means.humidity?.max ?? null,
    means.co2?.min ?? null,
    means.co2?.max ?? null,
    means.ammonia?.min ?? null,
    means.ammonia?.max ?? null,
  ];
}

/** By metric. */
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

/** By channel. */
export function valuesOfRow(row: ValueColumns & Pick<ReadingsTable, 'sensors'>): JudgedValues {
  if (!row.sensors) return fromColumns(row);
  const stored: ByChannel<StoredValue> = JSON.parse(row.sensors);
  const values: JudgedValues = {};
  for (const [channel, each] of entriesOf(stored)) {
    const [value, raw, fault] = typeof each === 'number' ? [each, each] : each;
    values[channel] = fault ? { value, raw, fault } : { value, raw };
  }
  return values;
}
