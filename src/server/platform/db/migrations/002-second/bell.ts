export function bell(): string[] {
  return [
    `create table bells (
      user_id text not null,
      farm_id text not null,
      state text not null,
      primary key (user_id, farm_id),
      foreign key (user_id, farm_id) references memberships on delete cascade
    )`,
  ];
}
