import type { SqlWords } from '../sql-words';

export function acknowledgements({ serialKey }: SqlWords): string[] {
  return [
    `create table alarm_events (
      number ${serialKey},
      alarm_id text not null references alarms (id) on delete cascade,
      type text not null,
      at bigint not null,
      value double precision,
      actor text,
      note text
    )`,
    'create index events_of_alarm on alarm_events (alarm_id)',
  ];
}
