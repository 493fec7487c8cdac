import { isFromTheFuture } from '../../../domain/alarms/device-condition';
import { thinBacklog } from '../../../domain/alarms/pace';
import type { JudgedReading } from '../../../domain/alarms/watch';
import {
  type JudgedValues,
  judgeReading,
  type Offsets,
  type RawValues,
  type Runs,
  runsAfter,
} from '../../../domain/metrics/faults';
import { METRICS } from '../../../domain/metrics/metrics';
import { RUN_MEMORY_MS } from '../../../domain/metrics/stuck';
import { bucketStart } from '../../../domain/time/buckets';
import { MAX_LEAD_MS } from '../../../domain/time/timestamps';
import { inStatements } from '../../platform/db/commit';
import type { Database } from '../../platform/db/tables';
import { MAX_ROWS_A_STATEMENT } from '../../platform/db/upsert';
import type { DeviceRow } from '../../things/devices/devices';
import type { ReadingTally } from '../../things/devices/watches';
import { fromColumns, type ReadingRow, toRow, writeRows } from '../history/reading-columns';
import { withoutPruned } from '../history/retention';
import {
  type Addition,
  addToRollups,
  ROLLUP_WIDTHS_MS,
  type RollupRow,
  rollUp,
} from '../history/rollups';
import type { SentValues } from './formats/decoded';

interface TimedValues {
  at: number;
  raw: RawValues;
}

interface Judgement {
  /** One for each time, with the values that are kept: for a duplicate, those that came first. */
  readings: JudgedReading[];
  /** Those of them that are not yet stored as they are. */
  changed: JudgedReading[];
  additions: Addition[];
  runs: Runs | null;
}

/** The values that a kept reading lacks, or null if there are none. */
function newTo(kept: JudgedValues, sent: JudgedValues): JudgedValues | null {
  const metrics = METRICS.filter((metric) => sent[metric] && !kept[metric]);
  return metrics.length > 0
    ? Object.fromEntries(metrics.map((metric) => [metric, sent[metric]]))
    : null;
}

/** Takes them oldest first. The same time again fills in missing metrics and overwrites nothing. */
function judgeReadings(
  sent: readonly TimedValues[],
  kept: ReadonlyMap<number, JudgedReading>,
  runsBefore: Runs | null,
  offsets?: Offsets,
): Judgement {
  const readings: JudgedReading[] = [];
  const changed: JudgedReading[] = [];
  const additions: Addition[] = [];
  let runs = runsBefore;
  for (const { at, raw } of sent) {
    const previous = readings.at(-1)?.at === at ? readings.pop() : undefined;
    const { values: before, receivedAt } = previous ?? kept.get(at) ?? {};
    const judged = judgeReading(at, raw, runs, offsets);
    const values = before ? { ...judged.values, ...before } : judged.values;
    const reading = { at, values, receivedAt };
    runs = before ? runsAfter(runs, at, values) : judged.runs;
    readings.push(reading);

    const added = before ? newTo(before, judged.values) : judged.values;
    if (!added) continue;
    if (changed.at(-1)?.at === at) changed.pop();
    changed.push(reading);
    additions.push({ at, added, isNewRow: before === undefined });
  }
  return { readings, changed, additions, runs };
}

export interface StoredBatch {
  /** Those that can move the device's state, oldest first. */
  readings: JudgedReading[];
  accepted: number;
  duplicates: number;
  tally: ReadingTally;
}

/** Takes one batch a device. The caller holds the devices' locks, and saves their tallies. */
export interface ReadingStore {
  add(
    device: DeviceRow,
    batch: readonly SentValues[],
    now: number,
    offsets?: Offsets,
  ): Promise<StoredBatch>;
  /** Writes what has been waiting for a statement to fill. */
  finish(): Promise<void>;
}

/** Readings that arrive together push their times no further ahead than this. */
const MAX_BURST_LEAD_MS = 10_000;

const isTimed = (sent: SentValues): sent is TimedValues => sent.at !== null;

/** The times from now on that have a row: of a clock that is fast, or from before ours was set back. */
async function takenTimes(db: Database, device: DeviceRow, now: number): Promise<Set<number>> {
  const ofDevice = db.selectFrom('readings').select('at').where('device', '=', device.number);
  const soon = ofDevice.where('at', '>=', now).where('at', '<=', now + MAX_LEAD_MS);
  return new Set((await soon.execute()).map(({ at }) => at));
}

/** A reading with no time gets a millisecond of its own, so that none passes for a duplicate. */
async function stampAndSort(
  db: Database,
  device: DeviceRow,
  sent: readonly SentValues[],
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
async function runsBefore(db: Database, device: number, at: number): Promise<Runs | null> {
  const rows = await db
    .selectFrom('readings')
    .selectAll()
    .where('device', '=', device)
    .where('at', '>=', at - RUN_MEMORY_MS)
    .where('at', '<', at)
    .orderBy('at')
    .execute();
  return rows.reduce<Runs | null>((runs, row) => runsAfter(runs, row.at, fromColumns(row)), null);
}

async function loadKept(db: Database, device: DeviceRow, sent: readonly TimedValues[]) {
  const kept = new Map<number, JudgedReading>();
  const times = sent.map(({ at }) => at).filter((at) => at <= (device.last_reading_at ?? 0));
  for (const some of inStatements(times)) {
    const readings = db.selectFrom('readings').selectAll().where('device', '=', device.number);
    for (const row of await readings.where('at', 'in', some).execute()) {
      kept.set(row.at, { at: row.at, values: fromColumns(row), receivedAt: row.received_at });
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

export function openReadingStore(db: Database): ReadingStore {
  const rows: ReadingRow[] = [];
  const rollups: RollupRow[] = [];

  const add: ReadingStore['add'] = async (device, batch, now, offsets) => {
    const sent = await withoutPruned(db, device, await stampAndSort(db, device, batch, now), now);
    const kept = await loadKept(db, device, sent);
    const newest: Runs | null = JSON.parse(device.runs ?? 'null');
    const firstAt = sent[0]?.at ?? Number.POSITIVE_INFINITY;
    const goesBack = newest !== null && firstAt < newest.at - MAX_LEAD_MS;
    let runs = goesBack ? await runsBefore(db, device.number, firstAt) : newest;

    let readings: JudgedReading[] = [];
    let accepted = 0;
    let newRows = 0;
    for (const part of inParts(sent)) {
      const judged = judgeReadings(part, kept, runs, offsets);
      runs = judged.runs;
      readings = thinBacklog(readings.concat(judged.readings), now);
      accepted += judged.additions.length;
      newRows += judged.additions.filter(({ isNewRow }) => isNewRow).length;
      rollups.push(...rollUp(device.number, judged.additions));
      for (const reading of judged.changed) rows.push(toRow(device.number, reading, now));
      const full = rows.length - (rows.length % MAX_ROWS_A_STATEMENT);
      if (full > 0) await writeRows(db, rows.splice(0, full));
    }

    const lastAt = Math.max(device.last_reading_at ?? 0, sent.at(-1)?.at ?? 0);
    const isNewest = runs && (!newest || runs.at >= newest.at || isFromTheFuture(newest.at, now));
    const tally = {
      reading_count: device.reading_count + newRows,
      last_reading_at: lastAt || null,
      runs: isNewest ? JSON.stringify(runs) : device.runs,
    };
    return { readings, accepted, duplicates: batch.length - accepted, tally };
  };

  async function finish(): Promise<void> {
    await writeRows(db, rows);
    await addToRollups(db, rollups);
  }

  return { add, finish };
}
