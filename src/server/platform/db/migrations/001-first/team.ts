import type { SqlWords } from '../sql-words';

export function team({ serialKey }: SqlWords): string[] {
  return [
    'create index memberships_ending on memberships (ends_at) where ends_at is not null',
    `create table invitations (
      id text primary key,
      farm_id text not null references farms on delete cascade,
      token_hash text not null unique,
      name text not null,
      role text not null,
      ends_at bigint,
      created_by text not null references users on delete cascade,
      created_at bigint not null,
      expires_at bigint not null
    )`,
    'create index invitations_of_farm on invitations (farm_id)',
    `create table changes (
      number ${serialKey},
      farm_id text not null references farms on delete cascade,
      at bigint not null,
      actor text,
      action text not null,
      subject text,
      fields text not null
    )`,
    'create index changes_of_farm on changes (farm_id, number)',
    `create table escalation_lists (
      farm_id text primary key references farms on delete cascade,
      people text not null,
      minutes integer not null
    )`,
    `create table escalations (
      alarm_id text not null references alarms (id) on delete cascade,
      sounding integer not null,
      farm_id text not null,
      event text not null,
      progress text,
      due_at bigint not null,
      primary key (alarm_id, sounding)
    )`,
    'create index escalations_due on escalations (due_at)',
    `create table escalation_steps (
      number ${serialKey},
      alarm_id text not null references alarms (id) on delete cascade,
      at bigint not null,
      outcome text not null,
      username text
    )`,
    'create index escalation_steps_of_alarm on escalation_steps (alarm_id)',
  ];
}
