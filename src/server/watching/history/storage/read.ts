/*
 * Reads a placement's history, which is blocks up to its `packed_until` and rows after that. Each
 * step is a few milliseconds of work, so that a long read holds up neither a reading nor a chart.
 */
import { sql } from 'kysely';
import { METRICS } from '../../../../domain/metrics/metrics';
import { DAY_MS } from '../../../../domain/time/durations';
import type { TimeRange } from '../../../../domain/time/timestamps';
import { inStatements } from '../../../platform/db/commit';
import { type ForList, preparedForList } from '../../../platform/db/prepared';
import type { Database } from '../../../platform/db/tables';
import { unpackColumns } from '../../../platform/runtime/packed-columns';
import type { DeviceRow } from '../../../things/houses/device-rows';
import type { BlocksTable, Outline } from '../../tables';
import { asBlock, type Block, dayOf, mergeBlocks, sliceTime, splitByDay } from './block';
import { outlineOf } from './pack';
import { loadRows } from './rows';

export type Placement = Pick<
  DeviceRow,
  'placement' | 'first_reading_at' | 'last_reading_at' | 'packed_until' | 'loose_rows'
>;

/** How many days of one device a step takes, or one day of how many. */
export const STEP_DAYS: Record<'readings' | 'rollups', number> = { readings: 4, rollups: 200 };
const MAX_DEVICES_A_STEP = 25;
/** Rows pile up past this only after an upgrade, until the packer has got to them. */
const MAX_USUAL_ROWS = 1000;

/** The part of the range's days in which they have anything. */
function occupied(devices: readonly Placement[], range: TimeRange): TimeRange {
  let [from, to] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const { first_reading_at, last_reading_at } of devices) {
    from = Math.min(from, dayOf(first_reading_at ?? range.to + DAY_MS).from);
    to = Math.max(to, dayOf(last_reading_at ?? -DAY_MS).to);
  }
  return { from: Math.max(from, range.from), to: Math.min(to, range.to) };
}

interface Group<Device> {
  devices: Device[];
  /** Each ends with a day, so that no block is in two. */
  windows: TimeRange[];
}

export function inGroups<Device extends Placement>(
  all: readonly Device[],
  range: TimeRange,
  stepDays: number,
): Group<Device>[] {
  const budget = all.some(({ loose_rows }) => loose_rows > MAX_USUAL_ROWS) ? 1 : stepDays;
  const whole = occupied(all, range);
  const days = Math.max(1, (whole.to - whole.from) / DAY_MS);
  const size = Math.min(Math.ceil(budget / days), MAX_DEVICES_A_STEP);
  return inStatements(all, size).map((devices) => {
    const { from: first, to: last } = occupied(devices, range);
    const windows: TimeRange[] = [];
    for (let from = first; from <= last; from = dayOf(from).from + budget * DAY_MS) {
      windows.push({ from, to: Math.min(last, dayOf(from).from + budget * DAY_MS - 1) });
    }
    return { devices, windows };
  });
}

type Packed = Pick<BlocksTable, 'placement' | 'last_at' | 'is_pruned'>;

/** Its SQL is given the placements, the start of the window's first day, its end and its start. */
type BlocksQuery<Row> = ForList<number, Packed & Row>;

export function blocksQuery<Row>(
  columns: (db: Database) => string,
  ending = 'order by placement, first_at',
): BlocksQuery<Row> {
  return preparedForList('integer', (db, placements) => ({
    compile: () =>
      sql<Packed & Row>`select placement, ${sql.raw(columns(db))}
        from blocks where placement in ${placements}
          and first_at >= ${0} and first_at <= ${0} and last_at >= ${0}
        ${sql.raw(ending)}`.compile(db),
  }));
}

/** Rows are read first, so one that is packed meanwhile is seen twice, and dropped here, and never missed. */
export async function step<Row>(
  db: Database,
  devices: readonly Placement[],
  window: TimeRange,
  query: BlocksQuery<Row>,
): Promise<{ packed: (Packed & Row)[]; loose: Block[] }> {
  const numbers = (some: readonly Placement[]) => some.map(({ placement }) => placement);
  const unpacked = devices.filter(({ packed_until }) => packed_until < window.to);
  const rows = await loadRows(db, numbers(unpacked), window);
  const { from, to } = window;
  const packed = await query(db, numbers(devices), dayOf(from).from, to, from);
  const loose = rows.flatMap((block) => {
    const last = packed.findLast((row) => row.placement === block.placement && !row.is_pruned);
    return splitByDay(last ? sliceTime(block, { from: last.last_at + 1, to }) : block);
  });
  return { packed, loose };
}

const withReadings = blocksQuery<Pick<BlocksTable, 'first_at' | 'readings'>>(
  () => 'first_at, last_at, is_pruned, readings',
);
const withOutlines = blocksQuery<Outline>(
  () =>
    `first_at, last_at, is_pruned, stamp, count, faults, ${METRICS.map((metric) => `${metric}_count, ${metric}_min, ${metric}_max`)}`,
);

/** One placement's readings in the range, oldest first. */
export async function* readBlocks(
  db: Database,
  device: Placement,
  range: TimeRange,
): AsyncGenerator<Block> {
  for (const window of inGroups([device], range, STEP_DAYS.readings)[0]?.windows ?? []) {
    const { packed, loose } = await step(db, [device], window, withReadings);
    for (const { readings, first_at, last_at } of packed) {
      if (!readings) continue;
      const block = asBlock(device.placement, unpackColumns(readings));
      yield first_at < range.from || last_at > range.to ? sliceTime(block, range) : block;
    }
    yield* loose;
  }
}

/** The same as one block, for a short range. */
export async function loadBlock(
  db: Database,
  device: Placement,
  range: TimeRange,
): Promise<Block | undefined> {
  let whole: Block | undefined;
  for await (const block of readBlocks(db, device, range)) {
    whole = whole ? mergeBlocks(whole, block) : block;
  }
  return whole;
}

const blocksStartingAt = preparedForList('bigint', (db, starts) =>
  db
    .selectFrom('blocks')
    .select(['stamp', 'readings'])
    .where('first_at', 'in', starts)
    .where('placement', '=', 0),
);

/** Those of one placement's listed blocks that are still as they were, by their stamps. */
export async function loadListed(
  db: Database,
  outlines: readonly Outline[],
): Promise<Map<Outline['stamp'] | undefined, Block>> {
  const placement = outlines[0]?.placement ?? 0;
  const rows = await blocksStartingAt(
    db,
    outlines.map(({ first_at }) => first_at),
    placement,
  );
  return new Map(
    rows.flatMap(({ stamp, readings }) =>
      readings ? [[stamp, asBlock(placement, unpackColumns(readings))]] : [],
    ),
  );
}

/** A few rows are kept with their outline, which spares reading them again. */
export type Outlined = Outline & { block?: Block };

/** Of each block that reaches into the range, and of the rows in it. */
export async function listOutlines(
  db: Database,
  all: readonly Placement[],
  range: TimeRange,
): Promise<Outlined[]> {
  const outlines: Outlined[] = [];
  for (const { devices, windows } of inGroups(all, range, STEP_DAYS.rollups)) {
    for (const window of windows) {
      const { packed, loose } = await step(db, devices, window, withOutlines);
      outlines.push(...packed.filter(({ is_pruned }) => !is_pruned));
      for (const block of loose) {
        const isSmall = block.length <= MAX_USUAL_ROWS;
        outlines.push({ ...outlineOf(block), block: isSmall ? block : undefined });
      }
    }
  }
  return outlines;
}
