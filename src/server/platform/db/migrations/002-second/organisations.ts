export function organisations(): string[] {
  return [
    `create table organisations (
      id text primary key,
      name text not null,
      timezone text not null,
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
    `create table wanted_alarms (
      organisation_id text not null,
      user_id text not null,
      farm_id text not null,
      primary key (farm_id, user_id, organisation_id),
      foreign key (organisation_id, user_id) references organisation_people on delete cascade,
      foreign key (organisation_id, farm_id) references organisation_farms on delete cascade
    )`,
    `create table organisation_links (
      id text primary key,
      organisation_id text not null references organisations on delete cascade,
      token_hash text not null unique,
      name text not null,
      role text,
      created_by text not null references users on delete cascade,
      expires_at bigint not null
    )`,
    `create table walls (
      id text primary key,
      organisation_id text not null references organisations on delete cascade,
      name text not null,
      token_hash text not null unique,
      settings text not null,
      reloads integer not null,
      last_used_at bigint,
      created_at bigint not null
    )`,
    'alter table access_tokens add column organisation_id text',
  ];
}
