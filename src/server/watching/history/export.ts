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
import type { Sort } from '../../../domain/metrics/sort-columns';
import type { TimeRange } from '../../../domain/time/timestamps';
import { createWallClock } from '../../../domain/time/wall-clock';
import type { Database } from '../../platform/db/tables';
import {
  type Candidate,
  forEachMatch,
  listCandidates,
  type Match,
  openCandidate,
  type Source,
} from './matches';
import { dayOf, rowReader, type StoredReading, sliceTime } from './storage/block';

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

/** The lines of several devices are sorted by time, about so many at once. */
const LINES_A_BATCH = 20_000;
const CHARACTERS_A_PART = 100_000;

interface Line {
  at: number;
  placement: number;
  text: string;
  rank: number;
}

type ToLine = (reading: StoredReading, source: Source) => Line;
type Batches = AsyncGenerator<Line[]>;

/** Stretches of time, oldest first, each with the blocks that reach into it. */
function inWindows(candidates: readonly Candidate[]): [TimeRange, Candidate[]][] {
  const days = new Map<number, Candidate[]>();
  for (const candidate of candidates) {
    const { from } = dayOf(candidate.outline.first_at);
    if (!days.get(from)?.push(candidate)) days.set(from, [candidate]);
  }
  return [...days]
    .sort(([a], [b]) => a - b)
    .flatMap(([, own]) => {
      const outlines = own.map(({ outline }) => outline);
      const first = outlines.reduce(
        (at, { first_at }) => Math.min(at, first_at),
        Number.POSITIVE_INFINITY,
      );
      const last = outlines.reduce((at, { last_at }) => Math.max(at, last_at), first);
      const length = Math.ceil(outlines.reduce((sum, { count }) => sum + count, 0) / LINES_A_BATCH);
      const widthMs = Math.ceil((last + 1 - first) / length);
      return Array.from({ length }, (_, index): [TimeRange, Candidate[]] => [
        { from: first + index * widthMs, to: first + (index + 1) * widthMs - 1 },
        own,
      ]);
    });
}

async function* byTime(
  db: Database,
  match: Match,
  sortOrder: Sort['sortOrder'],
  toLine: ToLine,
): Batches {
  const sign = sortOrder === 'asc' ? 1 : -1;
  const windows = inWindows(await listCandidates(db, match));
  for (const [window, candidates] of sign > 0 ? windows : windows.reverse()) {
    const lines: Line[] = [];
    for (const candidate of candidates) {
      const { first_at, last_at } = candidate.outline;
      if (last_at < window.from || first_at > window.to) continue;
      const block = sliceTime(await openCandidate(db, candidate), window);
      const read = rowReader(block);
      forEachMatch(candidate, block, (row) => lines.push(toLine(read(row), candidate.source)));
    }
    yield lines.sort((a, b) => sign * (a.at - b.at) || a.placement - b.placement);
  }
}

async function* byDevice(
  db: Database,
  match: Match,
  sortOrder: Sort['sortOrder'],
  toLine: ToLine,
): Batches {
  const entries = [...match.sources];
  for (const entry of sortOrder === 'asc' ? entries : entries.reverse()) {
    yield* byTime(db, { ...match, sources: new Map([entry]) }, 'desc', toLine);
  }
}

/** No index orders a value, so the lines are read once, newest first, and sorted on the disk. */
async function* byRank(batches: Batches): AsyncGenerator<string> {
  const spool = openSpool();
  try {
    for await (const lines of batches) {
      for (const { rank, text } of lines) spool.add(rank, text);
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
  const clock = createWallClock(timeZone);
  const toLine: ToLine = (reading, { device, sensors }) => {
    const { at, means } = reading;
    const text =
      by === 'sensor'
        ? sensorCsvLines(device.device_id, sensors, reading, clock)
        : csvLine(
            device.device_id,
            Object.assign(
              byMetric((metric) => means[metric]?.value),
              { at },
            ),
            clock,
          );
    const value = means[sortBy]?.value ?? null;
    const rank = value === null ? Number.POSITIVE_INFINITY : sortOrder === 'asc' ? value : -value;
    return { at, placement: device.placement, text, rank };
  };

  if (sortBy === 'timestamp' || sortBy === 'device_id') {
    const batches = (sortBy === 'timestamp' ? byTime : byDevice)(db, match, sortOrder, toLine);
    for await (const lines of batches) yield lines.map(({ text }) => text).join('');
  } else yield* byRank(byTime(db, match, 'desc', toLine));
}
