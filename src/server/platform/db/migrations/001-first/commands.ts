import type { SqlWords } from '../sql-words';

export function commands({ serialKey }: SqlWords): string[] {
  return [
    `create table commands (
      number ${serialKey},
      id text not null unique,
      device integer not null references devices,
      type text not null,
      queued_at bigint not null,
      expires_at bigint not null,
      delivered_at bigint
    )`,
    'create index commands_of_device on commands (device, number)',
  ];
}
