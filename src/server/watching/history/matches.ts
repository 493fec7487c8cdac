import { type RawBuilder, sql } from 'kysely';
import type { CellStatus, Sort } from '../../../domain/metrics/status';
import { ALL_TIME, type TimeRange } from '../../../domain/time/timestamps';
import { numberList } from '../../platform/db/prepared';
import type { Database } from '../../platform/db/tables';
import type { Watch } from '../../things/devices/watches';
import type { ReadingsTable } from '../tables';
import { totalsOver } from './aggregate';
import { wholeSince } from './pruned';
import { readingsWithStatus } from './status-filter';

export type Condition = RawBuilder<unknown>;

/** Which readings are wanted. */
export interface Match {
  /** By device number, in the order of the devices' ids. */
  watches: ReadonlyMap<number, Watch>;
  range: TimeRange;
  status?: CellStatus;
  /** On a row's own columns. */
  conditions: readonly Condition[];
}

function source(db: Database, { watches, range, status, conditions }: Match): RawBuilder<unknown> {
  // Naming the devices lets the database walk each one's key instead of the whole table.
  const rows = status
    ? readingsWithStatus([...watches.values()], range, status)
    : sql`readings where device in (${numberList(db, watches.keys())})
        and at >= ${range.from} and at <= ${range.to}`;
  return sql.join([rows, ...conditions.map((condition) => sql`(${condition})`)], sql` and `);
}

async function countRows(db: Database, match: Match): Promise<number> {
  const count = sql<{ total: number }>`select count(*) as total from ${source(db, match)}`;
  return (await count.execute(db)).rows[0]?.total ?? 0;
}

/** Reads rows only where a filter looks at their values. */
export async function countMatches(db: Database, match: Match): Promise<number> {
  const { watches, range } = match;
  if (watches.size === 0) return 0;
  if (match.status || match.conditions.length > 0) return countRows(db, match);
  if (range.from === ALL_TIME.from && range.to === ALL_TIME.to) {
    return [...watches.values()].reduce((sum, { device }) => sum + device.reading_count, 0);
  }
  const since = wholeSince([...watches.values()].map(({ device }) => device));
  const early = { ...range, to: Math.min(range.to, since - 1) };
  const late = { ...range, from: Math.max(range.from, since) };
  const unpruned = early.from <= early.to ? await countRows(db, { ...match, range: early }) : 0;
  if (late.from > late.to) return unpruned;
  return unpruned + (await totalsOver(db, [...watches.keys()], late)).readings;
}

/**
 * The end of the range in which one device has `count` readings and none has more. It holds the
 * first `count` of all devices together, and is found without reading further.
 */
export async function nearestWindow(
  db: Database,
  { watches, range }: Match,
  count: number,
  isNewestFirst: boolean,
): Promise<TimeRange> {
  const [nearest, order] = isNewestFirst ? [sql`max`, sql`desc`] : [sql`min`, sql`asc`];
  const { rows } = await sql<{ edge: number | null }>`
    select ${nearest}((
      select at from readings where device = number and at >= ${range.from} and at <= ${range.to}
      order by at ${order} limit 1 offset ${count - 1}
    )) as edge from devices where number in (${numberList(db, watches.keys())})`.execute(db);
  const edge = rows[0]?.edge ?? null;
  if (edge === null) return range;
  return isNewestFirst ? { ...range, from: edge } : { ...range, to: edge };
}

interface Order extends Sort {
  /** The very same order, from its last row to its first. */
  backwards?: boolean;
}

/** Rows without the value come last, and ties newest first, so that pages never overlap. */
function orderOf({ watches }: Match, { sortBy, sortOrder, backwards = false }: Order): string {
  const by = (term: string, isAscending: boolean): string =>
    `${term} ${isAscending === backwards ? 'desc' : 'asc'}`;
  const isAscending = sortOrder === 'asc';
  if (sortBy === 'timestamp') return `${by('at', isAscending)}, ${by('device', true)}`;

  const ranks = [...watches.keys()].map((number, rank) => `when ${number} then ${rank}`);
  const first =
    sortBy === 'device_id'
      ? by(`case device ${ranks.join(' ')} end`, isAscending)
      : `${by(sortBy, isAscending)} nulls ${backwards ? 'first' : 'last'}`;
  return `${first}, ${by('at', false)}, ${by('device', true)}`;
}

export async function selectMatches(
  db: Database,
  match: Match,
  order: Order,
  limit: number,
  offset = 0,
): Promise<ReadingsTable[]> {
  const { rows } = await sql<ReadingsTable>`
    select readings.* from ${source(db, match)}
    order by ${sql.raw(orderOf(match, order))} limit ${limit} offset ${offset}`.execute(db);
  return rows;
}
