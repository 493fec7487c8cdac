import type { SqlWords } from '../sql-words';

export function connecting({ serialKey }: SqlWords): string[] {
  return [
    'create unique index devices_by_eui on devices (farm_id, eui)',
    `create table heard_messages (
      number ${serialKey},
      device integer not null references devices,
      account text not null
    )`,
    'create index heard_messages_of_device on heard_messages (device, number)',
    `create table lorawan_keys (
      farm_id text primary key references farms on delete cascade,
      key_hash text not null unique,
      unknown_eui text
    )`,
    `create table mqtt_bindings (
      id text primary key,
      device integer not null references devices,
      topic text not null unique,
      has_time integer not null,
      command_topic text
    )`,
    'create table switches (name text primary key)',
  ];
}
