import type { SqlWords } from '../migrate';

export function acknowledgements({ serialKey }: SqlWords): string[] {
  return [
    'alter table alarms add column acknowledged_note text',
    'alter table alarms add column soundings integer not null default 1',
    'alter table alarms add column sounded_again text',
    'alter table alarms add column sounded_again_at bigint',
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
