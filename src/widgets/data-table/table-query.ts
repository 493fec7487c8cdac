import type { I18n } from '@lingui/core';
import type { LatestReading } from '../../domain/api/summary';
import { CELL_GAPS } from '../../domain/metrics/status';
import { foldText, namesDevice } from '../../domain/text/search-text';
import { DAY_MS, MINUTE_MS, SECOND_MS, toIso } from '../../domain/time/durations';
import { instantsOf, type WallClock } from '../../domain/time/wall-clock';
import { LOCALES } from '../../i18n/language';
import type { Query } from '../../store/http/api-client';
import { GAP_WORDS } from './cell-text';
import type { TableView } from './table-view';

/** Both ends count. In an hour that the clocks skipped, `to` is before `from`. */
interface Span {
  from: number;
  to: number;
}

const TIME =
  /^(.*?)(?:^|,? |t|,? at )(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?(am|pm|ص|م)? ?(z|[+-]\d\d:\d\d)?$/;
const DATES = [
  /^(?<year>\d{4})[-/](?<month>\d\d?)(?:[-/](?<day>\d\d?))?$/,
  /^(?<day>\d\d?)[-/.](?<month>\d\d?)[-/.](?<year>\d{4})$/,
  /^(?<day>\d\d?) (?<month>[^\d ,]+),?(?: (?<year>\d{4}))?$/,
  /^(?<month>[^\d ,]+) (?<day>\d\d?),?(?: (?<year>\d{4}))?$/,
  /^(?<month>[^\d ,]+) (?<year>\d{4})$/,
];
const MIN_MONTH_NAME = 3;

/** From 0, by a number or by the start of its name in any of our languages; -1 if neither. */
function monthOf(text: string): number {
  if (/^\d+$/.test(text)) return Number(text) - 1;
  if (text.length < MIN_MONTH_NAME) return -1;
  const names = Object.values(LOCALES).flatMap((locale) => {
    const { format } = new Intl.DateTimeFormat(locale, { month: 'long', timeZone: 'UTC' });
    return Array.from({ length: 12 }, (_, month) => foldText(format(Date.UTC(2000, month))));
  });
  return names.findIndex((name) => name.startsWith(text.replace(/\.$/, ''))) % 12;
}

/** A day or a month as the farm's clock reads it. With no year it is the latest that has begun. */
function readDate(text: string, wallNow: number): Span | null {
  const parts = DATES.map((pattern) => pattern.exec(text)?.groups).find(Boolean);
  if (!parts) return null;
  const [month, day] = [monthOf(parts.month ?? ''), Number(parts.day ?? 1)];
  const thisYear = new Date(wallNow).getUTCFullYear();
  const latestYear = Date.UTC(thisYear, month, day) > wallNow ? thisYear - 1 : thisYear;
  const year = Number(parts.year ?? latestYear);
  const from = Date.UTC(year, month, day);
  // `Date` would roll 30 February over into March.
  if (new Date(from).getUTCMonth() !== month) return null;
  return { from, to: (parts.day ? from + DAY_MS : Date.UTC(year, month + 1)) - 1 };
}

function readTime(day: Span, [hours, minutes, seconds, half]: (string | undefined)[]): Span | null {
  const isAfternoon = half === 'pm' || half === 'م';
  const hour = half ? (Number(hours) % 12) + (isAfternoon ? 12 : 0) : Number(hours);
  const [minute, second] = [Number(minutes), Number(seconds ?? 0)];
  if (day.to - day.from > DAY_MS || hour > 23 || minute > 59 || second > 59) return null;
  const from = day.from + (hour * 60 + minute) * MINUTE_MS + second * SECOND_MS;
  return { from, to: from + (seconds ? SECOND_MS : MINUTE_MS) - 1 };
}

/** A time with no date is the latest such time that has begun. */
function readBareTime(wallNow: number, time: (string | undefined)[]): Span | null {
  const midnight = wallNow - (wallNow % DAY_MS);
  const onDay = (from: number): Span | null => readTime({ from, to: from + DAY_MS - 1 }, time);
  const today = onDay(midnight);
  return today && today.from > wallNow ? onDay(midnight - DAY_MS) : today;
}

/** The month, day, minute or second that a text names on the farm's clock, or null. */
export function readTypedTime(typed: string, clock: WallClock, now: number): Span | null {
  const text = foldText(typed).replace(/،/g, ',');
  const [, date = text, ...time] = TIME.exec(text) ?? [];
  const day = readDate(date, clock(now));
  const dated = day && time.length > 0 ? readTime(day, time) : day;
  const wall = date === '' && time.length > 0 ? readBareTime(clock(now), time) : dated;
  if (!wall) return null;

  const offset = time[4]?.toUpperCase();
  if (!offset) {
    return { from: instantsOf(clock, wall.from).first, to: instantsOf(clock, wall.to).last };
  }
  const shift = Date.parse(`1970-01-01T00:00${offset}`);
  return Number.isNaN(shift) ? null : { from: wall.from + shift, to: wall.to + shift };
}

const MIN_WORD = 4;

interface SearchContext {
  i18n: I18n;
  devices: readonly LatestReading[];
  clock: WallClock;
  now: number;
}

/** The server searches ids, names and values. Dates and words it needs as filters. */
function readSearch({ search, from, to }: TableView, context: SearchContext): Query | null {
  const { i18n, devices, clock, now } = context;
  const text = foldText(search);
  if (!text) return {};
  if (devices.some((one) => namesDevice(search, one.device_id, one.device_name))) return { search };

  const holds = CELL_GAPS.find((gap) => foldText(i18n._(GAP_WORDS[gap])).includes(text));
  if (holds && text.length >= MIN_WORD) return { holds };

  const lastAllowed = readTypedTime(to, clock, now)?.to ?? Number.POSITIVE_INFINITY;
  // What is typed without its day or year means the latest that the filters allow.
  const typed = readTypedTime(search, clock, Math.min(now, lastAllowed));
  if (!typed) return { search };
  const start = Math.max(typed.from, readTypedTime(from, clock, now)?.from ?? typed.from);
  const end = Math.min(typed.to, lastAllowed);
  return start <= end ? { startDate: toIso(start), endDate: toIso(end) } : null;
}

/** What to ask the server for all pages of a view, or null where nothing can match. */
export function queryOf(view: TableView, context: SearchContext): Query | null {
  const { device, status, from, to, sortBy, sortOrder } = view;
  const search = readSearch(view, context);
  const isKnown =
    !device || context.devices.some((one) => [one.id, one.device_id].includes(device));
  if (!search || !isKnown || (to && from > to)) return null;
  return {
    device_id: device || undefined,
    status: status || undefined,
    startDate: from || undefined,
    endDate: to || undefined,
    sortBy,
    sortOrder,
    ...search,
  };
}
