/*
 * An export is many short queries, each asked only when the client has taken the last. No cursor
 * stays open, so a slow client holds no connection, and memory is one batch whatever the total.
 */
import { setImmediate } from 'node:timers/promises';
import { sql } from 'kysely';
import { byMetric, type Metric } from '../../domain/metrics';
import type { Sort } from '../../domain/reading-table';
import { CSV_HEADER, csvLine } from '../../domain/readings-csv';
import { createWallClock } from '../../domain/wall-clock';
import type { Database, ReadingsTable } from '../db/tables';
import { type Condition, type Match, nearestWindow, selectMatches } from './matches';
import { fromColumns } from './reading-columns';

const WINDOW_ROWS = 2000;
/** No index orders a value, so each of these batches costs a pass over all that match. */
const SORTED_BATCH_ROWS = 20_000;
/** Few enough that a reading which arrives meanwhile waits a few milliseconds. */
const ROWS_A_TURN = 1000;

type Batches = AsyncGenerator<ReadingsTable[]>;

function narrowed(match: Match, ...conditions: Condition[]): Match {
  return { ...match, conditions: [...match.conditions, ...conditions] };
}

async function* byTime(db: Database, match: Match, sortOrder: Sort['sortOrder']): Batches {
  const isNewestFirst = sortOrder === 'desc';
  const each = Math.ceil(WINDOW_ROWS / match.watches.size);
  let left = match.range;
  while (left.from <= left.to) {
    const range = await nearestWindow(db, { ...match, range: left }, each, isNewestFirst);
    // No limit: a row that arrives between the two queries must not push another out.
    const order: Sort = { sortBy: 'timestamp', sortOrder };
    yield await selectMatches(db, { ...match, range }, order, Number.MAX_SAFE_INTEGER);
    left = isNewestFirst ? { ...left, to: range.from - 1 } : { ...left, from: range.to + 1 };
  }
}

async function* byDevice(db: Database, match: Match, sortOrder: Sort['sortOrder']): Batches {
  const entries = [...match.watches];
  for (const entry of sortOrder === 'asc' ? entries : entries.reverse()) {
    yield* byTime(db, { ...match, watches: new Map([entry]) }, 'desc');
  }
}

async function* byValue(db: Database, match: Match, sort: Sort, metric: Metric): Batches {
  const value = sql.ref(metric);
  const beyond = sql.raw(sort.sortOrder === 'asc' ? '>' : '<');
  let rest: Condition = sql`${value} is not null`;
  for (;;) {
    const rows = await selectMatches(db, narrowed(match, rest), sort, SORTED_BATCH_ROWS);
    yield rows;
    const last = rows[SORTED_BATCH_ROWS - 1];
    if (!last) break;
    rest = sql`${value} ${beyond} ${last[metric]} or ${value} = ${last[metric]}
      and (at < ${last.at} or at = ${last.at} and device > ${last.device})`;
  }
  yield* byTime(db, narrowed(match, sql`${value} is null`), 'desc');
}

function batchesOf(db: Database, match: Match, sort: Sort): Batches {
  if (sort.sortBy === 'timestamp') return byTime(db, match, sort.sortOrder);
  if (sort.sortBy === 'device_id') return byDevice(db, match, sort.sortOrder);
  return byValue(db, match, sort, sort.sortBy);
}

/** The file in parts, with its rows in the order of the table's pages. */
export async function* exportCsv(
  db: Database,
  match: Match,
  sort: Sort,
  timeZone: string,
): AsyncGenerator<string> {
  yield CSV_HEADER;
  if (match.watches.size === 0) return;
  const clock = createWallClock(timeZone);
  const toLine = (row: ReadingsTable): string => {
    const judged = fromColumns(row);
    const values = { ...byMetric((metric) => judged[metric]?.value), at: row.at };
    return csvLine(match.watches.get(row.device)?.device.device_id ?? '', values, clock);
  };

  for await (const rows of batchesOf(db, match, sort)) {
    for (let start = 0; start < rows.length; start += ROWS_A_TURN) {
      yield rows
        .slice(start, start + ROWS_A_TURN)
        .map(toLine)
        .join('');
      await setImmediate();
    }
  }
}
