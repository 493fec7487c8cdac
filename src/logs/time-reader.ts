import { EARLIEST_READING_AT, MAX_LEAD_MS } from '../domain/time/timestamps';
import { createWallClock, instantsOf, type WallClock } from '../domain/time/wall-clock';
import { dayOf, readStamp, type Stamp } from './cells/stamps';
import { fixedOffset } from './cells/zones';
import type { AnyDateOrder } from './columns/date-order';
import { clockText, dateText, type TimeColumns } from './columns/time-columns';
import type { Row } from './files/log-file';
import { excerpt, type Unreadable } from './files/problems';

/**
 * Turns a log's clock times, given as if they were UTC and in the log's order, into instants.
 * In the hour that comes twice, the order of the rows tells which one is meant. Null is a time
 * that the clocks jumped over.
 */
function followClock(wallClock: WallClock, newestFirst: boolean): (wall: number) => number | null {
  let previous = newestFirst ? Number.POSITIVE_INFINITY : Number.NEGATIVE_INFINITY;

  return (wall) => {
    const { first: earlier, last: later } = instantsOf(wallClock, wall);
    if (later < earlier) return null;

    if (newestFirst) previous = later < previous ? later : earlier;
    else previous = earlier > previous ? earlier : later;
    return previous;
  };
}

export interface TimeRules {
  columns: TimeColumns;
  /** Without it, a date that ends in the year is not read. */
  order: AnyDateOrder | undefined;
  /** The zone of times that name none. Without it they are read as UTC. */
  zone: string | undefined;
  newestFirst: boolean;
  now: number;
}

/** Give it rows in the file's order. Each `series` of them runs through the clock on its own. */
export type TimeReader = (row: Row, series: string) => number | Unreadable;

function midnightOf({ day, numbers }: Stamp, order: TimeRules['order']): number | undefined {
  if (!numbers || !order) return day;
  const [a, b, c] = numbers;
  if (order === 'ymd') return dayOf(a, b, c);
  return order === 'dmy' ? dayOf(c, b, a) : dayOf(c, a, b);
}

/** With no rules, as for a replay, times are ignored. `onLocalTime` hears of those that name no zone. */
export function createTimeReader(
  rules: TimeRules | undefined,
  onLocalTime?: (line: number, text: () => string) => void,
): TimeReader {
  if (!rules) return ({ line }) => line;
  const { columns, order, newestFirst, now } = rules;
  const zone = columns.zone ?? fixedOffset(rules.zone ?? '') ?? rules.zone;
  const wallClock = typeof zone === 'string' ? createWallClock(zone) : undefined;
  const clocks = new Map<string, ReturnType<typeof followClock>>();

  function inZone(wall: number, series: string): number | null {
    if (!wallClock) return wall - Number(zone ?? 0);
    const clock = clocks.get(series) ?? followClock(wallClock, newestFirst);
    clocks.set(series, clock);
    return clock(wall);
  }

  return ({ line, cells }, series) => {
    const dateCell = dateText(columns, cells);
    const clockCell = clockText(columns, cells);
    if (dateCell === '' || clockCell === '') return { code: 'no_time' };
    const text = (): string => excerpt(clockCell ? `${dateCell} ${clockCell}` : dateCell);

    const date = readStamp(dateCell);
    const time = clockCell === undefined ? date : readStamp(clockCell);
    const midnight = date ? midnightOf(date, order) : undefined;
    if (midnight === undefined || !time || (clockCell && time.clockMs === undefined)) {
      return { code: 'not_a_time', text: text() };
    }
    // Spreadsheets leave 00:00 out.
    const wall = midnight + (time.clockMs ?? 0);
    if (time.offsetMs === undefined && columns.zone === undefined) onLocalTime?.(line, text);
    const at = time.offsetMs === undefined ? inZone(wall, series) : wall - time.offsetMs;
    if (at === null) return { code: 'skipped_by_clocks', text: text() };
    if (at < EARLIEST_READING_AT) return { code: 'too_early', text: text() };
    return at > now + MAX_LEAD_MS ? { code: 'in_future', text: text() } : at;
  };
}

/** Whether most steps from one of these rows to the next go back in time. */
export function runsNewestFirst(
  rows: Row[],
  rules: Pick<TimeRules, 'columns' | 'order' | 'now'>,
): boolean {
  const readTime = createTimeReader({ ...rules, zone: undefined, newestFirst: false });
  const times = rows.map((row) => readTime(row, '')).filter((at) => typeof at === 'number');
  return times.reduce((lead, at, place) => lead + Math.sign(at - (times[place - 1] ?? at)), 0) < 0;
}
