import type { SqlWords } from '../sql-words';

export function notifications({ serialKey }: SqlWords): string[] {
  return [
    `create table notification_settings (
      user_id text primary key references users on delete cascade,
      settings text not null
    )`,
    `create table push_subscriptions (
      id text primary key,
      user_id text not null references users on delete cascade,
      endpoint text not null unique,
      keys text not null,
      user_agent text,
      created_at bigint not null
    )`,
    'create index push_subscriptions_of_user on push_subscriptions (user_id)',
    `create table webhooks (
      id text primary key,
      farm_id text not null references farms on delete cascade,
      created_by text references users on delete set null,
      url text not null,
      secret text not null,
      created_at bigint not null
    )`,
    'create index webhooks_of_farm on webhooks (farm_id)',
    `create table notices (
      number ${serialKey},
      farm_id text not null,
      alarm_id text not null references alarms (id) on delete cascade,
      sounding integer not null,
      listener text not null,
      listener_name text not null,
      event text not null,
      created_at bigint not null,
      due_at bigint,
      reason text,
      message_id text
    )`,
    'create index notices_due on notices (due_at) where due_at is not null',
    'create index notices_pending on notices (farm_id, due_at) where due_at is not null',
    'create index notices_of_alarm on notices (alarm_id)',
    'create index notices_of_message on notices (message_id)',
    `create table deliveries (
      number ${serialKey},
      id text not null unique,
      message_id text not null,
      farm_id text not null,
      channel text not null,
      target text not null,
      payload text not null,
      created_at bigint not null,
      give_up_at bigint not null,
      due_at bigint,
      attempts integer not null,
      finished_at bigint,
      problem text,
      detail text
    )`,
    'create index deliveries_due on deliveries (due_at) where due_at is not null',
    'create index deliveries_pending on deliveries (target, due_at) where due_at is not null',
    'create index deliveries_of_message on deliveries (message_id)',
    'create table failing_targets (target text primary key, problem text not null)',
  ];
}
