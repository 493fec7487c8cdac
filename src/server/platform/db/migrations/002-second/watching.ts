export function watching(): string[] {
  return [
    'alter table device_states rename column temperature_run to runs',
    `update device_states
      set runs = '{"at":' || coalesce(last_reading_at, 0) || ',"temperature":'
        || replace(runs, 'wholeDegrees', 'isWhole') || '}'
      where runs is not null`,
    `alter table heartbeat add column jumps text not null default '[]'`,
  ];
}
