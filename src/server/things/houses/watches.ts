import { sql } from 'kysely';
import { conditionKey } from '../../../domain/alarms/house-view';
import { changeRules, nextCheckAt, type WatchResult } from '../../../domain/alarms/watch';
import type {
  AlarmEvent,
  DeviceRules,
  HouseRules,
  HouseState,
} from '../../../domain/alarms/watch-state';
import type { Scope } from '../../people/access/caller';
import { type Commit, inStatements } from '../../platform/db/commit';
import { isSqlite, preparedForList } from '../../platform/db/prepared';
import type { Database } from '../../platform/db/tables';
import { upsertInto } from '../../platform/db/upsert';
import { type DeviceRow, deviceNotFound, devicesOfHouses } from './device-rows';
import { loadStays } from './flock-stays';
import { type HouseRow, houseNotFound, listHouses } from './houses';
import { loadSensors, type SensorRow } from './sensors';

declare module '../../platform/db/commit' {
  interface Hooks {
    onAlarmEvent(
      commit: Commit,
      house: Watch['house'],
      event: AlarmEvent,
      now: number,
    ): Promise<unknown>;
  }
}

export interface WatchedDevice extends DeviceRow, DeviceRules {
  sensors: SensorRow[];
}

/** A house with all that the state machine needs to move it. */
export interface Watch {
  house: Omit<HouseRow, 'watch'>;
  state: HouseState;
  rules: HouseRules & { devices: readonly WatchedDevice[] };
  devices: WatchedDevice[];
}

/** One device, and the house that it is in. */
export interface DeviceWatch extends Watch {
  device: WatchedDevice;
}

const housesByNumber = preparedForList('integer', (db, numbers) =>
  db
    .selectFrom('houses')
    .innerJoin('house_states', 'house', 'number')
    .selectAll()
    .where('number', 'in', numbers)
    .orderBy('number'),
);

const limitsOfHouses = preparedForList('integer', (db, numbers) =>
  db.selectFrom('house_limits').selectAll().where('house', 'in', numbers).orderBy('starts_at'),
);

const placesOfDevices = preparedForList('integer', (db, numbers) =>
  db
    .selectFrom('placements')
    .select('house')
    .where('device', 'in', numbers)
    .where('ended_at', 'is', null),
);

const stationsOfFarms = preparedForList('text', (db, farms) =>
  db
    .selectFrom('devices')
    .innerJoin('sensors', 'sensors.device', 'devices.number')
    .innerJoin('placements', 'placements.device', 'devices.number')
    .select('house')
    .where('farm_id', 'in', farms)
    .where('archived_at', 'is', null)
    .where('ended_at', 'is', null)
    .where('use', '=', sql.lit('outside' as const)),
);

const stampsOfHouses = preparedForList('integer', (db, numbers) => {
  const states = db
    .selectFrom('house_states')
    .select(['house', 'stamp'])
    .where('house', 'in', numbers);
  // SQLite needs no lock: it has one writer.
  return isSqlite(db) ? states : states.orderBy('house').forUpdate();
});

/** Random, so that one of a commit that was rolled back is never met again, on any server. */
export function newStamp(): number {
  return Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
}

/** Holds the houses until the commit ends, and gives their stamps. The caller must then stamp them anew. */
export async function lockStamps(
  { db }: Commit,
  houses: readonly number[],
): Promise<Map<number, number>> {
  return new Map((await stampsOfHouses(db, houses)).map(({ house, stamp }) => [house, stamp]));
}

/** Holds the houses until the commit ends. Whatever changes a house, its devices or their history does this first. */
export async function lockHouses(commit: Commit, houses: readonly number[]): Promise<void> {
  await lockStamps(commit, houses);
  for (const some of inStatements(houses)) {
    const states = commit.db.updateTable('house_states').where('house', 'in', some);
    await states.set({ stamp: newStamp(), past_stamp: newStamp() }).execute();
  }
}

function byHouse<Row extends { house: number }>(rows: readonly Row[]): Map<number, Row[]> {
  const groups = new Map<number, Row[]>();
  for (const row of rows) groups.set(row.house, [...(groups.get(row.house) ?? []), row]);
  return groups;
}

async function toWatches(db: Database, houses: readonly HouseRow[]): Promise<Watch[]> {
  const numbers = houses.map(({ number }) => number);
  const limits = byHouse(await limitsOfHouses(db, numbers));
  const stays = await loadStays(db, numbers);
  const rows = await devicesOfHouses(db, numbers);
  const sensors = await loadSensors(
    db,
    rows.map(({ number }) => number),
  );
  const watched = byHouse(
    // On Node 20, a spread that is given a new property gets a shape of its own, and is slow to read.
    rows.map((row) =>
      Object.assign(row, {
        offlineAfterSeconds: row.offline_after_seconds,
        sensors: sensors.get(row.number) ?? [],
      }),
    ),
  );
  return houses.map(({ watch, ...house }) => {
    const devices = watched.get(house.number) ?? [];
    const history = limits.get(house.number) ?? [];
    return {
      house,
      devices,
      state: JSON.parse(watch),
      rules: {
        ownLimits: history.map((row) => ({ from: row.starts_at, limits: JSON.parse(row.limits) })),
        stays: stays.get(house.number) ?? [],
        mode: { mode: house.mode, until: house.mode_until },
        alarmDelaySeconds: house.alarm_delay_seconds,
        frostBelow: house.frost_below,
        devices,
      },
    };
  });
}

export async function loadWatches(db: Database, houses: readonly number[]): Promise<Watch[]> {
  return toWatches(db, await housesByNumber(db, houses));
}

/** Gives the farm's weather to the houses whose limits follow it. */
export async function withWeather(db: Database, watches: Watch[]): Promise<Watch[]> {
  const needy = watches.filter(({ rules }) =>
    rules.stays.some(({ flock }) => flock.alarms.hotWeatherOffset !== null),
  );
  const farms = [...new Set(needy.map(({ house }) => house.farm_id))];
  const stations = await loadWatches(
    db,
    (await stationsOfFarms(db, farms)).map(({ house }) => house),
  );
  for (const { house, rules } of needy) {
    rules.stations = stations.filter(
      (each) => each.house.farm_id === house.farm_id && each.house.number !== house.number,
    );
  }
  return watches;
}

/** By name, and with the houses that have no device. */
export async function listWatches(db: Database, scope: Scope): Promise<Watch[]> {
  return toWatches(db, await listHouses(db, scope));
}

function onlyOne([watch]: Watch[]): Watch {
  if (!watch) throw houseNotFound();
  return watch;
}

export async function loadWatch(db: Database, house: number): Promise<Watch> {
  return onlyOne(await loadWatches(db, [house]));
}

export function eachDevice(watches: readonly Watch[]): DeviceWatch[] {
  return watches.flatMap((watch) => watch.devices.map((device) => ({ device, ...watch })));
}

export function deviceIn(watches: readonly Watch[], number: number): DeviceWatch {
  const found = eachDevice(watches).find(({ device }) => device.number === number);
  if (!found) throw deviceNotFound();
  return found;
}

export async function loadDevice(db: Database, { house, number }: DeviceRow): Promise<DeviceWatch> {
  return deviceIn(await loadWatches(db, [house]), number);
}

export async function lockWatches(commit: Commit, houses: readonly number[]): Promise<Watch[]> {
  await lockHouses(commit, houses);
  return withWeather(commit.db, await loadWatches(commit.db, houses));
}

export async function lockWatch(commit: Commit, house: number): Promise<Watch> {
  return onlyOne(await lockWatches(commit, [house]));
}

export async function presentHouses(db: Database, devices: readonly number[]): Promise<number[]> {
  return (await placesOfDevices(db, devices)).map(({ house }) => house);
}

/** Holds the houses that these devices are in, with any `others`. */
export async function lockHousesOf(
  commit: Commit,
  devices: readonly number[],
  others: readonly number[] = [],
): Promise<Watch[]> {
  const find = () => presentHouses(commit.db, devices);
  const houses = await find();
  const watches = await lockWatches(commit, [...houses, ...others]);
  // One may have been moved while we waited for the lock.
  const hasMoved =
    commit.engine === 'postgres' && (await find()).some((house) => !houses.includes(house));
  return hasMoved ? lockHousesOf(commit, devices, others) : watches;
}

export async function lockDevice(commit: Commit, number: number): Promise<DeviceWatch> {
  return deviceIn(await lockHousesOf(commit, [number]), number);
}

/** What one commit does to a house. */
export interface Move {
  watch: Watch;
  result: WatchResult;
  now: number;
}

const writeStates = upsertInto({
  table: 'house_states',
  columns: ['house', 'watch', 'condition', 'due_at', 'stamp'],
  key: ['house'],
});

function rowAfter({ watch: { house, rules }, result: { state }, now }: Move) {
  const [condition, dueAt] = [conditionKey(state, rules, now), nextCheckAt(state, rules, now)];
  return [house.number, JSON.stringify(state), condition, dueAt, newStamp()] as const;
}

/** Stores the moves of different houses, with their alarms, and wakes screens where it shows. Gives the houses as they are then. */
export async function saveMoves(commit: Commit, moves: readonly Move[]): Promise<Watch[]> {
  const rows = moves.map(rowAfter);
  await writeStates(commit.db, rows);
  const after: Watch[] = [];
  for (const [index, { watch, result, now }] of moves.entries()) {
    const { house } = watch;
    for (const event of result.events) await commit.hooks.onAlarmEvent(commit, house, event, now);
    // Past its due time a screen may have seen it stale, though the watchdog had not yet.
    const wasDue = house.due_at !== null && house.due_at <= now;
    const [, , condition, due_at, stamp] = rows[index] as (typeof rows)[number];
    if (wasDue || condition !== house.condition) commit.touchFarm(house.farm_id);
    const { rules, devices } = watch;
    after.push({
      house: { ...house, condition, due_at, stamp },
      state: result.state,
      rules,
      devices,
    });
  }
  return after;
}

/**
 * Makes the alarms of locked houses follow whatever `write` changes of their rules, devices and
 * sensors. `write` may also edit the states that it is given.
 */
export async function changeWatches(
  commit: Commit,
  locked: Watch[],
  now: number,
  write: () => Promise<unknown>,
): Promise<Watch[]> {
  await write();
  const after = await lockWatches(
    commit,
    locked.map(({ house }) => house.number),
  );
  const moves = after.map((watch) => {
    const old = locked.find(({ house }) => house.number === watch.house.number) ?? watch;
    commit.touchFarm(watch.house.farm_id);
    return { watch, now, result: changeRules(old.state, old.rules, watch.rules, now) };
  });
  return saveMoves(commit, moves);
}
