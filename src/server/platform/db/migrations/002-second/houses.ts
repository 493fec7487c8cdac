/** Each device becomes a house of its own with the same number, and each of its metrics a sensor. */
import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import type { Connection, MigrationStep, SqlWords } from '../sql-words';
import { flockHouses } from './flock-houses';

/** As they were in the first format, whatever the product has learnt since. */
export const METRICS = ['temperature', 'humidity', 'co2', 'ammonia'];
const DEVICE_ALARMS = ['device_offline', 'sensor_malfunction', 'critical_failure'];

interface OldDevice {
  number: number;
  watch: string;
  not_fitted: string;
  offsets: string | null;
  temperature_run: string | null;
  last_reading_at: number | null;
}

type ByName<T> = Record<string, T | undefined>;

interface OldWatch {
  sensors: ByName<{ lastGoodValue: number | null }>;
  open: ByName<object>;
  outsideSince: ByName<number>;
  temperatures?: unknown;
  quiet?: true;
}

/** Its history tells too, for a device that only had files imported. Gives their ids by metric. */
async function addSensors(
  db: Connection,
  device: OldDevice,
  watch: OldWatch,
): Promise<ByName<string>> {
  const notFitted: string[] = JSON.parse(device.not_fitted);
  const offsets: ByName<number> = JSON.parse(device.offsets ?? '{}');
  const { rows } = await sql<ByName<number>>`
    select ${sql.raw(METRICS.map((metric) => `max(${metric}_count) as ${metric}`).join())}
    from rollups where device = ${device.number} and width = 3600000`.execute(db);
  const ids: ByName<string> = {};
  for (const metric of METRICS) {
    const isOff = notFitted.includes(metric);
    const hasHistory = Boolean(rows[0]?.[metric]);
    if (!watch.sensors[metric] && !isOff && !offsets[metric] && !hasHistory) continue;
    ids[metric] = randomUUID();
    await sql`insert into sensors (id, device, channel, use, calibration, is_new)
      values (${ids[metric]}, ${device.number}, ${metric}, ${isOff ? 'off' : 'alarm'},
        ${offsets[metric] ?? 0}, 0)`.execute(db);
  }
  return ids;
}

function toHouseState(number: number, watch: OldWatch, ids: ByName<string>) {
  const { open, outsideSince, temperatures, quiet, ...device } = watch;
  const idOf = (kind: string): string => ids[kind.split('_')[0] ?? ''] ?? '';
  const lastOf = (kind: string): number =>
    watch.sensors[kind.split('_')[0] ?? '']?.lastGoodValue ?? 0;
  const own = Object.entries(open).filter(([kind]) => DEVICE_ALARMS.includes(kind));
  const shared = Object.entries(open).filter(([kind]) => !DEVICE_ALARMS.includes(kind));
  const excursions = [...shared.map(([kind]) => kind), ...Object.keys(outsideSince)];
  return {
    devices: { [number]: { ...device, open: Object.fromEntries(own) } },
    open: Object.fromEntries(
      shared.map(([kind, alarm]) => {
        const sensors = [{ id: idOf(kind), label: null, value: lastOf(kind) }];
        return [kind, { ...alarm, sensors }];
      }),
    ),
    past: Object.fromEntries(
      excursions
        .filter((kind) => kind !== 'temperature_rise')
        .map((kind) => [kind, { [idOf(kind)]: lastOf(kind) }]),
    ),
    outsideSince,
    temperatures: temperatures ? { [idOf('temperature')]: temperatures } : undefined,
    quiet,
  };
}

function toRuns({ temperature_run, last_reading_at }: OldDevice): string | null {
  if (!temperature_run) return null;
  const { wholeDegrees: isWhole, ...run } = JSON.parse(temperature_run);
  return JSON.stringify({
    at: last_reading_at ?? 0,
    sensors: { temperature: { ...run, isWhole } },
  });
}

async function carryStates(db: Connection): Promise<void> {
  const { rows } = await sql<OldDevice>`
    select number, watch, not_fitted, offsets, temperature_run, last_reading_at
    from devices join device_states on device = number order by number`.execute(db);
  for (const device of rows) {
    const { number } = device;
    const watch: OldWatch = JSON.parse(device.watch);
    const state = toHouseState(number, watch, await addSensors(db, device, watch));
    await sql`update houses set id = ${randomUUID()} where number = ${number}`.execute(db);
    await sql`update placements set runs = ${toRuns(device)} where number = ${number}`.execute(db);
    await sql`update house_states set watch = ${JSON.stringify(state)} where house = ${number}`.execute(
      db,
    );
    for (const [kind, alarm] of Object.entries(state.open)) {
      await sql`update alarms set sensors = ${JSON.stringify(alarm.sensors)}
        where device = ${number} and kind = ${kind} and resolved_at is null`.execute(db);
    }
  }
}

export function houses({ serialKey, continueNumbering }: SqlWords): MigrationStep[] {
  return [
    `create table houses (
      number ${serialKey},
      id text not null unique,
      farm_id text not null references farms,
      name text not null,
      alarm_delay_seconds integer not null default 0,
      frost_below double precision,
      mode text not null default 'stocked',
      mode_until bigint,
      deleted_at bigint,
      created_at bigint not null
    )`,
    'create index houses_of_farm on houses (farm_id)',
    `insert into houses (number, id, farm_id, name, alarm_delay_seconds, mode, mode_until, created_at)
      select number, id, farm_id, name, alarm_delay_seconds, mode, mode_until, created_at from devices`,
    ...continueNumbering('houses'),
    `create table house_states (
      house integer primary key references houses,
      watch text not null,
      condition text not null,
      due_at bigint
    )`,
    'create index house_states_due on house_states (due_at)',
    "insert into house_states select device, watch, '', due_at from device_states",
    `create table house_limits (
      house integer not null references houses,
      starts_at bigint not null,
      limits text not null,
      primary key (house, starts_at)
    )`,
    'insert into house_limits select device, starts_at, limits from device_limits',
    ...flockHouses(),
    `create table placements (
      number ${serialKey},
      device integer not null references devices,
      house integer not null references houses,
      ended_at bigint,
      runs text,
      reading_count bigint not null default 0,
      last_reading_at bigint,
      pruned_before bigint not null default 0
    )`,
    'create unique index one_placement on placements (device) where ended_at is null',
    'create index placements_of_house on placements (house)',
    `insert into placements (number, device, house, reading_count, last_reading_at, pruned_before)
      select device, device, device, reading_count, last_reading_at, pruned_before from device_states`,
    ...continueNumbering('placements'),
    `create table sensors (
      number ${serialKey},
      id text not null unique,
      device integer not null references devices,
      channel text not null,
      key text,
      former_key text,
      label text,
      use text not null,
      former_use text,
      off_at bigint,
      calibration double precision not null,
      position text,
      is_new integer not null,
      unique (device, channel)
    )`,
    'alter table alarms add column house integer references houses',
    "alter table alarms add column sensors text not null default '[]'",
    'update alarms set house = device',
    'drop index one_open_alarm',
    'create unique index one_open_alarm on alarms (house, kind, device) where resolved_at is null',
    'alter table access_tokens rename column devices to houses',
    'alter table devices add column commands_until bigint',
    'alter table devices add column watched_until bigint',
    'update devices set commands_until = (select commands_until from device_states where device = number)',
    carryStates,
    ...['device_states', 'device_limits', 'flock_devices'].map((table) => `drop table ${table}`),
    ...['alarm_delay_seconds', 'not_fitted', 'offsets', 'mode', 'mode_until'].map(
      (column) => `alter table devices drop column ${column}`,
    ),
  ];
}
