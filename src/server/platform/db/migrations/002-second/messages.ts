export function messages(): string[] {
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
