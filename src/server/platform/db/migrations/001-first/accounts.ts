export function accounts(): string[] {
  return [
    `create table reset_links (
      user_id text primary key references users on delete cascade,
      token_hash text not null unique,
      expires_at bigint not null
    )`,
    `create table attempts (
      account text not null,
      address text not null,
      rule text not null,
      count integer not null,
      ends_at bigint not null,
      primary key (account, address, rule)
    )`,
    'create index attempts_by_end on attempts (ends_at)',
  ];
}
