export function support(): string[] {
  return [
    `create table support_access (
      farm_id text primary key references farms on delete cascade,
      ends_at bigint not null
    )`,
    `create table support_visits (
      farm_id text not null references support_access on delete cascade,
      user_id text not null references users on delete cascade,
      primary key (farm_id, user_id)
    )`,
  ];
}
