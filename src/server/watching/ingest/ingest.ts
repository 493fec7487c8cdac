import { checkWatch, takeCall } from '../../../domain/alarms/watch';
import {
  type DeviceInfo,
  deviceStateOf,
  type HouseState,
} from '../../../domain/alarms/watch-state';
import type { Receipt } from '../../../domain/api/ingest';
import type { Offsets } from '../../../domain/metrics/faults';
import type { Commit } from '../../platform/db/commit';
import { handOverCommands } from '../../things/devices/commands';
import { unknownDeviceKey } from '../../things/devices/device-keys';
import { currentKeyHash, type DeviceRow, deviceNotFound } from '../../things/houses/device-rows';
import type { WatchMemory } from '../../things/houses/watch-memory';
import {
  type DeviceWatch,
  eachDevice,
  lockHouses,
  type Move,
  saveMoves,
  type WatchedDevice,
} from '../../things/houses/watches';
import { loadMeters } from '../history/meters';
import { adoptSensors, lowestBattery } from './adopt-sensors';
import { type Batch, batchWithout, type DeviceMessage, isChatter } from './decode';
import { problemMessage } from './formats/problems';
import type { Job } from './group-commit';
import { noteMessage } from './heard-messages';
import { countDiffering, type ImportLabel, noteImport, noteShutOut } from './import-ledger';
import { offerNumbers, saveAnnouncement } from './known-names';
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
  label?: ImportLabel;
}

export interface Arrival extends Job {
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
  if (isRetained && batch.problem) {
    return { ...batchWithout({ code: 'retained' }), announced: batch.announced };
  }
  if (!eui || !batch.eui || eui === batch.eui) return batch;
  if (isChatter(batch)) return batchWithout({ code: 'no_reading' }, batch.format);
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

const MAX_NAMED_KEYS = 50;

function withRefused(batch: Batch, refused: readonly string[], hasOthers: boolean): Batch {
  if (refused.length === 0) return batch;
  const keys = [...new Set(refused)];
  const more = keys.length > MAX_NAMED_KEYS ? `, +${keys.length - MAX_NAMED_KEYS}` : '';
  const detail = keys.slice(0, MAX_NAMED_KEYS).join(', ') + more;
  const problem = { code: 'too_many_sensors', detail } as const;
  const rejected = [...batch.rejected, { index: 0, problem }];
  return { ...batch, rejected, problem: hasOthers ? null : problem };
}

/** Keeps what a message says besides its readings. */
async function learnFrom(commit: Commit, device: WatchedDevice, batch: Batch): Promise<void> {
  const { announced, numbers, batteries } = batch;
  if (announced) await saveAnnouncement(commit.db, device, announced);
  if (numbers?.size) await offerNumbers(commit, device, numbers);
  if (!batteries?.size) return;
  const { battery: _, ...rest } = batch.info ?? {};
  const battery = await lowestBattery(commit.db, device, batteries);
  batch.info = battery === undefined ? rest : { ...rest, battery };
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
  const { readings, refused } = await adoptSensors(commit, watch, batch, {
    isHistory: !live,
    now,
  });
  const offsets: Offsets = {};
  for (const { channel, calibration } of device.sensors)
    if (calibration) offsets[channel] = calibration;
  const stored = await store.add(device, readings, now, live ? offsets : undefined);
  if (live) await learnFrom(commit, device, batch);
  return {
    watch,
    now,
    sent,
    batch: withRefused(batch, refused, readings.times.length > 0),
    stored,
  };
}

/** A battery's level is kept, and is no sign that the sensors work. */
function withInfo(state: HouseState, device: number, info?: DeviceInfo): HouseState {
  const own = deviceStateOf(state, device);
  const told = { ...own, info: { ...own.info, ...info } };
  return { ...state, devices: { ...state.devices, [device]: told } };
}

/** Where the calls leave their houses. Several devices of one house move it one after another. */
async function movesOf({ db }: Commit, taken: readonly Taken[]): Promise<Move[]> {
  const moves = new Map<number, Move>();
  for (const { watch, sent, batch, stored, now } of taken) {
    // Even a call with nothing usable ends the device's waiting.
    if (!('message' in sent) || sent.isRetained || (isChatter(batch) && !batch.info)) continue;
    const { clockOffsetMs, info } = batch;
    const { readings } = stored;
    const meters = await loadMeters(db, watch, readings, now);
    const call = { device: watch.device.number, readings, clockOffsetMs, info, meters };
    const before = moves.get(watch.house.number);
    const time = Math.max(now, before?.now ?? now);
    const from = before?.result.state ?? watch.state;
    const { state, events } = isChatter(batch)
      ? checkWatch(withInfo(from, call.device, info), watch.rules, time)
      : takeCall(from, watch.rules, call, time);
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
  if (!('message' in sent)) {
    if (sent.label) await noteImport(commit, watch.device, sent.label, stored, now);
    return { ...receipt, differing: countDiffering(stored) || undefined };
  }
  const { accepted, readings, resent } = stored;
  if (resent.length > 0) await noteShutOut(commit.db, watch.device, stored);
  const isFirst = deviceStateOf(watch.state, watch.device.number).firstCallAt === null;
  const heard = { message: sent.message, batch, accepted, newest: readings.at(-1), isFirst };
  await noteMessage(commit, watch.device, heard, now);
  // A call with nothing usable is answered with an error, which carries no commands.
  if (sent.takesCommands && !batch.problem) {
    receipt.commands = await handOverCommands(commit, watch.device, now);
  }
  return receipt;
}

/**
 * The one way in for readings: their storing and their alarms. It takes the arrivals of
 * different devices, and uses the same few statements however many they are.
 */
export async function ingest(
  commit: Commit,
  memory: WatchMemory,
  arrivals: readonly Arrival[],
): Promise<Receipt[]> {
  const locked = await memory.lock(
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
  await lockHouses(
    commit,
    taken.filter(({ stored }) => stored.isLate).map(({ watch }) => watch.house.number),
  );
  const saved = await saveMoves(commit, await movesOf(commit, taken));

  const receipts: Receipt[] = [];
  for (const each of taken) receipts.push(await answer(commit, each));
  await memory.release(commit, locked, saved);
  return receipts;
}
