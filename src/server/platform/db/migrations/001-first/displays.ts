export function displays(): string[] {
  return [
    `create table displays (
      token_id text primary key references access_tokens on delete cascade,
      settings text not null,
      reloads integer not null
    )`,
    `create table pairings (
      code text primary key,
      token_hash text not null unique,
      address text not null,
      expires_at bigint not null
    )`,
  ];
}
