import { EARLIEST_READING_AT, LONGEST_LEAD_MS, parseTimestamp } from '../../domain/timestamps';
import { toPlainDigits } from '../../domain/typed-number';
import { quote, type Unreadable } from './problems';
import { createWallClock } from './wall-clock';

export interface TimeOptions {
  /** The zone of times that name none. Without it, such a time is refused. */
  timeZone?: string;
  now: number;
}

/** Shorter numbers are a spreadsheet's count of days, or a logger's of seconds since power-on. */
const EPOCH = /^\d{9,}([.,]\d+)?$/;
const YEAR_FIRST =
  /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:T| +)(\d\d?):(\d\d)(?::(\d\d)([.,]\d+)?)? ?([AP]M)? ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?$/;
const YEAR_LAST = /^\d\d?[-/.]\d\d?[-/.]\d{2,4}\b/;
const EXAMPLE = '2026-03-01T06:30:00+02:00';

const twoDigits = (part: string | number = 0): string => String(part).padStart(2, '0');

/** The clock time in ISO 8601, and its offset if it has one. */
function splitYearFirst(text: string): { clock: string; offset: string | undefined } | null {
  const parts = YEAR_FIRST.exec(text);
  if (!parts) return null;
  const [, year, month, day, hour, minute, second, fraction = '', half, zone] = parts;
  const hours = half ? (Number(hour) % 12) + (half === 'PM' ? 12 : 0) : hour;
  const date = `${year}-${twoDigits(month)}-${twoDigits(day)}`;
  const time = `${twoDigits(hours)}:${minute}:${twoDigits(second)}${fraction.replace(',', '.')}`;
  return { clock: `${date}T${time}`, offset: zone?.replace(/UTC|GMT/, 'Z') };
}

/** Reads a log's times. Give it the cells in the file's order. */
export function createTimeReader(options: TimeOptions): (cell: string) => number | Unreadable {
  const wallClock = options.timeZone === undefined ? null : createWallClock(options.timeZone);

  function instantOf(cell: string): number | Unreadable | null {
    const text = toPlainDigits(cell).toUpperCase();
    if (EPOCH.test(text)) return parseTimestamp(Number(text.replace(',', '.')));
    if (YEAR_LAST.test(text)) {
      const reason = `${quote(cell)} could put the day or the month first. Write it as ${EXAMPLE}`;
      return { reason, fileWide: true };
    }
    const parts = splitYearFirst(text);
    const at = parts && parseTimestamp(parts.clock + (parts.offset ?? 'Z'));
    if (at === null || parts?.offset) return at;
    if (wallClock === null) {
      const reason = `${quote(cell)} has no time zone. Give one, such as --timezone Africa/Cairo`;
      return { reason, fileWide: true };
    }
    return wallClock(at) ?? { reason: `clocks in ${options.timeZone} skipped ${quote(cell)}` };
  }

  return (cell) => {
    if (cell === '') return { reason: 'it has no timestamp' };
    const at = instantOf(cell) ?? { reason: `${quote(cell)} is not a time such as ${EXAMPLE}` };
    if (typeof at !== 'number') return at;
    if (at < EARLIEST_READING_AT) return { reason: `${quote(cell)} is before the year 2000` };
    return at > options.now + LONGEST_LEAD_MS ? { reason: `${quote(cell)} is in the future` } : at;
  };
}
