import { isFromTheFuture } from '../../../domain/alarms/device-condition';
import { thinBacklog } from '../../../domain/alarms/pace';
import type { JudgedReading } from '../../../domain/alarms/take-reading';
import {
  type JudgedValues,
  judgeReading,
  type Offsets,
  type Runs,
  runsAfter,
  type SentByChannel,
} from '../../../domain/metrics/faults';
import { entriesOf } from '../../../domain/metrics/sensors';
import { RUN_MEMORY_MS } from '../../../domain/metrics/stuck';
import { ALL_TIME, MAX_LEAD_MS } from '../../../domain/time/timestamps';
import type { Database } from '../../platform/db/tables';
import { upsertInto } from '../../platform/db/upsert';
import type { DeviceRow } from '../../things/houses/device-rows';
import type { WatchedDevice } from '../../things/houses/watches';
import { withoutPruned } from '../history/retention';
import {
  dayOf,
  mergeBlocks,
  rowFrom,
  rowReader,
  type StoredReading,
  toBlock,
} from '../history/storage/block';
import { meansFor } from '../history/storage/means';
import { addToBlocks, takeRows } from '../history/storage/pack';
import { loadBlock, readBlocks } from '../history/storage/read';
import { type ReadingRow, toRow, writeRows } from '../history/storage/rows';
import type { ByChannels } from './adopt-sensors';

interface TimedValues {
  at: number;
  raw: SentByChannel;
}

interface Judgement {
  /** One for each time, with the values that this call gave first. */
  readings: JudgedReading[];
  /** Those of them that are not yet stored as they are. */
  changed: JudgedReading[];
  accepted: number;
  runs: Runs | null;
}

/** Takes them oldest first. The same time again fills in missing sensors and overwrites nothing. */
function judgeReadings(
  sent: readonly TimedValues[],
  kept: ReadonlyMap<number, JudgedReading>,
  runsBefore: Runs | null,
  offsets?: Offsets,
): Judgement {
  const readings: JudgedReading[] = [];
  const changed: JudgedReading[] = [];
  let accepted = 0;
  // Once a clock is set back, a stored row of the same time is other air, and must not pass for now.
  const resent = new Map<number, JudgedValues>();
  let runs = runsBefore;
  for (const { at, raw } of sent) {
    const previous = readings.at(-1)?.at === at ? readings.pop() : undefined;
    const { values: before, receivedAt } = previous ?? kept.get(at) ?? {};
    const judged = judgeReading(at, raw, runs, offsets);
    const values = before ? { ...judged.values, ...before } : judged.values;
    const reading = { at, values, receivedAt };
    runs = before ? runsAfter(runs, at, values) : judged.runs;
    readings.push(reading);
    if (kept.has(at)) resent.set(at, { ...judged.values, ...resent.get(at) });

    if (before && entriesOf(judged.values).every(([channel]) => before[channel])) continue;
    if (changed.at(-1)?.at === at) changed.pop();
    changed.push(reading);
    accepted += 1;
  }
  const asSent = readings.map((reading) => {
    const values = resent.get(reading.at);
    return values ? { ...reading, values } : reading;
  });
  return { readings: asSent, changed, accepted, runs };
}

/** A batch beside what was stored at its times. */
export interface Comparison {
  sent: readonly JudgedReading[];
  kept: ReadonlyMap<number, JudgedReading>;
  changed: readonly JudgedReading[];
}

export interface StoredBatch extends Comparison {
  /** Those that can move the device's state, oldest first. */
  readings: JudgedReading[];
  accepted: number;
  duplicates: number;
  /** It has changed what lay before its device's newest reading, or that one. */
  isLate?: boolean;
}

/** Takes one batch a device. The caller holds their houses' locks. */
export interface ReadingStore {
  add(
    device: WatchedDevice,
    batch: readonly ByChannels[],
    now: number,
    offsets?: Offsets,
  ): Promise<StoredBatch>;
  /** Writes the rows of all the devices together. */
  finish(): Promise<void>;
}

/** Readings that arrive together push their times no further ahead than this. */
const MAX_BURST_LEAD_MS = 10_000;

const isTimed = (sent: ByChannels): sent is TimedValues => sent.at !== null;

/** The times from now on that have a row: of a clock that is fast, or from before ours was set back. */
async function takenTimes(db: Database, device: DeviceRow, now: number): Promise<Set<number>> {
  return new Set((await loadBlock(db, device, { from: now, to: now + MAX_LEAD_MS }))?.times);
}

/** A reading with no time gets a millisecond of its own, so that none passes for a duplicate. */
async function stampAndSort(
  db: Database,
  device: DeviceRow,
  sent: readonly ByChannels[],
  now: number,
): Promise<TimedValues[]> {
  const leadMs = (device.last_reading_at ?? 0) - now;
  const isFarAhead = leadMs > MAX_BURST_LEAD_MS && !sent.every(isTimed);
  const taken = isFarAhead ? await takenTimes(db, device, now) : undefined;
  let next = taken ? now : now + Math.max(leadMs + 1, 0);
  const timed = sent.map((each) => {
    if (isTimed(each)) return each;
    while (taken?.has(next)) next += 1;
    return { at: next++, raw: each.raw };
  });
  return timed.sort((a, b) => a.at - b.at);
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
async function loadKept(db: Database, device: DeviceRow, sent: readonly TimedValues[]) {
  const kept = new Map<number, JudgedReading>();
  const days = new Map<number, number[]>();
  for (const { at } of sent) {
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

/** Writes what belongs in blocks, and gives the rest. The device's tallies follow. */
async function pack(
  db: Database,
  device: DeviceRow,
  readings: readonly StoredReading[],
): Promise<StoredReading[]> {
  const { placement, packed_until, loose_rows } = device;
  const later = readings.filter(({ at }) => at > packed_until);
  if (later.length < MIN_READINGS_PACKED || loose_rows > MAX_ROWS_PACKED_WITH_THEM) {
    const late = readings.slice(0, readings.length - later.length);
    if (late.length > 0) await addToBlocks(db, toBlock(placement, late));
    return later;
  }
  const [rows, added] = [await takeRows(db, placement, ALL_TIME.to), toBlock(placement, readings)];
  const block = rows ? mergeBlocks(rows, added) : added;
  await addToBlocks(db, block);
  Object.assign(device, { packed_until: block.times.at(-1), loose_rows: 0 });
  return [];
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
});

export function openReadingStore(db: Database): ReadingStore {
  const rows: ReadingRow[] = [];
  const devices: DeviceRow[] = [];

  const add: ReadingStore['add'] = async (device, batch, now, offsets) => {
    const sent = await withoutPruned(db, device, await stampAndSort(db, device, batch, now), now);
    const [first, last] = [sent[0], sent.at(-1)];
    if (!first || !last) {
      const duplicates = batch.length;
      return { readings: [], accepted: 0, duplicates, sent: [], kept: new Map(), changed: [] };
    }
    const kept = await loadKept(db, device, sent);
    const newest: Runs | null = JSON.parse(device.runs ?? 'null');
    const goesBack = newest !== null && first.at < newest.at - MAX_LEAD_MS;
    const before = goesBack ? await runsBefore(db, device, first.at) : newest;
    const { readings, changed, accepted, runs } = judgeReadings(sent, kept, before, offsets);

    const toMeans = meansFor(device.sensors);
    const stored = changed.map(({ at, values, receivedAt = now }) => ({
      at,
      receivedAt,
      values,
      means: toMeans(values),
    }));
    for (const reading of await pack(db, device, stored)) {
      rows.push(toRow(device.placement, reading));
      if (!kept.has(reading.at)) device.loose_rows += 1;
    }
    const isLate = stored[0] !== undefined && stored[0].at <= (device.last_reading_at ?? 0);
    device.reading_count += changed.filter(({ at }) => !kept.has(at)).length;
    device.first_reading_at = Math.min(device.first_reading_at ?? first.at, first.at);
    device.last_reading_at = Math.max(device.last_reading_at ?? 0, last.at);
    const isNewest = runs && (!newest || runs.at >= newest.at || isFromTheFuture(newest.at, now));
    if (isNewest) device.runs = JSON.stringify(runs);
    devices.push(device);
    const [thinned, duplicates] = [thinBacklog(readings, now), batch.length - accepted];
    return { readings: thinned, accepted, duplicates, sent: readings, kept, changed, isLate };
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
