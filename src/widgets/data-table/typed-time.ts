import { foldText } from '../../domain/metrics/status';
import { DAY_MS, MINUTE_MS, SECOND_MS } from '../../domain/time/durations';
import { instantsOf, type WallClock } from '../../domain/time/wall-clock';
import { LOCALES } from '../../i18n/language';

/** Both ends count. In an hour that the clocks skipped, `to` is before `from`. */
export interface Span {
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
