import { takeCall } from '../../domain/alarms/watch';
import type { Receipt } from '../../domain/api/ingest';
import { lockWatch, saveWatch, type Watch } from '../alarms/watches';
import { unknownDeviceKey } from '../auth/identify';
import { handOverCommands } from '../commands/commands';
import type { Commit } from '../db/commit';
import { currentKeyHash, type DeviceRow } from '../devices/devices';
import { type Batch, batchWithout, isChatter, type Message } from './decode';
import { noteMessage } from './heard-messages';
import { problemMessage } from './problems';
import { type Stored, storeReadings } from './store-readings';

/** A decoded message on its way to one device. */
export interface Delivery {
  device: number;
  message: Message;
  batch: Batch;
  /** The sender reads the receipt, so commands may be handed over in it. */
  takesCommands?: boolean;
  /** A broker's replay. It is stored, but it is no sign of life. */
  isRetained?: boolean;
  /** What a long-lived connection signed in with, which may have been replaced since. */
  keyHash?: string;
}

export function receiptFor({ rejected }: Batch, stored?: Stored): Receipt {
  return {
    accepted: stored?.accepted ?? 0,
    duplicates: stored?.duplicates ?? 0,
    rejected: rejected.map(({ index, problem }) => ({ index, message: problemMessage(problem) })),
    commands: [],
  };
}

/** One webhook serves many devices, so one that was given a device's key may bring another's. */
function ownPart({ batch, isRetained }: Delivery, { eui }: DeviceRow): Batch {
  if (isRetained && batch.problem) return batchWithout({ code: 'retained' });
  if (!eui || !batch.eui || eui === batch.eui || isChatter(batch)) return batch;
  const problem = { code: 'other_eui', detail: batch.eui } as const;
  return { ...batchWithout(problem, batch.format), rejected: [{ index: 0, problem }] };
}

async function saveTally({ db }: Commit, { device }: Watch, { tally }: Stored): Promise<void> {
  await db.updateTable('device_states').set(tally).where('device', '=', device.number).execute();
}

/** The one way in for live readings: the rows, their roll-ups and the alarms, in one commit. */
export async function ingestLive(
  commit: Commit,
  delivery: Delivery,
  now: number,
): Promise<Receipt> {
  const { message, keyHash, isRetained, takesCommands } = delivery;
  const watch = await lockWatch(commit, delivery.device);
  const { device, state, rules } = watch;
  if (keyHash && keyHash !== currentKeyHash(device)) throw unknownDeviceKey();

  const batch = ownPart(delivery, device);
  const offsets = device.offsets ? JSON.parse(device.offsets) : undefined;
  const stored = await storeReadings(commit.db, device, batch.readings, now, offsets);
  const { readings, accepted, tally } = stored;
  if (isRetained) {
    await saveTally(commit, watch, stored);
  } else if (!isChatter(batch)) {
    // Even a call with nothing usable ends the device's waiting.
    const call = { readings, clockOffsetMs: batch.clockOffsetMs };
    await saveWatch(commit, watch, takeCall(state, rules, call, now), now, tally);
  }
  await noteMessage(commit, watch, { message, batch, accepted, newest: readings.at(-1) }, now);

  const receipt = receiptFor(batch, stored);
  // A call with nothing usable is answered with an error, which carries no commands.
  if (takesCommands && !batch.problem)
    receipt.commands = await handOverCommands(commit, device, now);
  return receipt;
}

/** Stores readings as they are and nothing more: alarms and the connection are left as they were. */
export async function ingestHistory(
  commit: Commit,
  device: number,
  batch: Batch,
  now: number,
): Promise<Receipt> {
  const watch = await lockWatch(commit, device);
  const stored = await storeReadings(commit.db, watch.device, batch.readings, now);
  await saveTally(commit, watch, stored);
  return receiptFor(batch, stored);
}
