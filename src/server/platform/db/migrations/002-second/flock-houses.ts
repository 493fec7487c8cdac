/**
 * Each house gets its own days of a flock. Of two flocks that overlapped, the one entered later had
 * the house, and now the one placed later has it. Where the two rules differ, the old result is kept.
 */
import { sql } from 'kysely';
import { createWallClock, startOfDay } from '../../../../../domain/time/wall-clock';
import type { Connection, MigrationStep } from '../sql-words';

interface OldLink {
  house: number;
  flock: number;
  placed_on: string;
  ended_at: number | null;
  created_at: number;
  timezone: string | null;
}

/** One house's, in the order of entry. `until` is what the first format's rule made of `end`. */
function oldStays(links: readonly OldLink[]) {
  const wanted = links
    .map(({ flock, placed_on, ended_at, created_at, timezone }) => {
      const from = startOfDay(createWallClock(timezone ?? 'UTC'), placed_on, 0);
      const end = ended_at ?? Number.POSITIVE_INFINITY;
      return { flock, from, end, newness: Math.max(created_at, from) };
    })
    .sort((a, b) => a.newness - b.newness);
  return wanted.map((stay, index) => {
    const newer = wanted.slice(index + 1).filter(({ end }) => end > stay.from);
    return { ...stay, until: Math.min(stay.end, ...newer.map(({ from }) => from)) };
  });
}

async function keepStays(db: Connection): Promise<void> {
  const { rows } = await sql<OldLink>`
    select house, flock, flocks.placed_on, flocks.ended_at, flocks.created_at, timezone
    from flock_houses join flocks on flocks.number = flock join farms on farms.id = farm_id
    order by flock`.execute(db);
  const houses = new Map<number, OldLink[]>();
  for (const row of rows) houses.set(row.house, [...(houses.get(row.house) ?? []), row]);
  for (const [house, links] of houses) {
    const stays = oldStays(links);
    const starts = stays.filter(({ from, until }) => from < until).map(({ from }) => from);
    for (const { flock, from, end, until } of stays) {
      const byNewRule = Math.min(end, ...starts.filter((start) => start > from));
      if (from < until && until === byNewRule) continue;
      const change = from < until ? sql`ended_at = ${until}` : sql`is_displaced = 1`;
      await sql`update flock_houses set ${change} where house = ${house} and flock = ${flock}`.execute(
        db,
      );
    }
  }
}

export function flockHouses(): MigrationStep[] {
  return [
    `create table flock_houses (
      house integer not null references houses,
      flock integer not null references flocks on delete cascade,
      placed_on text not null,
      ended_at bigint,
      is_displaced integer not null,
      primary key (house, flock)
    )`,
    `insert into flock_houses
      select device, flock, placed_on, ended_at, 0 from flock_devices join flocks on number = flock`,
    keepStays,
    'alter table flocks drop column ended_at',
  ];
}
