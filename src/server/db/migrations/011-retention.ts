export function retention(): string[] {
  return ['alter table device_states add column pruned_before bigint not null default 0'];
}
