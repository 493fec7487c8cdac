/** A reading is a row until it is packed. Where a device has more to say than four means, `sensors` holds it. */
import { sql } from 'kysely';
import type { IssueCode, JudgedValue, RawValues } from '../../../../domain/metrics/faults';
import { type ByMetric, METRICS } from '../../../../domain/metrics/metrics';
import { entriesOf } from '../../../../domain/metrics/sensors';
import type { TimeRange } from '../../../../domain/time/timestamps';
import { prepared, preparedForList } from '../../../platform/db/prepared';
import type { Database } from '../../../platform/db/tables';
import { type Listed, upsertInto, type WriteRows } from '../../../platform/db/upsert';
import type { ReadingsTable } from '../../tables';
import { type Block, type Means, type StoredReading, toBlock } from './block';

type StoredFaults = Partial<ByMetric<{ code: IssueCode; raw: number | null }>>;

const COLUMNS = [
  'placement',
  'at',
  'received_at',
  ...METRICS,
  'faults',
  'uncalibrated',
  'sensors',
] as const;

export type ReadingRow = Listed<'readings', typeof COLUMNS>;

export const writeRows: WriteRows<ReadingRow> = upsertInto({
  table: 'readings',
  columns: COLUMNS,
  key: ['placement', 'at'],
});

function isAsSent(judged: JudgedValue | undefined): boolean {
  return !judged || (!judged.fault && judged.raw === judged.value);
}

/** JSON leaves out those that have nothing to note. */
function notesOf(means: Means, note: (judged: JudgedValue) => unknown): string | null {
  const text = JSON.stringify(
    Object.fromEntries(entriesOf(means).map(([metric, judged]) => [metric, note(judged)])),
  );
  return text === '{}' ? null : text;
}

const faultOf = ({ fault, raw }: JudgedValue) => fault && { code: fault, raw };
const uncalibratedOf = ({ fault, raw, value }: JudgedValue) =>
  fault || raw === value ? undefined : raw;

/** A metric's column holds only a usable value. What a failed sensor sent is kept in `faults`. */
export function toRow(
  placement: number,
  { at, receivedAt, values, means }: StoredReading,
): ReadingRow {
  const hasNotes = means === values && !Object.values(means).every(isAsSent);
  return [
    placement,
    at,
    receivedAt,
    means.temperature?.value ?? null,
    means.humidity?.value ?? null,
    means.co2?.value ?? null,
    means.ammonia?.value ?? null,
    hasNotes ? notesOf(means, faultOf) : null,
    hasNotes ? notesOf(means, uncalibratedOf) : null,
    means === values ? null : JSON.stringify({ values, means }),
  ];
}

function fromRow(row: ReadingsTable): StoredReading {
  const { at, received_at: receivedAt } = row;
  if (row.sensors) return { at, receivedAt, ...JSON.parse(row.sensors) };
  const faults: StoredFaults | undefined = row.faults ? JSON.parse(row.faults) : undefined;
  const raws: RawValues | undefined = row.uncalibrated ? JSON.parse(row.uncalibrated) : undefined;
  const values: Means = {};
  for (const metric of METRICS) {
    const [value, fault] = [row[metric], faults?.[metric]];
    if (fault) values[metric] = { value, raw: fault.raw, fault: fault.code };
    else if (value !== null) values[metric] = { value, raw: raws?.[metric] ?? value };
  }
  return { at, receivedAt, values, means: values };
}

const rowsInRange = preparedForList('integer', (db, placements) => ({
  compile: () =>
    sql<ReadingsTable>`select * from readings
      where placement in ${placements} and at >= ${0} and at <= ${0}
      order by placement, at`.compile(db),
}));

/** A block for each placement that has any. */
export async function loadRows(
  db: Database,
  placements: readonly number[],
  { from, to }: TimeRange,
): Promise<Block[]> {
  const readings = new Map<number, StoredReading[]>();
  for (const row of await rowsInRange(db, placements, from, to)) {
    if (!readings.get(row.placement)?.push(fromRow(row)))
      readings.set(row.placement, [fromRow(row)]);
  }
  return [...readings].map(([placement, own]) => toBlock(placement, own));
}

const deleteUpTo = prepared((db) =>
  db.deleteFrom('readings').where('placement', '=', 0).where('at', '<=', 0).compile(),
);

export async function deleteRows(db: Database, placement: number, to: number): Promise<void> {
  await deleteUpTo(db, [placement, to]);
}
