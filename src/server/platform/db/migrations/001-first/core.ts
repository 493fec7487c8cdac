import type { SqlWords } from '../sql-words';

export function core({ serialKey, withoutRowid }: SqlWords): string[] {
  return [
    'create table secrets (name text primary key, value text not null)',
    'create table heartbeat (id integer primary key, alive_at bigint not null)',
    `create table users (
      id text primary key,
      name text not null,
      username text not null,
      username_key text not null unique,
      email text not null,
      email_key text not null unique,
      phone text not null,
      role text not null,
      approved integer not null,
      disabled integer not null,
      password_hash text not null,
      token_version integer not null,
      created_at bigint not null
    )`,
    `create table farms (
      id text primary key,
      name text not null,
      timezone text,
      version bigint not null,
      created_at bigint not null
    )`,
    `create table memberships (
      user_id text not null references users on delete cascade,
      farm_id text not null references farms on delete cascade,
      role text not null,
      ends_at bigint,
      primary key (user_id, farm_id)
    )`,
    'create index memberships_of_farm on memberships (farm_id)',
    `create table catalogue (
      id text primary key,
      serial text not null unique,
      model text not null,
      manufacturer text not null,
      batch_number text,
      manufacturing_date text,
      notes text,
      is_active integer not null,
      reserved_for text references users on delete set null,
      factory_key_hash text unique,
      created_at bigint not null
    )`,
    `create table devices (
      number ${serialKey},
      id text not null unique,
      farm_id text not null references farms,
      device_id text not null,
      catalogue_id text not null references catalogue,
      name text not null,
      location text,
      key_hash text unique,
      offline_after_seconds integer,
      alarm_delay_seconds integer not null,
      not_fitted text not null,
      archived_at bigint,
      created_at bigint not null,
      mode text not null default 'stocked',
      mode_until bigint,
      eui text,
      offsets text
    )`,
    'create unique index device_ids on devices (farm_id, device_id) where archived_at is null',
    'create unique index device_serials on devices (catalogue_id) where archived_at is null',
    `create table device_limits (
      device integer not null references devices,
      starts_at bigint not null,
      limits text not null,
      primary key (device, starts_at)
    )`,
    `create table device_states (
      device integer primary key references devices,
      watch text not null,
      condition text not null,
      due_at bigint,
      temperature_run text,
      reading_count bigint not null,
      last_reading_at bigint,
      commands_until bigint,
      watched_until bigint,
      pruned_before bigint not null default 0
    )`,
    'create index device_states_due on device_states (due_at)',
    `create table readings (
      device integer not null,
      at bigint not null,
      temperature double precision,
      humidity double precision,
      co2 double precision,
      ammonia double precision,
      faults text,
      received_at bigint not null,
      uncalibrated text,
      primary key (device, at)
    ) ${withoutRowid}`,
    `create table rollups (
      device integer not null,
      width integer not null,
      at bigint not null,
      readings integer not null,
      ${['temperature', 'humidity', 'co2', 'ammonia'].map(
        (metric) => `
          ${metric}_count integer not null,
          ${metric}_sum double precision not null,
          ${metric}_min double precision,
          ${metric}_max double precision`,
      )},
      primary key (device, width, at)
    ) ${withoutRowid}`,
    `create table alarms (
      number ${serialKey},
      id text not null unique,
      farm_id text not null references farms,
      device integer references devices,
      kind text not null,
      severity text not null,
      value double precision,
      threshold double precision,
      details text not null,
      raised_at bigint not null,
      resolved_at bigint,
      resolved_reason text,
      acknowledged_at bigint,
      acknowledged_by text,
      acknowledged_note text,
      soundings integer not null default 1,
      sounded_again text,
      sounded_again_at bigint
    )`,
    'create unique index one_open_alarm on alarms (device, kind) where resolved_at is null',
    'create index open_alarms on alarms (farm_id) where resolved_at is null',
    'create index alarms_of_farm on alarms (farm_id, number)',
    `create table alarm_reads (
      user_id text not null references users on delete cascade,
      alarm_id text not null references alarms (id) on delete cascade,
      primary key (user_id, alarm_id)
    )`,
    `create table access_tokens (
      id text primary key,
      farm_id text not null references farms,
      issuer_id text references access_tokens on delete cascade,
      name text not null,
      kind text not null,
      token_hash text not null unique,
      devices text,
      origins text,
      expires_at bigint,
      last_used_at bigint,
      created_at bigint not null
    )`,
    'create index access_tokens_of_farm on access_tokens (farm_id)',
    'create index access_tokens_of_issuer on access_tokens (issuer_id)',
  ];
}
