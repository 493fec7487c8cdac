/** Notes which values each import added, apart from the readings, so that those carry no mark. */
import { randomUUID } from 'node:crypto';
import type { Import } from '../../../domain/api/imports';
import type { JudgedValue, JudgedValues } from '../../../domain/metrics/faults';
import { type Channel, entriesOf } from '../../../domain/metrics/sensors';
import { toIso } from '../../../domain/time/durations';
import { type Commit, inStatements } from '../../platform/db/commit';
import type { Database } from '../../platform/db/tables';
import { packColumns, unpackColumns } from '../../platform/runtime/packed-columns';
import type { DeviceRow } from '../../things/houses/device-rows';
import {
  asBlock,
  type Block,
  dayOf,
  rowReader,
  type StoredReading,
  seriesOf,
  splitByDay,
  toBlock,
} from '../history/storage/block';
import type { Unwanted } from '../history/storage/remove';
import type { ImportPartsTable } from '../tables';
import type { Comparison } from './store-readings';

export interface ImportLabel {
  /** The sender's own, which joins its calls. */
  key: string;
  file: string | null;
  actor: string | null;
}

const MARK: JudgedValue = { value: 1, raw: 1 };
/** Files are read to three decimals. */
const SAME_WITHIN = 0.001;

/** An export holds calibrated values, and a logger's own file the raw ones. */
function isSame(sent: JudgedValue, stored: JudgedValue): boolean {
  if (sent.value === null && stored.value === null) return true;
  const isNear = (number: number | null): boolean =>
    number !== null && sent.raw !== null && Math.abs(number - sent.raw) < SAME_WITHIN;
  return isNear(stored.raw) || isNear(stored.value);
}

/** The readings that met another value, of the same sensor and time. */
export function countDiffering({ resent, kept }: Comparison): number {
  return resent.filter(({ at, values }) =>
    entriesOf(values).some(([channel, value]) => {
      const stored = kept.get(at)?.values[channel];
      return stored && !isSame(value, stored);
    }),
  ).length;
}

function readingOf(at: number, values: JudgedValues): StoredReading {
  return { at, receivedAt: at, values, means: values };
}

async function addParts(
  db: Database,
  number: number,
  block: Block,
  isLive: boolean,
): Promise<void> {
  const parts = splitByDay(block).map((day) => ({
    import: number,
    placement: block.placement,
    first_at: day.times[0] as number,
    last_at: day.times.at(-1) as number,
    count: isLive ? 0 : day.length,
    is_live: isLive ? (1 as const) : (0 as const),
    block: packColumns(day, { deflate: true }),
  }));
  for (const some of inStatements(parts))
    await db.insertInto('import_parts').values(some).execute();
}

/** In the commit that stores the readings. */
export async function noteImport(
  { db, touchFarm }: Commit,
  device: DeviceRow,
  label: ImportLabel,
  { changed, kept }: Comparison,
  now: number,
): Promise<void> {
  if (changed.times.length === 0) return;
  const { number, placement } = device;
  const marks = toBlock(
    placement,
    changed.readings().map(({ at, values: all }) => {
      const added = Object.keys(all).filter((channel) => !kept.get(at)?.values[channel]);
      return readingOf(at, Object.fromEntries(added.map((channel) => [channel, MARK])));
    }),
  );
  const earlier = await db
    .selectFrom('imports')
    .select('channels')
    .where((eb) => eb.and({ device: number, key: label.key }))
    .executeTakeFirst();
  const known: Channel[] = JSON.parse(earlier?.channels ?? '[]');
  const channels = JSON.stringify([...new Set([...known, ...seriesOf(marks)])]);
  const row = await db
    .insertInto('imports')
    .values({ ...label, id: randomUUID(), device: number, channels, created_at: now })
    .onConflict((conflict) => conflict.columns(['device', 'key']).doUpdateSet({ channels }))
    .returning('number')
    .executeTakeFirstOrThrow();
  await addParts(db, row.number, marks, false);
  if (!earlier) touchFarm(device.farm_id);
}

/** Of one day's parts. A file that gives one metric after another has a time in several. */
export function valuesIn(
  parts: readonly Pick<ImportPartsTable, 'placement' | 'is_live' | 'block'>[],
): Unwanted {
  const unwanted: Unwanted = new Map();
  for (const { placement, is_live, block: packed } of parts) {
    const block = asBlock(placement, unpackColumns(packed));
    const read = rowReader(block);
    for (const [row, at] of block.times.entries()) {
      const channels = unwanted.get(at) ?? new Map();
      unwanted.set(at, channels);
      for (const [channel, value] of entriesOf(read(row).values)) {
        channels.set(channel, channels.get(channel) ?? (is_live ? value : undefined));
      }
    }
  }
  return unwanted;
}

/** Keeps the live values that an import's have shut out. Only a value that is sent again costs a query. */
export async function noteShutOut(
  db: Database,
  { placement }: DeviceRow,
  { resent, kept }: Comparison,
): Promise<void> {
  const again = resent.filter(({ at, values }) =>
    Object.keys(values).some((channel) => kept.get(at)?.values[channel]),
  );
  const [first, last] = [again[0], again.at(-1)];
  if (!first || !last) return;
  const parts = await db
    .selectFrom('import_parts')
    .selectAll()
    .where('placement', '=', placement)
    .where((eb) => eb.between('last_at', first.at, dayOf(last.at).to))
    .where('first_at', '<=', last.at)
    .execute();
  for (const number of new Set(parts.map((part) => part.import))) {
    const imported = valuesIn(parts.filter((part) => part.import === number));
    const readings = again.flatMap(({ at, values }) => {
      const own = imported.get(at);
      const shut = entriesOf(values).filter(([channel]) => own?.has(channel) && !own.get(channel));
      return shut.length > 0 ? [readingOf(at, Object.fromEntries(shut))] : [];
    });
    if (readings.length > 0) await addParts(db, number, toBlock(placement, readings), true);
  }
}

/** Newest first. */
export async function listImports(db: Database, device: number): Promise<Import[]> {
  const rows = await db
    .selectFrom('imports')
    .innerJoin('import_parts', 'import', 'imports.number')
    .select(['id', 'file', 'actor', 'created_at'])
    .select(({ fn }) => [
      fn.sum<number>('count').as('readings'),
      fn.min('first_at').as('first'),
      fn.max('last_at').as('last'),
    ])
    .where('device', '=', device)
    .groupBy('imports.number')
    .orderBy('imports.number', 'desc')
    .execute();
  return rows.map(({ id, file, actor, created_at, readings, first, last }) => ({
    id,
    file,
    by: actor,
    created_at: toIso(created_at),
    readings,
    from: toIso(first),
    to: toIso(last),
  }));
}
