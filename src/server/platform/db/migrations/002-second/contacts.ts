export function contacts(): string[] {
  return [
    `create table contacts (
      id text primary key,
      user_id text not null references users on delete cascade,
      channel text not null,
      address text not null,
      label text not null,
      critical_only integer not null,
      created_at bigint not null
    )`,
    'create index contacts_of_user on contacts (user_id)',
    `create table chat_groups (
      id text primary key,
      farm_id text not null references farms on delete cascade,
      address text not null,
      label text not null,
      language text not null,
      created_at bigint not null
    )`,
    'create index chat_groups_of_farm on chat_groups (farm_id)',
    `create table contact_codes (
      id text primary key,
      user_id text not null references users on delete cascade,
      group_farm_id text references farms on delete cascade,
      channel text not null,
      address text not null,
      language text not null,
      code_hash text not null,
      expires_at bigint not null
    )`,
    `create table services (
      name text primary key,
      account text,
      problem text,
      checked_at bigint,
      listener text,
      listens_until bigint
    )`,
    `create table allowances (
      farm_id text primary key references farms on delete cascade,
      daily_cap integer not null,
      day text not null,
      used integer not null
    )`,
    'create table tested_farms (farm_id text primary key references farms on delete cascade)',
    // A farm whose messages have arrived is not sent back to the first-run checklist.
    `insert into tested_farms select id from farms where id in (
      select farm_id from deliveries where finished_at is not null and problem is null
    )`,
    'alter table deliveries add column topic text',
    'alter table deliveries add column receipt text',
    'alter table deliveries add column follow_at bigint',
    'create index deliveries_followed on deliveries (follow_at) where follow_at is not null',
    'create index deliveries_of_target on deliveries (target, number)',
  ];
}
