import { type RawBuilder, sql } from 'kysely';
import { type LimitSources, limitsBetween } from '../../../domain/flocks/limits-at';
import { bandOf, type Limits } from '../../../domain/metrics/limits';
import { factsOf, METRICS, SENSOR_RANGES } from '../../../domain/metrics/metrics';
import type { CellStatus, Sort } from '../../../domain/metrics/status';
import { ALL_TIME, type TimeRange } from '../../../domain/time/timestamps';
import { numberList } from '../../platform/db/prepared';
import type { Database } from '../../platform/db/tables';
import type { DeviceRow } from '../../things/houses/device-rows';
import type { SensorRow } from '../../things/houses/sensors';
import type { ReadingsTable } from '../tables';
import { totalsOver } from './aggregate';
import { wholeSince } from './retention';

/** `cellStatus` rounds an excess to a millionth, so its tolerance reaches half of one further. */
const ROUNDING = 0.5e-6;

/** For each metric, where it stops being optimal and where it turns critical, each low then high. */
function boundsOf(limits: Limits): number[] {
  return METRICS.flatMap((metric) => {
    const { low = SENSOR_RANGES[metric].min, high, warning = high } = bandOf(metric, limits);
    const tolerance = (factsOf(metric).tolerance ?? 0) + ROUNDING;
    return [low, warning, low - tolerance, high + tolerance];
  });
}

/** A row for each stretch of the range in which a device's limits stood still. */
function periodsOf({ device, rules }: Source, { from, to }: TimeRange): number[][] {
  return limitsBetween(rules, from, to).map((period, index, periods) => [
    device.placement,
    period.from,
    periods[index + 1]?.from ?? to + 1,
    ...boundsOf(period.limits),
  ]);
}

/** Both databases call the columns of `values` column1, column2 and so on. */
const [PLACEMENT, START, END, FIRST_BOUND] = ['column1', 'column2', 'column3', 4];

/** True, never null, when any value is outside the pair of bounds at `place` among its four. */
function anyOutside(place: 0 | 2): string {
  const tests = METRICS.map((metric, index) => {
    const low = FIRST_BOUND + 4 * index + place;
    return `coalesce(${metric}_min, ${metric}) < column${low} or coalesce(${metric}_max, ${metric}) > column${low + 1}`;
  });
  return `coalesce(${tests.join(' or ')}, false)`;
}

/** A row is as bad as its worst value, and never optimal with one that failed or is suspect. */
const TESTS: Record<CellStatus, string> = {
  optimal: `faults is null and not ${anyOutside(0)}`,
  warning: `${anyOutside(0)} and not ${anyOutside(2)}`,
  critical: anyOutside(2),
};

/**
 * The `from` and `where` of the readings with a status. Limits join as rows, so that a flock's
 * daily changes cost one walk of the key each, and not one more test of every reading.
 */
function readingsWithStatus(
  sources: readonly Source[],
  range: TimeRange,
  status: CellStatus,
): RawBuilder<unknown> {
  const periods = sources.flatMap((each) => periodsOf(each, range));
  return sql.raw(`(values ${periods.map((row) => `(${row})`)}) as periods cross join readings
    where placement = ${PLACEMENT} and at >= ${START} and at < ${END} and ${TESTS[status]}`);
}

export type Condition = RawBuilder<unknown>;

/** A device in one house, with what its readings there are shown and judged by. */
export interface Source {
  device: DeviceRow;
  sensors: readonly SensorRow[];
  rules: LimitSources;
}

/** Which readings are wanted. */
export interface Match {
  /** By placement, in the order of the devices' ids. */
  sources: ReadonlyMap<number, Source>;
  range: TimeRange;
  status?: CellStatus;
  /** On a row's own columns. */
  conditions: readonly Condition[];
}

function fromClause(
  db: Database,
  { sources, range, status, conditions }: Match,
): RawBuilder<unknown> {
  // Naming the devices lets the database walk each one's key instead of the whole table.
  const rows = status
    ? readingsWithStatus([...sources.values()], range, status)
    : sql`readings where placement in (${numberList(db, sources.keys())})
        and at >= ${range.from} and at <= ${range.to}`;
  return sql.join([rows, ...conditions.map((condition) => sql`(${condition})`)], sql` and `);
}

async function countRows(db: Database, match: Match): Promise<number> {
  const count = sql<{ total: number }>`select count(*) as total from ${fromClause(db, match)}`;
  return (await count.execute(db)).rows[0]?.total ?? 0;
}

/** Reads rows only where a filter looks at their values. */
export async function countMatches(db: Database, match: Match): Promise<number> {
  const { sources, range } = match;
  if (sources.size === 0) return 0;
  if (match.status || match.conditions.length > 0) return countRows(db, match);
  if (range.from === ALL_TIME.from && range.to === ALL_TIME.to) {
    return [...sources.values()].reduce((sum, { device }) => sum + device.reading_count, 0);
  }
  const since = wholeSince([...sources.values()].map(({ device }) => device));
  const early = { ...range, to: Math.min(range.to, since - 1) };
  const late = { ...range, from: Math.max(range.from, since) };
  const unpruned = early.from <= early.to ? await countRows(db, { ...match, range: early }) : 0;
  if (late.from > late.to) return unpruned;
  return unpruned + (await totalsOver(db, [...sources.keys()], late)).readings;
}

/**
 * The end of the range in which one device has `count` readings and none has more. It holds the
 * first `count` of all devices together, and is found without reading further.
 */
export async function nearestWindow(
  db: Database,
  { sources, range }: Match,
  count: number,
  isNewestFirst: boolean,
): Promise<TimeRange> {
  const [nearest, order] = isNewestFirst ? [sql`max`, sql`desc`] : [sql`min`, sql`asc`];
  const { rows } = await sql<{ edge: number | null }>`
    select ${nearest}((
      select at from readings where placement = number and at >= ${range.from} and at <= ${range.to}
      order by at ${order} limit 1 offset ${count - 1}
    )) as edge from placements where number in (${numberList(db, sources.keys())})`.execute(db);
  const edge = rows[0]?.edge ?? null;
  if (edge === null) return range;
  return isNewestFirst ? { ...range, from: edge } : { ...range, to: edge };
}

interface Order extends Sort {
  /** The very same order, from its last row to its first. */
  backwards?: boolean;
}

/** Rows without the value come last, and ties newest first, so that pages never overlap. */
function orderOf({ sources }: Match, { sortBy, sortOrder, backwards = false }: Order): string {
  const by = (term: string, isAscending: boolean): string =>
    `${term} ${isAscending === backwards ? 'desc' : 'asc'}`;
  const isAscending = sortOrder === 'asc';
  if (sortBy === 'timestamp') return `${by('at', isAscending)}, ${by('placement', true)}`;

  const ranks = [...sources.keys()].map((number, rank) => `when ${number} then ${rank}`);
  const first =
    sortBy === 'device_id'
      ? by(`case placement ${ranks.join(' ')} end`, isAscending)
      : `${by(sortBy, isAscending)} nulls ${backwards ? 'first' : 'last'}`;
  return `${first}, ${by('at', false)}, ${by('placement', true)}`;
}

export async function selectMatches(
  db: Database,
  match: Match,
  order: Order,
  limit: number,
  offset = 0,
): Promise<ReadingsTable[]> {
  const { rows } = await sql<ReadingsTable>`
    select readings.* from ${fromClause(db, match)}
    order by ${sql.raw(orderOf(match, order))} limit ${limit} offset ${offset}`.execute(db);
  return rows;
}
