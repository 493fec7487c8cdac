import { takeCall } from '../../../domain/alarms/watch';
import { deviceStateOf } from '../../../domain/alarms/watch-state';
import type { Receipt } from '../../../domain/api/ingest';
import type { Commit } from '../../platform/db/commit';
import { handOverCommands } from '../../things/devices/commands';
import { unknownDeviceKey } from '../../things/devices/device-keys';
import { currentKeyHash, type DeviceRow, deviceNotFound } from '../../things/houses/device-rows';
import {
  type DeviceWatch,
  eachDevice,
  lockHousesOf,
  type Move,
  saveMoves,
} from '../../things/houses/watches';
import { loadMeters } from '../history/meters';
import { adoptSensors } from './adopt-sensors';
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

interface Taken {
  watch: DeviceWatch;
  sent: LiveMessage | History;
  batch: Batch;
  stored: StoredBatch;
  now: number;
}

const MAX_NAMED_KEYS = 5;

function withRefused(batch: Batch, keys: readonly string[]): Batch {
  if (keys.length === 0) return batch;
  const problem = {
    code: 'too_many_sensors',
    detail: keys.slice(0, MAX_NAMED_KEYS).join(', '),
  } as const;
  return { ...batch, rejected: [...batch.rejected, { index: 0, problem }] };
}

/** Hands the readings to the store. */
async function take(
  commit: Commit,
  store: ReadingStore,
  watch: DeviceWatch,
  { sent, now }: Arrival,
): Promise<Taken> {
  const { device } = watch;
  const live = 'message' in sent ? sent : null;
  if (live?.keyHash && live.keyHash !== currentKeyHash(device)) throw unknownDeviceKey();

  const batch = live ? ownPart(live, device) : sent.batch;
  const { readings, refused } = await adoptSensors(commit, watch, batch.readings, {
    isHistory: !live,
    now,
  });
  const offsets = Object.fromEntries(
    device.sensors.map(({ channel, calibration }) => [channel, calibration]),
  );
  const stored = await store.add(device, readings, now, live ? offsets : undefined);
  return { watch, now, sent, batch: withRefused(batch, refused), stored };
}

/** Where the calls leave their houses. Several devices of one house move it one after another. */
async function movesOf({ db }: Commit, taken: readonly Taken[]): Promise<Move[]> {
  const moves = new Map<number, Move>();
  for (const { watch, sent, batch, stored, now } of taken) {
    // Even a call with nothing usable ends the device's waiting.
    if (!('message' in sent) || sent.isRetained || isChatter(batch)) continue;
    const { clockOffsetMs, info } = batch;
    const { readings } = stored;
    const meters = await loadMeters(db, watch, readings, now);
    const call = { device: watch.device.number, readings, clockOffsetMs, info, meters };
    const before = moves.get(watch.house.number);
    const time = Math.max(now, before?.now ?? now);
    const { state, events } = takeCall(
      before?.result.state ?? watch.state,
      watch.rules,
      call,
      time,
    );
    const result = { state, events: [...(before?.result.events ?? []), ...events] };
    moves.set(watch.house.number, { watch, result, now: time });
  }
  return [...moves.values()];
}

async function answer(
  commit: Commit,
  { watch, sent, batch, stored, now }: Taken,
): Promise<Receipt> {
  const receipt = receiptFor(batch, stored);
  if (!('message' in sent)) return receipt;
  const { accepted, readings } = stored;
  const heard = { message: sent.message, batch, accepted, newest: readings.at(-1) };
  const isFirst = deviceStateOf(watch.state, watch.device.number).firstCallAt === null;
  await noteMessage(commit, watch.device, { ...heard, isFirst }, now);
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
  const locked = await lockHousesOf(
    commit,
    arrivals.map(({ device }) => device),
  );
  const watches = new Map(eachDevice(locked).map((watch) => [watch.device.number, watch]));
  const store = openReadingStore(commit.db);
  const taken: Taken[] = [];
  for (const arrival of arrivals) {
    const watch = watches.get(arrival.device);
    if (!watch) throw deviceNotFound();
    taken.push(await take(commit, store, watch, arrival));
  }
  await store.finish();
  await saveMoves(commit, await movesOf(commit, taken));

  const receipts: Receipt[] = [];
  for (const each of taken) receipts.push(await answer(commit, each));
  return receipts;
}
