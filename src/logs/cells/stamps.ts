import { plainWords } from '../../domain/text/plain-words';
import { toPlainDigits } from '../../domain/text/typed-number';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../../domain/time/durations';
import { parseTimestamp } from '../../domain/time/timestamps';
import { fromSerial, LAST_SERIAL } from '../files/sheet-rows';
import { readOffset } from './zones';

/** As Intl gives them: Egypt, the Levant and the Maghreb each have their own. */
const LOCALES = ['en', 'ar-EG', 'ar-SY', 'ar-DZ', 'ar-MA', 'fr', 'de', 'es', 'pt', 'it', 'nl'];

function listMonths(): Map<string, number> {
  const months = new Map([
    ['sep', 9],
    ['sept', 9],
    ['mrz', 3],
  ]);
  for (const locale of LOCALES) {
    for (const style of ['long', 'short'] as const) {
      const { format } = new Intl.DateTimeFormat(locale, { month: style, calendar: 'gregory' });
      for (let month = 1; month <= 12; month += 1) {
        months.set(plainWords(format(Date.UTC(2001, month - 1, 15))), month);
      }
    }
  }
  return months;
}

let months: Map<string, number> | undefined;

/** The month, from 1, that one of these words names. A weekday comes first, so the last counts. */
function findMonth(words: string): number | undefined {
  months ??= listMonths();
  const plain = plainWords(words);
  const names = [plain, ...plain.split(' ').reverse()];
  return names.map((name) => months?.get(name)).find(Boolean);
}

/** What one cell says of a time. */
export interface Stamp {
  /** Midnight of its day, as if in UTC. */
  day?: number;
  /** Instead of `day`, the three numbers of a date such as `01/03/26`, whose order it cannot tell. */
  numbers?: [number, number, number];
  /** Since midnight. */
  clockMs?: number;
  offsetMs?: number;
}

/** A spreadsheet counts days from the end of 1899. These are the years 2000 and 2100. */
const FIRST_SERIAL = 36_526;
const MAX_STAMP_LENGTH = 80;
const NUMBER = /^\d+([.,]\d+)?(e\+?\d+)?$/;
/** Fewer digits are a logger's seconds since power-on. */
const EPOCH = /^(\d{9,10}|\d{12,13}|\d{16}|\d{19})([.,]\d+)?$/;
const COMPACT =
  /^(20\d\d)(\d\d)(\d\d)(?:[t _-](?=\d{4})|(?=\d{4}(?:\d\d)?(?!\d)))(\d\d)(\d\d)(\d\d)?/;
const COMPACT_DATE = /^(20\d\d)(\d\d)(\d\d)$/;
const USUAL = /^(\d{1,4})[-/.](\d\d?)[-/.](\d{1,4})[ T](\d\d?):(\d\d)(?::(\d\d)(\.\d+)?)?$/;
const DOTTED_CLOCK = /(^| )(\d\d?)\.(\d\d)\.(\d\d)$/;
const CLOCK = /(\d\d?)[:h](\d\d)(?:[:'](\d\d)([.,]\d+)?)?/;
const EASTERN_DATE = /^(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일] ?(?=\d|$)/;
const HALF_DAY = /(?<!\p{L})(?:([ap])\.? ?m\.?|(ص|صباح\S*)|(م|مساء\S*))(?!\p{L})/u;
const NUMERIC_DATE =
  /^(?:\p{L}+\.?,? )?(\d{1,4})(?:[-/]|\. ?)(\d\d?)(?:[-/]|\. ?)(\d{1,4})[t .,;:/|_@-]*$/u;

/** Undefined for a day that is not on the calendar. A year of two digits is near 2000. */
export function dayOf(year: number, month: number, day: number): number | undefined {
  const century = year < 69 ? 2000 : 1900;
  const at = Date.UTC(year < 100 ? century + year : year, month - 1, day);
  const isReal = month >= 1 && month <= 12 && day <= 31 && new Date(at).getUTCDate() === day;
  return isReal ? at : undefined;
}

function readNumber(text: string): Stamp | null {
  const number = Number(text.replace(',', '.'));
  if (number < 1) return { clockMs: Math.round((number * DAY_MS) / SECOND_MS) * SECOND_MS };
  if (number >= FIRST_SERIAL && number < LAST_SERIAL) {
    const day = fromSerial(Math.floor(number));
    return Number.isInteger(number) ? { day } : { day, clockMs: fromSerial(number) - day };
  }
  const digits = EPOCH.exec(text)?.[1]?.length;
  // Microseconds and nanoseconds come down to milliseconds.
  const at = digits ? parseTimestamp(number / 10 ** Math.max(0, digits - 13)) : null;
  return at === null ? null : { day: at - (at % DAY_MS), clockMs: at % DAY_MS, offsetMs: 0 };
}

function numericDate(first: string, second = '', third = ''): Stamp | null {
  const [a, b, c] = [Number(first), Number(second), Number(third)];
  if (first.length <= 2) return third.length % 2 === 0 ? { numbers: [a, b, c] } : null;
  const day = dayOf(a, b, c);
  return day === undefined ? null : { day };
}

function readDate(text: string): Stamp | null {
  const [, first, second, third] = NUMERIC_DATE.exec(text) ?? [];
  if (first) return numericDate(first, second, third);
  const day = namedDay(text);
  return day === undefined ? null : { day };
}

/** Adds to the date itself, which spares a copy for each of a million rows. */
function withClock(
  date: Stamp | null,
  clockMs: number | undefined,
  offsetMs?: number,
): Stamp | null {
  if (!date || clockMs === undefined) return null;
  date.clockMs = clockMs;
  date.offsetMs = offsetMs;
  return date;
}

/** `1 Mar 2026`, `March 1st, 2026`, `01-mar-26`, `2026 Mar 1`. */
function namedDay(text: string): number | undefined {
  const [a, b, ...more] = text.match(/\d+/g)?.map(Number) ?? [];
  if (a === undefined || b === undefined || more.length > 0) return undefined;
  const month = findMonth(text.replace(/\d+/g, ' '));
  return month && (a > 31 ? dayOf(a, month, b) : dayOf(b, month, a));
}

function readClock([, hour, minute, second = '0', fraction = '']: string[], half?: 'am' | 'pm') {
  const [h, m, s] = [Number(hour), Number(minute), Number(second + fraction.replace(',', '.'))];
  if (m > 59 || s >= 60 || h > 24 || (h === 24 && m + s > 0)) return undefined;
  const hours = half && h <= 12 ? (h % 12) + (half === 'pm' ? 12 : 0) : h;
  return hours * HOUR_MS + m * MINUTE_MS + Math.floor(s * SECOND_MS + 1e-6);
}

function readDateAndClock(whole: string): Stamp | null {
  const [said, latin, morning] = HALF_DAY.exec(whole) ?? [];
  const half = said ? (latin === 'a' || morning ? 'am' : 'pm') : undefined;
  const text = said ? whole.replace(HALF_DAY, ' ') : whole;
  const clock = CLOCK.exec(text);
  if (!clock) return readDate(text.trim());

  const clockMs = readClock(clock, half);
  const before = text.slice(0, clock.index).trim();
  const after = text
    .slice(clock.index + clock[0].length)
    .replace(/^[ ,]+|[([].*$/g, '')
    .trim();
  const offsetMs = readOffset(after);
  // An abbreviation that we do not know leaves the zone open.
  const rest = offsetMs !== undefined || /^[a-z]{1,5}$/.test(after) ? '' : after;
  const dateText = rest ? `${before} ${rest}`.trim() : before;
  const date = dateText === '' ? {} : readDate(dateText);
  return withClock(date, clockMs, offsetMs);
}

/** Reads a date, a time of day or both, however it is written. Null if it is neither. */
export function readStamp(cell: string): Stamp | null {
  if (cell.length > MAX_STAMP_LENGTH) return null;
  const usual = USUAL.exec(cell);
  if (usual?.[1])
    return withClock(numericDate(usual[1], usual[2], usual[3]), readClock(usual.slice(3)));
  const text = toPlainDigits(cell)
    .toLowerCase()
    .replace(/٫/g, '.')
    .replace(/^'|،/g, '')
    .replace(EASTERN_DATE, '$1-$2-$3 ')
    .replace(COMPACT_DATE, '$1-$2-$3')
    .replace(COMPACT, (_, y, m, d, h, min, s = '00') => `${y}-${m}-${d} ${h}:${min}:${s}`);
  if (NUMBER.test(text)) return readNumber(text);
  // Alone, `06.30.00` would be a date.
  return readDateAndClock(text.includes(' ') ? text.replace(DOTTED_CLOCK, '$1$2:$3:$4') : text);
}

export function hasDate(stamp: Stamp | null): boolean {
  return stamp?.day !== undefined || stamp?.numbers !== undefined;
}
