/** Readings stay rows, which a running server packs. Only the roll-ups of pruned ones become blocks here. */
import { sql } from 'kysely';
import { packColumns, toColumns } from '../../../runtime/packed-columns';
import type { Connection, MigrationStep, SqlWords } from '../sql-words';
import { METRICS } from './houses';

const QUARTER_MS = 900_000;
const HOUR_MS = 4 * QUARTER_MS;
const DAY_MS = 24 * HOUR_MS;

type Quarter = Record<string, number | null> & { at: number; readings: number };

const total = (all: number[]): number =>
  all.reduce((sum, each) => sum + Math.round(each * 1e6), 0) / 1e6;

const FOLDS = [
  total,
  total,
  (all: number[]) => (all.length > 0 ? Math.min(...all) : Number.NaN),
  (all: number[]) => (all.length > 0 ? Math.max(...all) : Number.NaN),
];

/** A column for each series: its counts, then its sums, minimums and maximums. */
function packDay(day: number, quarters: readonly Quarter[], stepMs: number): Buffer {
  const steps = Array.from({ length: DAY_MS / stepMs }, (_, step) =>
    quarters.filter(({ at }) => Math.floor((at - day) / stepMs) === step),
  );
  const column = (talliesOf: (quarter: Quarter) => (number | null | undefined)[]): Float64Array =>
    Float64Array.from(
      FOLDS.flatMap((fold, part) =>
        steps.map((inside) => fold(inside.flatMap((quarter) => talliesOf(quarter)[part] ?? []))),
      ),
    );
  const columns = new Map([['readings', column(({ readings }) => [readings, readings, 1, 1])]]);
  for (const metric of METRICS) {
    const talliesOf = (quarter: Quarter) => [
      quarter[`${metric}_count`],
      quarter[`${metric}_sum`],
      quarter[`${metric}_min`],
      quarter[`${metric}_max`],
    ];
    columns.set(metric, column(talliesOf));
  }
  return packColumns(toColumns(columns), { deflate: false });
}

/** A quarter was pruned whole or not at all. */
async function keepPruned(db: Connection): Promise<void> {
  const { rows: placements } = await sql<{ number: number; pruned_before: number }>`
    select number, pruned_before from placements where pruned_before > 0`.execute(db);
  for (const { number, pruned_before } of placements) {
    const { rows } = await sql<Quarter>`
      select * from rollups
      where device = ${number} and width = ${QUARTER_MS} and at < ${pruned_before} and not exists (
        select 1 from readings as kept where kept.placement = rollups.device
          and kept.at >= rollups.at and kept.at < rollups.at + rollups.width
      ) order by at`.execute(db);
    const days = new Map<number, Quarter[]>();
    for (const row of rows) {
      const day = row.at - (row.at % DAY_MS);
      if (!days.get(day)?.push(row)) days.set(day, [row]);
    }
    for (const [day, quarters] of days) {
      await sql`insert into blocks (placement, first_at, last_at, is_pruned, hours, quarters)
        values (${number}, ${day}, ${day + DAY_MS - 1}, 1,
          ${packDay(day, quarters, HOUR_MS)}, ${packDay(day, quarters, QUARTER_MS)})`.execute(db);
    }
    const [{ at } = { at: null }] = rows;
    await sql`update placements set first_reading_at = ${at}
      where number = ${number} and coalesce(first_reading_at, ${at}) >= ${at}`.execute(db);
  }
}

export function history({ bytes }: SqlWords): MigrationStep[] {
  return [
    'alter table readings rename column device to placement',
    'alter table readings add column sensors text',
    `create table blocks (
      placement integer not null,
      first_at bigint not null,
      last_at bigint not null,
      is_pruned integer not null,
      stamp bigint,
      count integer,
      faults integer,
      ${METRICS.map(
        (metric) =>
          `${metric}_count integer, ${metric}_min double precision, ${metric}_max double precision`,
      )},
      hours ${bytes} not null,
      quarters ${bytes} not null,
      readings ${bytes},
      primary key (placement, first_at, is_pruned)
    )`,
    'alter table house_states add column stamp bigint not null default 0',
    'alter table house_states add column past_stamp bigint not null default 0',
    'alter table placements add column first_reading_at bigint',
    'alter table placements add column packed_until bigint not null default 0',
    'alter table placements add column loose_rows bigint not null default 0',
    `update placements set loose_rows = reading_count,
      first_reading_at = (select min(at) from readings where placement = placements.number)`,
    keepPruned,
    'drop table rollups',
  ];
}
