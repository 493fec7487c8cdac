import { thinBacklog } from '../../domain/alarms/pace';
import type { JudgedReading } from '../../domain/alarms/watch';
import { bucketStart } from '../../domain/buckets';
import type { Offsets } from '../../domain/calibration';
import {
  extendRun,
  goodRaw,
  JUDGEMENT_MEMORY_MS,
  type JudgedValues,
  type TemperatureRun,
} from '../../domain/faults';
import { LONGEST_LEAD_MS } from '../../domain/timestamps';
import type { ReadingTally } from '../alarms/watches';
import { inStatements } from '../db/commit';
import type { Database } from '../db/tables';
import { MOST_ROWS_A_STATEMENT } from '../db/upsert';
import type { DeviceRow } from '../devices/devices';
import { withoutPruned } from '../readings/pruned';
import { fromColumns, type ReadingRow, toRow, writeRows } from '../readings/reading-columns';
import { addToRollups, ROLLUP_WIDTHS_MS, type RollupRow, rollUp } from '../readings/rollups';
import type { SentValues } from './formats/decoded';
import { judgeReadings, type TimedValues } from './judge-readings';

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

const isTimed = (sent: SentValues): sent is TimedValues => sent.at !== null;

/** Readings that arrive in one millisecond get one each, so that none passes for a duplicate. */
function stampAndSort(sent: readonly SentValues[], device: DeviceRow, now: number): TimedValues[] {
  const last = device.last_reading_at ?? 0;
  let next = last >= now && last - now <= LONGEST_LEAD_MS ? last + 1 : now;
  const timed = sent.map((each) => (isTimed(each) ? each : { at: next++, raw: each.raw }));
  return timed.sort((a, b) => a.at - b.at);
}

/** The temperatures before `at`, for a batch that goes back into stored history. */
async function runBefore(db: Database, device: number, at: number): Promise<TemperatureRun | null> {
  const rows = await db
    .selectFrom('readings')
    .selectAll()
    .where('device', '=', device)
    .where('at', '>=', at - JUDGEMENT_MEMORY_MS)
    .where('at', '<', at)
    .orderBy('at')
    .execute();
  let run: TemperatureRun | null = null;
  for (const row of rows) {
    const sent = goodRaw(fromColumns(row).temperature);
    if (sent !== null) run = extendRun(run, row.at, sent);
  }
  return run;
}

async function loadKept(db: Database, device: DeviceRow, sent: readonly TimedValues[]) {
  const kept = new Map<number, JudgedValues>();
  const times = sent.map(({ at }) => at).filter((at) => at <= (device.last_reading_at ?? 0));
  for (const some of inStatements(times)) {
    const readings = db.selectFrom('readings').selectAll().where('device', '=', device.number);
    for (const row of await readings.where('at', 'in', some).execute()) {
      kept.set(row.at, fromColumns(row));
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
    if (place - start < MOST_ROWS_A_STATEMENT) return;
    parts.push(sent.slice(start, place));
    start = place;
  });
  return [...parts, sent.slice(start)];
}

export function openReadingStore(db: Database): ReadingStore {
  const rows: ReadingRow[] = [];
  const rollups: RollupRow[] = [];

  const add: ReadingStore['add'] = async (device, batch, now, offsets) => {
    const sent = await withoutPruned(db, device, stampAndSort(batch, device, now));
    const kept = await loadKept(db, device, sent);
    const newestRun: TemperatureRun | null = JSON.parse(device.temperature_run ?? 'null');
    const firstAt = sent[0]?.at ?? Number.POSITIVE_INFINITY;
    const goesBack = newestRun !== null && firstAt <= newestRun.at;
    let run = goesBack ? await runBefore(db, device.number, firstAt) : newestRun;

    let readings: JudgedReading[] = [];
    let accepted = 0;
    let newRows = 0;
    for (const part of inParts(sent)) {
      const judged = judgeReadings(part, kept, run, offsets);
      run = judged.run;
      readings = thinBacklog(readings.concat(judged.readings), now);
      accepted += judged.additions.length;
      newRows += judged.additions.filter(({ isNewRow }) => isNewRow).length;
      rollups.push(...rollUp(device.number, judged.additions));
      for (const reading of judged.changed) rows.push(toRow(device.number, reading, now));
      const full = rows.length - (rows.length % MOST_ROWS_A_STATEMENT);
      if (full > 0) await writeRows(db, rows.splice(0, full));
    }

    const lastAt = Math.max(device.last_reading_at ?? 0, sent.at(-1)?.at ?? 0);
    const isNewestRun = run !== null && run.at > (newestRun?.at ?? 0);
    const tally = {
      reading_count: device.reading_count + newRows,
      last_reading_at: lastAt || null,
      temperature_run: isNewestRun ? JSON.stringify(run) : device.temperature_run,
    };
    return { readings, accepted, duplicates: batch.length - accepted, tally };
  };

  async function finish(): Promise<void> {
    await writeRows(db, rows);
    await addToRollups(db, rollups);
  }

  return { add, finish };
}
