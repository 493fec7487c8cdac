import { conditionKey } from '../../../domain/alarms/device-condition';
import { changeRules, nextCheckAt, type WatchResult } from '../../../domain/alarms/watch';
import type { AlarmEvent, WatchRules, WatchState } from '../../../domain/alarms/watch-state';
import type { DatedLimits } from '../../../domain/metrics/limits';
import type { Commit } from '../../platform/db/commit';
import { preparedForList } from '../../platform/db/prepared';
import type { Database } from '../../platform/db/tables';
import { upsertInto } from '../../platform/db/upsert';
import type { DeviceStatesTable } from '../tables';
import { type DeviceRow, deviceNotFound, devicesByNumber } from './devices';
import { loadStays } from './flock-stays';

declare module '../../platform/db/commit' {
  interface Hooks {
    onAlarmEvent(
      commit: Commit,
      device: DeviceRow,
      event: AlarmEvent,
      now: number,
    ): Promise<unknown>;
  }
}

/** A device with all that the state machine needs to move it. */
export interface Watch {
  device: DeviceRow;
  state: WatchState;
  rules: WatchRules;
}

export type ReadingTally = Pick<DeviceStatesTable, 'reading_count' | 'last_reading_at' | 'runs'>;

const limitsOfDevices = preparedForList('integer', (db, numbers) =>
  db.selectFrom('device_limits').selectAll().where('device', 'in', numbers).orderBy('starts_at'),
);

const lockStates = preparedForList('integer', (db, numbers) => {
  const states = db.selectFrom('device_states').select('device').where('device', 'in', numbers);
  return states.orderBy('device').forUpdate();
});

export async function loadWatches(db: Database, devices: readonly DeviceRow[]): Promise<Watch[]> {
  const histories = new Map(devices.map(({ number }): [number, DatedLimits[]] => [number, []]));
  for (const row of await limitsOfDevices(db, [...histories.keys()])) {
    histories.get(row.device)?.push({ from: row.starts_at, limits: JSON.parse(row.limits) });
  }
  const stays = await loadStays(db, [...histories.keys()]);
  return devices.map((device) => ({
    device,
    state: JSON.parse(device.watch),
    rules: {
      ownLimits: histories.get(device.number) ?? [],
      stays: stays.get(device.number) ?? [],
      mode: { mode: device.mode, until: device.mode_until },
      offlineAfterSeconds: device.offline_after_seconds,
      alarmDelaySeconds: device.alarm_delay_seconds,
      notFitted: JSON.parse(device.not_fitted),
    },
  }));
}

function onlyOne([watch]: Watch[]): Watch {
  if (!watch) throw deviceNotFound();
  return watch;
}

export async function loadWatch(db: Database, device: DeviceRow): Promise<Watch> {
  return onlyOne(await loadWatches(db, [device]));
}

/** Holds the devices until the commit ends. SQLite needs no lock: it has one writer. */
export async function lockWatches(commit: Commit, numbers: readonly number[]): Promise<Watch[]> {
  const { db, engine } = commit;
  if (engine === 'postgres') await lockStates(db, numbers);
  return loadWatches(db, await devicesByNumber(db, numbers));
}

export async function lockWatch(commit: Commit, number: number): Promise<Watch> {
  return onlyOne(await lockWatches(commit, [number]));
}

/** What one commit does to a device. Without a result, its state stays as it was. */
export interface Move {
  watch: Watch;
  result?: WatchResult;
  tally?: ReadingTally;
  now: number;
}

const writeStates = upsertInto({
  table: 'device_states',
  columns: ['device', 'watch', 'condition', 'due_at', 'reading_count', 'last_reading_at', 'runs'],
  key: ['device'],
});

function rowAfter({ watch: { device, rules }, result, tally = device, now }: Move) {
  return [
    device.number,
    result ? JSON.stringify(result.state) : device.watch,
    result ? conditionKey(result.state, rules, now) : device.condition,
    result ? nextCheckAt(result.state, rules, now) : device.due_at,
    tally.reading_count,
    tally.last_reading_at,
    tally.runs,
  ] as const;
}

/** Stores the moves of different devices, with their alarms, and wakes screens where it shows. */
export async function saveMoves(commit: Commit, moves: readonly Move[]): Promise<void> {
  const rows = moves.map(rowAfter);
  await writeStates(commit.db, rows);
  for (const [index, { watch, result, now }] of moves.entries()) {
    if (!result) continue;
    const { device } = watch;
    for (const event of result.events) await commit.hooks.onAlarmEvent(commit, device, event, now);
    // Past its due time a screen may have seen it stale, though the watchdog had not yet.
    const wasDue = device.due_at !== null && device.due_at <= now;
    const [, , condition] = rows[index] ?? [];
    if (wasDue || condition !== device.condition) commit.touchFarm(device.farm_id);
  }
}

export function saveWatch(
  commit: Commit,
  watch: Watch,
  result: WatchResult,
  now: number,
): Promise<void> {
  return saveMoves(commit, [{ watch, result, now }]);
}

/** Holds the devices while `write` changes what rules them, and then makes their alarms follow. */
export async function changeWatches(
  commit: Commit,
  numbers: readonly number[],
  now: number,
  write: (before: Watch[]) => Promise<unknown>,
): Promise<Watch[]> {
  const before = await lockWatches(commit, numbers);
  await write(before);
  const after = await lockWatches(commit, numbers);
  for (const watch of after) {
    const old = before.find(({ device }) => device.number === watch.device.number) ?? watch;
    await saveWatch(commit, watch, changeRules(watch.state, old.rules, watch.rules, now), now);
    commit.touchFarm(watch.device.farm_id);
  }
  return after;
}
