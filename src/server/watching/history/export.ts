/*
 * An export is many short queries, each asked only when the client has taken the last. No cursor
 * stays open, so a slow client holds no connection, and memory is one batch whatever the total.
 */

import { setImmediate } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import type { ExportQuery } from '../../../domain/api/readings';
import {
  CSV_HEADER,
  csvLine,
  SENSOR_CSV_HEADER,
  sensorCsvLines,
} from '../../../domain/history/readings-csv';
import { byMetric } from '../../../domain/metrics/metrics';
import type { Sort } from '../../../domain/metrics/status';
import { createWallClock } from '../../../domain/time/wall-clock';
import type { Database } from '../../platform/db/tables';
import type { ReadingsTable } from '../tables';
import { type Match, nearestWindow, selectMatches } from './matches';
import { fromColumns, valuesOfRow } from './reading-columns';

/** Lines wait in memory until there are so many, and those of one rank are then stored as one. */
const LINES_A_FLUSH = 20_000;

interface Spool {
  add(rank: number, line: string): void;
  /** The lowest rank first, and equal ranks in the order in which they were added. */
  sorted(): Iterable<string>;
  close(): void;
}

/** Sorts more text than fits in memory, in a temporary file that goes when it or the process does. */
function openSpool(): Spool {
  const file = new Sqlite('');
  file.exec(`
    pragma journal_mode = off;
    pragma cache_size = -4000;
    create table texts (rank real, text text);
    create index ranks on texts (rank);
    begin`);
  const insert = file.prepare('insert into texts values (?, ?)');
  const waiting = new Map<number, string[]>();
  let lines = 0;

  function flush(): void {
    for (const [rank, texts] of waiting) insert.run(rank, texts.join(''));
    waiting.clear();
  }

  return {
    add(rank, line) {
      const texts = waiting.get(rank) ?? [];
      waiting.set(rank, texts);
      texts.push(line);
      lines += 1;
      if (lines % LINES_A_FLUSH === 0) flush();
    },
    sorted() {
      flush();
      return file
        .prepare<[], string>('select text from texts order by rank, rowid')
        .pluck()
        .iterate();
    },
    close: () => void file.close(),
  };
}

/** Few enough that a reading which arrives meanwhile waits a few milliseconds. */
const WINDOW_ROWS = 2000;
const CHARACTERS_A_PART = 100_000;

type Batches = AsyncGenerator<ReadingsTable[]>;

async function* byTime(db: Database, match: Match, sortOrder: Sort['sortOrder']): Batches {
  const isNewestFirst = sortOrder === 'desc';
  const each = Math.ceil(WINDOW_ROWS / match.sources.size);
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
  const entries = [...match.sources];
  for (const entry of sortOrder === 'asc' ? entries : entries.reverse()) {
    yield* byTime(db, { ...match, sources: new Map([entry]) }, 'desc');
  }
}

/** No index orders a value, so the lines are read once, newest first, and sorted on the disk. */
async function* byValue(
  batches: Batches,
  rankOf: (row: ReadingsTable) => number,
  toLine: (row: ReadingsTable) => string,
): AsyncGenerator<string> {
  const spool = openSpool();
  try {
    for await (const rows of batches) {
      for (const row of rows) spool.add(rankOf(row), toLine(row));
      // Here the work ends if the client has gone.
      yield '';
    }
    let part = '';
    for (const text of spool.sorted()) {
      part += text;
      if (part.length < CHARACTERS_A_PART) continue;
      yield part;
      part = '';
      await setImmediate();
    }
    yield part;
  } finally {
    spool.close();
  }
}

/** The file in parts, with its rows in the order of the table's pages. */
export async function* exportCsv(
  db: Database,
  match: Match,
  { sortBy, sortOrder, by }: ExportQuery,
  timeZone: string,
): AsyncGenerator<string> {
  yield by === 'sensor' ? SENSOR_CSV_HEADER : CSV_HEADER;
  if (match.sources.size === 0) return;
  const clock = createWallClock(timeZone);
  const toLine = (row: ReadingsTable): string => {
    const source = match.sources.get(row.placement);
    const id = source?.device.device_id ?? '';
    if (by === 'sensor')
      return sensorCsvLines(
        id,
        source?.sensors ?? [],
        { at: row.at, values: valuesOfRow(row) },
        clock,
      );
    const judged = fromColumns(row);
    const values = Object.assign(
      byMetric((metric) => judged[metric]?.value),
      { at: row.at },
    );
    return csvLine(id, values, clock);
  };

  if (sortBy === 'timestamp' || sortBy === 'device_id') {
    const batches = (sortBy === 'timestamp' ? byTime : byDevice)(db, match, sortOrder);
    for await (const rows of batches) yield rows.map(toLine).join('');
    return;
  }
  const sign = sortOrder === 'asc' ? 1 : -1;
  const rankOf = ({ [sortBy]: value }: ReadingsTable): number =>
    value === null ? Number.POSITIVE_INFINITY : sign * value;
  yield* byValue(byTime(db, match, 'desc'), rankOf, toLine);
}
