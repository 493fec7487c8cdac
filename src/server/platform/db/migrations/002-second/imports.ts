import type { SqlWords } from '../sql-words';

export function imports({ serialKey, bytes }: SqlWords): string[] {
  return [
    `create table imports (
      number ${serialKey},
      id text not null unique,
      device integer not null references devices,
      key text not null,
      file text,
      actor text,
      channels text not null,
      created_at bigint not null,
      unique (device, key)
    )`,
    `create table import_parts (
      number ${serialKey},
      import integer not null references imports,
      placement integer not null references placements,
      first_at bigint not null,
      last_at bigint not null,
      count integer not null,
      is_live integer not null,
      block ${bytes} not null
    )`,
    'create index parts_of_import on import_parts (import, first_at)',
    'create index parts_of_placement on import_parts (placement, last_at)',
  ];
}
