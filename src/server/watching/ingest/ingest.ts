import { takeCall } from '../../../domain/alarms/watch';
import type { Receipt } from '../../../domain/api/ingest';
import type { Commit } from '../../platform/db/commit';
import { handOverCommands } from '../../things/devices/commands';
import { unknownDeviceKey } from '../../things/devices/device-keys';
import { currentKeyHash, type DeviceRow, deviceNotFound } from '../../things/devices/devices';
import { lockWatches, type Move, saveMoves, type Watch } from '../../things/devices/watches';
import { type Batch, batchWithout, type DeviceMessage, isChatter } from './decode';
import { problemMessage } from './formats/problems';
import type { Job } from './group-commit';
import { noteMessage } from './heard-messages';
import { openReadingStore, type ReadingStore, type StoredBatch } from './store-readings';

/** A decoded message on its way to one device. */
export interface LiveMessage {
  device: number;
  message: DeviceMessage;
  batch: Batch;
  /** The sender reads the receipt, so commands may be handed over in it. */
  takesCommands?: boolean;
  /** A broker's replay. It is stored, but it is no sign of life. */
  isRetained?: boolean;
  /** What a long-lived connection signed in with, which may have been replaced since. */
  keyHash?: string;
}

/** Past readings. They are stored as they are: alarms and the connection are left as they were. */
export interface History {
  device: number;
  batch: Batch;
}

interface Arrival extends Job {
  sent: LiveMessage | History;
  now: number;
}

export function receiptFor({ rejected }: Batch, stored?: StoredBatch): Receipt {
  return {
    accepted: stored?.accepted ?? 0,
    duplicates: stored?.duplicates ?? 0,
    rejected: rejected.map(({ index, problem }) => ({ index, message: problemMessage(problem) })),
    commands: [],
  };
}

/** One webhook serves many devices, so one that was given a device's key may bring another's. */
function ownPart({ batch, isRetained }: LiveMessage, { eui }: DeviceRow): Batch {
  if (isRetained && batch.problem) return batchWithout({ code: 'retained' });
  if (!eui || !batch.eui || eui === batch.eui || isChatter(batch)) return batch;
  const problem = { code: 'other_eui', detail: batch.eui } as const;
  return { ...batchWithout(problem, batch.format), rejected: [{ index: 0, problem }] };
}

interface Taken extends Move {
  sent: LiveMessage | History;
  batch: Batch;
  stored: StoredBatch;
}

/** Hands the readings to the store, and works out where they leave the device. */
async function take(store: ReadingStore, watch: Watch, { sent, now }: Arrival): Promise<Taken> {
  const { device, state, rules } = watch;
  const live = 'message' in sent ? sent : null;
  if (live?.keyHash && live.keyHash !== currentKeyHash(device)) throw unknownDeviceKey();

  const batch = live ? ownPart(live, device) : sent.batch;
  const offsets = live && device.offsets ? JSON.parse(device.offsets) : undefined;
  const stored = await store.add(device, batch.readings, now, offsets);
  // Even a call with nothing usable ends the device's waiting.
  const isSignOfLife = live && !live.isRetained && !isChatter(batch);
  const call = { readings: stored.readings, clockOffsetMs: batch.clockOffsetMs };
  const result = isSignOfLife ? takeCall(state, rules, call, now) : undefined;
  return { watch, result, tally: stored.tally, now, sent, batch, stored };
}

async function answer(
  commit: Commit,
  { watch, sent, batch, stored, now }: Taken,
): Promise<Receipt> {
  const receipt = receiptFor(batch, stored);
  if (!('message' in sent)) return receipt;
  const { accepted, readings } = stored;
  const heard = { message: sent.message, batch, accepted, newest: readings.at(-1) };
  await noteMessage(commit, watch, heard, now);
  // A call with nothing usable is answered with an error, which carries no commands.
  if (sent.takesCommands && !batch.problem) {
    receipt.commands = await handOverCommands(commit, watch.device, now);
  }
  return receipt;
}

/**
 * The one way in for readings: the rows, their roll-ups and the alarms. It takes the arrivals of
 * different devices, and uses the same few statements however many they are.
 */
export async function ingest(commit: Commit, arrivals: readonly Arrival[]): Promise<Receipt[]> {
  const locked = await lockWatches(
    commit,
    arrivals.map(({ device }) => device),
  );
  const watches = new Map(locked.map((watch) => [watch.device.number, watch]));
  const store = openReadingStore(commit.db);
  const taken: Taken[] = [];
  for (const arrival of arrivals) {
    const watch = watches.get(arrival.device);
    if (!watch) throw deviceNotFound();
    taken.push(await take(store, watch, arrival));
  }
  await store.finish();
  await saveMoves(commit, taken);

  const receipts: Receipt[] = [];
  for (const each of taken) receipts.push(await answer(commit, each));
  return receipts;
}
