export function organisations(): string[] {
  return [
    `create table organisations (
      id text primary key,
      name text not null,
      created_at bigint not null
    )`,
    `create table organisation_people (
      organisation_id text not null references organisations on delete cascade,
      user_id text not null references users on delete cascade,
      role text not null,
      primary key (organisation_id, user_id)
    )`,
    'create index organisations_of_user on organisation_people (user_id)',
    `create table organisation_farms (
      organisation_id text not null references organisations on delete cascade,
      farm_id text not null references farms on delete cascade,
      primary key (organisation_id, farm_id)
    )`,
    'create index organisations_of_farm on organisation_farms (farm_id)',
  ];
}
