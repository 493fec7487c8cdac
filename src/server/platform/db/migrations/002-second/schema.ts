import type { MigrationStep, SqlWords } from '../sql-words';
import { contacts } from './contacts';
import { history } from './history';
import { houses } from './houses';
import { imports } from './imports';
import { organisations } from './organisations';
import { serials } from './serials';
import { support } from './support';

/**
 * Ends each factory key that a farm had replaced. Deleting a device cleared its own key, so there
 * only the farm's log tells, by the name that the device had then. Where that name is no device's
 * now, the key ends unless a house lives on it.
 */
function factoryKeys(): string[] {
  return [
    `update catalogue set factory_key_hash = null where id in (
      select catalogue_id from devices where key_hash is not null or exists (
        select 1 from changes
        where changes.farm_id = devices.farm_id and action = 'key_made'
          and changes.at between devices.created_at and coalesce(devices.archived_at, changes.at)
          and (subject = devices.name or (
            subject not in (select name from devices as own where own.farm_id = devices.farm_id)
            and not exists (
              select 1 from devices as live
              where live.catalogue_id = devices.catalogue_id and live.archived_at is null
            )
          ))
      )
    )`,
  ];
}

function bell(): string[] {
  return [
    `create table bells (
      user_id text not null references users on delete cascade,
      farm_id text not null references farms on delete cascade,
      state text not null,
      primary key (user_id, farm_id)
    )`,
  ];
}

function messages(): string[] {
  return [
    // A delivery is worded from its notices at each attempt, those that were waiting included.
    'alter table deliveries drop column payload',
    'alter table deliveries add column skipped text',
    'drop index notices_of_alarm',
    'create index notices_of_alarm on notices (alarm_id, listener, event)',
    "alter table webhooks add column settings text not null default '{}'",
    `update webhooks set settings = coalesce(
      (select settings from notification_settings where user_id = webhooks.created_by), '{}'
    )`,
    `create table outage_alarms (
      alarm_id text primary key references alarms (id) on delete cascade,
      outage_id text not null,
      began_by bigint not null
    )`,
    'create index alarms_of_outage on outage_alarms (outage_id)',
    // A second person's note was kept under the first one's name. It stays in the timeline.
    `update alarms set acknowledged_note = null where acknowledged_note is not null and not exists (
      select 1 from alarm_events
      where alarm_id = alarms.id and actor = alarms.acknowledged_by and note = acknowledged_note
    )`,
  ];
}

function senders(): string[] {
  return [
    'alter table sensors add column origin text',
    'alter table sensors add column battery double precision',
    `create table sent_numbers (
      device integer not null references devices,
      key text not null,
      example double precision not null,
      metric text,
      primary key (device, key)
    )`,
    `create table announced_topics (
      device integer not null references devices,
      topic text not null,
      catalogue_id text not null,
      device_class text not null,
      unit text not null,
      primary key (device, topic)
    )`,
  ];
}

export function secondSchema(words: SqlWords): MigrationStep[] {
  const clock = `alter table heartbeat add column jumps text not null default '[]'`;
  return [
    ...factoryKeys(),
    ...bell(),
    ...messages(),
    ...contacts(),
    clock,
    ...houses(words),
    ...history(words),
    ...senders(),
    ...imports(words),
    ...serials(),
    ...support(),
    ...organisations(),
  ];
}
