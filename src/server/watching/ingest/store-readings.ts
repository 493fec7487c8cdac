import { isFromTheFuture } from '../../../domain/alarms/device-condition';
import type { JudgedReading } from '../../../domain/alarms/take-reading';
import { type Offsets, type Runs, runsAfter } from '../../../domain/metrics/faults';
import { RUN_MEMORY_MS } from '../../../domain/metrics/stuck';
import { ALL_TIME, MAX_LEAD_MS } from '../../../domain/time/timestamps';
import type { Database } from '../../platform/db/tables';
import { upsertInto } from '../../platform/db/upsert';
import type { DeviceRow } from '../../things/houses/device-rows';
import type { WatchedDevice } from '../../things/houses/watches';
import {
  type Block,
  dayOf,
  mergeBlocks,
  rowFrom,
  rowReader,
  toBlock,
} from '../history/storage/block';
import { addToBlocks, takeRows } from '../history/storage/pack';
import { loadBlock, readBlocks } from '../history/storage/read';
import { type ReadingRow, toRow, writeRows } from '../history/storage/rows';
import { type Judgement, judgeByColumn, judgeByReading } from './judge-batch';
import { type ByChannels, inOrder, isRising } from './sent-times';

/** A batch beside what was stored at its times. */
export interface Comparison extends Pick<Judgement, 'resent' | 'changed'> {
  kept: ReadonlyMap<number, JudgedReading>;
}

export interface StoredBatch extends Comparison, Pick<Judgement, 'readings' | 'accepted'> {
  duplicates: number;
  /** It has changed what lay before its device's newest reading, or that one. */
  isLate: boolean;
}

/** Takes one batch a device. The caller holds their houses' locks. */
export interface ReadingStore {
  add(
    device: WatchedDevice,
    batch: ByChannels,
    now: number,
    offsets?: Offsets,
  ): Promise<StoredBatch>;
  /** Writes the rows of all the devices together. */
  finish(): Promise<void>;
}

/** What came before `at`, for a batch that goes back into stored history. */
export async function runsBefore(
  db: Database,
  device: DeviceRow,
  at: number,
): Promise<Runs | null> {
  let runs: Runs | null = null;
  for await (const block of readBlocks(db, device, { from: at - RUN_MEMORY_MS, to: at - 1 })) {
    const read = rowReader(block);
    for (const [row, time] of block.times.entries()) runs = runsAfter(runs, time, read(row).values);
  }
  return runs;
}

/** The stored readings of the same times. */
async function loadKept(db: Database, device: DeviceRow, sent: readonly number[]) {
  const kept = new Map<number, JudgedReading>();
  const days = new Map<number, number[]>();
  for (const at of sent) {
    if (at > (device.last_reading_at ?? 0)) break;
    if (!days.get(dayOf(at).from)?.push(at)) days.set(dayOf(at).from, [at]);
  }
  for (const times of days.values()) {
    const block = await loadBlock(db, device, { from: times[0] ?? 0, to: times.at(-1) ?? 0 });
    if (!block) continue;
    const read = rowReader(block);
    for (const at of times) {
      const row = rowFrom(block.times, at);
      if (block.times[row] === at) kept.set(at, read(row));
    }
  }
  return kept;
}

/** So many at once are packed sooner than they would be written as rows. */
const MIN_READINGS_PACKED = 300;
const MAX_ROWS_PACKED_WITH_THEM = 3000;

function isPackedAtOnce({ loose_rows }: DeviceRow, times: readonly number[]): boolean {
  return times.length >= MIN_READINGS_PACKED && loose_rows <= MAX_ROWS_PACKED_WITH_THEM;
}

/** No row may lie before a block, so one that reaches past the others takes the rows with it. */
async function pack(db: Database, device: DeviceRow, added: Block): Promise<void> {
  if ((added.times.at(-1) as number) <= device.packed_until) return addToBlocks(db, added);
  const rows = await takeRows(db, device.placement, ALL_TIME.to);
  const block = rows ? mergeBlocks(rows, added) : added;
  await addToBlocks(db, block);
  Object.assign(device, { packed_until: block.times.at(-1), loose_rows: 0 });
}

const TALLIES = [
  'reading_count',
  'first_reading_at',
  'last_reading_at',
  'packed_until',
  'loose_rows',
  'runs',
] as const;

const writeTallies = upsertInto({
  table: 'placements',
  columns: ['number', 'device', 'house', ...TALLIES],
  key: ['number'],
  fixed: ['device', 'house'],
});

export function openReadingStore(db: Database): ReadingStore {
  const rows: ReadingRow[] = [];
  const devices: DeviceRow[] = [];

  async function write(device: DeviceRow, { changed, kept }: Comparison): Promise<void> {
    if (isPackedAtOnce(device, changed.times)) return pack(db, device, changed.block());
    const readings = changed.readings();
    const late = readings.filter(({ at }) => at <= device.packed_until);
    if (late.length > 0) await pack(db, device, toBlock(device.placement, late));
    for (const reading of readings.slice(late.length)) {
      rows.push(toRow(device.placement, reading));
      if (!kept.has(reading.at)) device.loose_rows += 1;
    }
  }

  const add: ReadingStore['add'] = async (device, batch, now, offsets) => {
    const sent = await inOrder(db, device, batch, now);
    const { times } = sent;
    const [first, last] = [times[0], times.at(-1)];
    const kept = await loadKept(db, device, times);
    const newest: Runs | null = JSON.parse(device.runs ?? 'null');
    const goesBack = first !== undefined && newest !== null && first < newest.at - MAX_LEAD_MS;
    const before = goesBack ? await runsBefore(db, device, first) : newest;
    const isAllNew = isPackedAtOnce(device, times) && kept.size === 0 && isRising(times);
    const judge = isAllNew ? judgeByColumn : judgeByReading;
    const { readings, resent, changed, accepted, runs } = judge({
      device,
      sent,
      kept,
      before,
      offsets,
      now,
    });
    const isLate = (changed.times[0] ?? Number.POSITIVE_INFINITY) <= (device.last_reading_at ?? 0);
    const duplicates = batch.times.length - accepted;
    const stored = { readings, resent, changed, kept, accepted, duplicates, isLate };
    if (first === undefined || last === undefined) return stored;

    await write(device, stored);
    device.reading_count += changed.times.filter((at) => !kept.has(at)).length;
    device.first_reading_at = Math.min(device.first_reading_at ?? first, first);
    device.last_reading_at = Math.max(device.last_reading_at ?? 0, last);
    const isNewest = runs && (!newest || runs.at >= newest.at || isFromTheFuture(newest.at, now));
    if (isNewest) device.runs = JSON.stringify(runs);
    devices.push(device);
    return stored;
  };

  async function finish(): Promise<void> {
    await writeRows(db, rows);
    await writeTallies(
      db,
      devices.map((each) => [
        each.placement,
        each.number,
        each.house,
        each.reading_count,
        each.first_reading_at,
        each.last_reading_at,
        each.packed_until,
        each.loose_rows,
        each.runs,
      ]),
    );
  }

  return { add, finish };
}
