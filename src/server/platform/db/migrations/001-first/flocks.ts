import type { SqlWords } from '../sql-words';

export function flocks({ serialKey }: SqlWords): string[] {
  return [
    `create table flocks (
      number ${serialKey},
      id text not null unique,
      farm_id text not null references farms,
      name text,
      preset text not null,
      placed_on text not null,
      curve text not null,
      alarms text not null,
      ended_at bigint,
      created_at bigint not null
    )`,
    'create index flocks_of_farm on flocks (farm_id)',
    `create table flock_devices (
      device integer not null references devices,
      flock integer not null references flocks on delete cascade,
      primary key (device, flock)
    )`,
  ];
}
