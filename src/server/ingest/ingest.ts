import { takeCall } from '../../domain/alarms/watch';
import type { Receipt } from '../../domain/api/ingest';
import { lockWatch, saveWatch } from '../alarms/watches';
import { handOverCommands } from '../commands/commands';
import type { Commit } from '../db/commit';
import type { Batch } from './decode';
import { type Stored, storeReadings } from './store-readings';

/** A call that held nothing readable. It still ends the device's waiting. */
export const EMPTY_BATCH: Batch = { readings: [], rejected: [], clockOffsetMs: 0 };

function receiptFor({ accepted, duplicates }: Stored, { rejected }: Batch): Receipt {
  return { accepted, duplicates, rejected, commands: [] };
}

/** The one way in for live readings: the rows, their roll-ups and the alarms, in one commit. */
export async function ingestLive(
  commit: Commit,
  device: number,
  batch: Batch,
  now: number,
): Promise<Receipt> {
  const watch = await lockWatch(commit, device);
  const stored = await storeReadings(commit.db, watch.device, batch.readings, now);
  const call = { readings: stored.readings, clockOffsetMs: batch.clockOffsetMs };
  await saveWatch(commit, watch, takeCall(watch.state, watch.rules, call, now), now, stored.tally);
  // A call with nothing usable is answered with an error, which carries no commands.
  const isUsable = batch.readings.length > 0;
  const commands = isUsable ? await handOverCommands(commit, watch.device, now) : [];
  return { ...receiptFor(stored, batch), commands };
}

/** Stores readings and nothing more: alarms and the connection are left as they were. */
export async function ingestHistory(
  commit: Commit,
  device: number,
  batch: Batch,
  now: number,
): Promise<Receipt> {
  const watch = await lockWatch(commit, device);
  const stored = await storeReadings(commit.db, watch.device, batch.readings, now);
  await commit.db
    .updateTable('device_states')
    .set(stored.tally)
    .where('device', '=', device)
    .execute();
  return receiptFor(stored, batch);
}
