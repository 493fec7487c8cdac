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
import { bucketStart } from '../../../domain/time/buckets';
import { MAX_LEAD_MS } from '../../../domain/time/timestamps';
import { inStatements } from '../../platform/db/commit';
import type { Database } from '../../platform/db/tables';
import { MAX_ROWS_A_STATEMENT, upsertInto } from '../../platform/db/upsert';
import type { DeviceRow } from '../../things/houses/device-rows';
import type { WatchedDevice } from '../../things/houses/watches';
import {
  meansFor,
  type ReadingRow,
  type ToMeans,
  toRow,
  valuesOfRow,
  writeRows,
} from '../history/reading-columns';
import { withoutPruned } from '../history/retention';
import {
  type Addition,
  addToRollups,
  addToSensorRollups,
  ROLLUP_WIDTHS_MS,
  type RollupRow,
  rollUp,
  rollUpSensors,
  type SensorRollupRow,
} from '../history/rollups';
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
  additions: Addition[];
  runs: Runs | null;
}

/** The values that a kept reading lacks, or null if there are none. */
function newTo(kept: JudgedValues, sent: JudgedValues): JudgedValues | null {
  const missing = entriesOf(sent).filter(([channel]) => !kept[channel]);
  return missing.length > 0 ? Object.fromEntries(missing) : null;
}

/** Takes them oldest first. The same time again fills in missing sensors and overwrites nothing. */
function judgeReadings(
  sent: readonly TimedValues[],
  kept: ReadonlyMap<number, JudgedReading>,
  runsBefore: Runs | null,
  { offsets, toMeans }: { offsets?: Offsets; toMeans: ToMeans },
): Judgement {
  const readings: JudgedReading[] = [];
  const changed: JudgedReading[] = [];
  const additions: Addition[] = [];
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

    const added = before ? newTo(before, judged.values) : judged.values;
    if (!added) continue;
    if (changed.at(-1)?.at === at) changed.pop();
    changed.push(reading);
    additions.push({ at, added, means: toMeans(values), meansBefore: before && toMeans(before) });
  }
  const asSent = readings.map((reading) => {
    const values = resent.get(reading.at);
    return values ? { ...reading, values } : reading;
  });
  return { readings: asSent, changed, additions, runs };
}

export interface StoredBatch {
  /** Those that can move the device's state, oldest first. */
  readings: JudgedReading[];
  accepted: number;
  duplicates: number;
}

/** Takes one batch a device. The caller holds their houses' locks. */
export interface ReadingStore {
  add(
    device: WatchedDevice,
    batch: readonly ByChannels[],
    now: number,
    offsets?: Offsets,
  ): Promise<StoredBatch>;
  /** Writes what has been waiting for a statement to fill. */
  finish(): Promise<void>;
}

/** Readings that arrive together push their times no further ahead than this. */
const MAX_BURST_LEAD_MS = 10_000;

const isTimed = (sent: ByChannels): sent is TimedValues => sent.at !== null;

/** The times from now on that have a row: of a clock that is fast, or from before ours was set back. */
async function takenTimes(db: Database, device: DeviceRow, now: number): Promise<Set<number>> {
  const ofDevice = db.selectFrom('readings').select('at').where('placement', '=', device.placement);
  const soon = ofDevice.where('at', '>=', now).where('at', '<=', now + MAX_LEAD_MS);
  return new Set((await soon.execute()).map(({ at }) => at));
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
async function runsBefore(db: Database, placement: number, at: number): Promise<Runs | null> {
  const rows = await db
    .selectFrom('readings')
    .selectAll()
    .where('placement', '=', placement)
    .where('at', '>=', at - RUN_MEMORY_MS)
    .where('at', '<', at)
    .orderBy('at')
    .execute();
  return rows.reduce<Runs | null>((runs, row) => runsAfter(runs, row.at, valuesOfRow(row)), null);
}

async function loadKept(db: Database, device: DeviceRow, sent: readonly TimedValues[]) {
  const kept = new Map<number, JudgedReading>();
  const times = sent.map(({ at }) => at).filter((at) => at <= (device.last_reading_at ?? 0));
  for (const some of inStatements(times)) {
    const readings = db
      .selectFrom('readings')
      .selectAll()
      .where('placement', '=', device.placement);
    for (const row of await readings.where('at', 'in', some).execute()) {
      kept.set(row.at, { at: row.at, values: valuesOfRow(row), receivedAt: row.received_at });
    }
  }
  return kept;
}

/**
 * A part is judged and written before the next, so that its many small objects die young, which
 * costs the collector nothing. No roll-up is divided between two.
 */
function inParts(sent: readonly TimedValues[]): TimedValues[][] {
  const [width] = ROLLUP_WIDTHS_MS;
  const parts: TimedValues[][] = [];
  let start = 0;
  let end = 0;
  sent.forEach(({ at }, place) => {
    if (at < end) return;
    end = bucketStart(at, width) + width;
    if (place - start < MAX_ROWS_A_STATEMENT) return;
    parts.push(sent.slice(start, place));
    start = place;
  });
  return [...parts, sent.slice(start)];
}

const writeTallies = upsertInto({
  table: 'placements',
  columns: ['number', 'device', 'house', 'reading_count', 'last_reading_at', 'runs'],
  key: ['number'],
});

export function openReadingStore(db: Database): ReadingStore {
  const rows: ReadingRow[] = [];
  const rollups: RollupRow[] = [];
  const sensorRollups: SensorRollupRow[] = [];
  const tallies: Parameters<typeof writeTallies>[1][number][] = [];

  const add: ReadingStore['add'] = async (device, batch, now, offsets) => {
    const sent = await withoutPruned(db, device, await stampAndSort(db, device, batch, now), now);
    const kept = await loadKept(db, device, sent);
    const newest: Runs | null = JSON.parse(device.runs ?? 'null');
    const firstAt = sent[0]?.at ?? Number.POSITIVE_INFINITY;
    const goesBack = newest !== null && firstAt < newest.at - MAX_LEAD_MS;
    let runs = goesBack ? await runsBefore(db, device.placement, firstAt) : newest;

    const toMeans = meansFor(device.sensors);
    let readings: JudgedReading[] = [];
    let accepted = 0;
    let newRows = 0;
    for (const part of inParts(sent)) {
      const judged = judgeReadings(part, kept, runs, { offsets, toMeans });
      runs = judged.runs;
      readings = thinBacklog(readings.concat(judged.readings), now);
      accepted += judged.additions.length;
      newRows += judged.additions.filter(({ meansBefore }) => !meansBefore).length;
      rollups.push(...rollUp(device.placement, judged.additions));
      sensorRollups.push(...rollUpSensors(device.placement, judged.additions));
      for (const reading of judged.changed)
        rows.push(toRow(device.placement, reading, toMeans, now));
      const full = rows.length - (rows.length % MAX_ROWS_A_STATEMENT);
      if (full > 0) await writeRows(db, rows.splice(0, full));
    }

    const lastAt = Math.max(device.last_reading_at ?? 0, sent.at(-1)?.at ?? 0);
    const isNewest = runs && (!newest || runs.at >= newest.at || isFromTheFuture(newest.at, now));
    tallies.push([
      device.placement,
      device.number,
      device.house,
      device.reading_count + newRows,
      lastAt || null,
      isNewest ? JSON.stringify(runs) : device.runs,
    ]);
    return { readings, accepted, duplicates: batch.length - accepted };
  };

  async function finish(): Promise<void> {
    await writeRows(db, rows);
    await addToRollups(db, rollups);
    await addToSensorRollups(db, sensorRollups);
    await writeTallies(db, tallies);
  }

  return { add, finish };
}
