import type { JudgedReading } from '../../domain/alarms/watch';
import type { Offsets } from '../../domain/calibration';
import {
  extendRun,
  goodRaw,
  JUDGEMENT_MEMORY_MS,
  type JudgedValues,
  judgeReading,
  type TemperatureRun,
} from '../../domain/faults';
import { METRICS } from '../../domain/metrics';
import { LONGEST_LEAD_MS } from '../../domain/timestamps';
import type { ReadingTally } from '../alarms/watches';
import { inStatements } from '../db/commit';
import { upsertInto } from '../db/prepared';
import type { Database, ReadingsTable, RollupsTable } from '../db/tables';
import type { DeviceRow } from '../devices/devices';
import { withoutPruned } from '../readings/pruned';
import { fromColumns, toColumns } from '../readings/reading-columns';
import { type Addition, addToRollups, rollUp } from '../readings/rollups';
import type { SentValues } from './formats/decoded';

/** What a batch changes. */
export interface JudgedBatch {
  rows: ReadingsTable[];
  rollups: RollupsTable[];
  /** Oldest first, with the values that are kept: for a duplicate, those that came first. */
  readings: JudgedReading[];
  accepted: number;
  duplicates: number;
  tally: ReadingTally;
}

type TimedValues = SentValues & { at: number };

/** Readings that arrive in one millisecond get one each, so that none passes for a duplicate. */
function stampAndSort(sent: readonly SentValues[], device: DeviceRow, now: number): TimedValues[] {
  const last = device.last_reading_at ?? 0;
  let next = last >= now && last - now <= LONGEST_LEAD_MS ? last + 1 : now;
  return sent.map(({ at, raw }) => ({ at: at ?? next++, raw })).sort((a, b) => a.at - b.at);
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

/** The values that a kept reading lacks, or null if there are none. */
function newTo(kept: JudgedValues, sent: JudgedValues): JudgedValues | null {
  const metrics = METRICS.filter((metric) => sent[metric] && !kept[metric]);
  return metrics.length > 0
    ? Object.fromEntries(metrics.map((metric) => [metric, sent[metric]]))
    : null;
}

const writeRows = upsertInto({
  table: 'readings',
  key: ['device', 'at'],
  values: ['received_at', ...METRICS, 'faults', 'uncalibrated'],
  merged: (column) => `${column === 'received_at' ? 'readings' : 'excluded'}.${column}`,
});

/** Takes the batches of different devices. The caller holds their locks and saves their tallies. */
export async function storeReadings(db: Database, batches: readonly JudgedBatch[]): Promise<void> {
  const rows: ReadingsTable[] = [];
  const rollups: RollupsTable[] = [];
  for (const batch of batches) {
    rows.push(...batch.rows);
    rollups.push(...batch.rollups);
  }
  await writeRows(db, rows);
  await addToRollups(db, rollups);
}

/** The same time again fills in the metrics that were missing and overwrites nothing. */
export async function judgeBatch(
  db: Database,
  device: DeviceRow,
  batch: readonly SentValues[],
  now: number,
  offsets?: Offsets,
): Promise<JudgedBatch> {
  const sent = await withoutPruned(db, device, stampAndSort(batch, device, now));
  const kept = await loadKept(db, device, sent);
  const newestRun: TemperatureRun | null = JSON.parse(device.temperature_run ?? 'null');
  const firstAt = sent[0]?.at ?? Number.POSITIVE_INFINITY;
  const goesBack = newestRun !== null && firstAt <= newestRun.at;
  let run = goesBack ? await runBefore(db, device.number, firstAt) : newestRun;

  const readings: JudgedReading[] = [];
  const rows: ReadingsTable[] = [];
  const additions: Addition[] = [];
  for (const { at, raw } of sent) {
    const previous = readings.at(-1)?.at === at ? readings.pop() : undefined;
    const before = previous?.values ?? kept.get(at);
    const judged = judgeReading(at, raw, run, offsets);
    const values = before ? { ...judged.values, ...before } : judged.values;
    const keptTemperature = goodRaw(before?.temperature);
    if (!before?.temperature) run = judged.run;
    else if (keptTemperature !== null) run = extendRun(run, at, keptTemperature);
    readings.push({ at, values });

    const added = before ? newTo(before, judged.values) : judged.values;
    if (!added) continue;
    if (rows.at(-1)?.at === at) rows.pop();
    rows.push({ device: device.number, at, received_at: now, ...toColumns(values) });
    additions.push({ at, added, isNewRow: before === undefined });
  }

  const lastAt = Math.max(device.last_reading_at ?? 0, sent.at(-1)?.at ?? 0);
  const isNewestRun = run !== null && run.at > (newestRun?.at ?? 0);
  return {
    rows,
    rollups: rollUp(device.number, additions),
    readings,
    accepted: additions.length,
    duplicates: batch.length - additions.length,
    tally: {
      reading_count: device.reading_count + additions.filter(({ isNewRow }) => isNewRow).length,
      last_reading_at: lastAt || null,
      temperature_run: isNewestRun ? JSON.stringify(run) : device.temperature_run,
    },
  };
}
