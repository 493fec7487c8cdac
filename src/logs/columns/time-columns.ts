import { anyWord, plainWords } from '../../domain/text/plain-words';
import { toPlainDigits } from '../../domain/text/typed-number';
import { hasDate, readStamp, type Stamp } from '../cells/stamps';
import { findZone, type Zone } from '../cells/zones';
import { LogError } from '../files/problems';
import { findColumn } from './choices';
import { namesTime } from './column-words';
import type { Layout } from './layout';

/** The places of the cells that make up a row's time. */
interface TimeParts {
  /** One column, or the year's, the month's and the day's. */
  date: number[];
  /** None, one, or the hour's followed by the minute's and the second's. */
  clock: number[];
  /** Whether the clock starts with a bare hour. */
  isHourly: boolean;
  /** A column of nothing but AM and PM. */
  half?: number;
}

const YEAR = /^(year|yr|yy(yy)?|ano|annee|anno|jahr|سنه|عام)$/;
const MONTH = /^(month|mon?|mm|mes|mois|mese|monat|شهر)$/;
const DAY = /^(day|dy|dd|dia|jour|giorno|tag|يوم)$/;
const HOUR = /^(hour|hr|hh|hora|heure|ora|stunde|ساعه)( utc| gmt| local)?$/;
const MINUTE = /^(minut[eo]|min|mi|mn|mm|دقيقه)$/;
const SECOND = /^(seconde?|sec|ss|segundo|sekunde|ثانيه)$/;
const HALF_DAY = /^([ap]\.?m\.?|ص|م)$/i;
const SHORT_NUMBER = /^[\d٠-٩۰-۹]{1,2}$/;

/** A line of totals or a remark must not decide what a column is. */
function mostlyHolds({ sample }: Layout, index: number, form: RegExp): boolean {
  return sample.filter(({ cells }) => form.test(cells[index] ?? '')).length > sample.length / 2;
}

/** The columns of year, month and day, where there are all three. */
function findSplitDate({ labels }: Layout): number[] | undefined {
  const words = labels.map(plainWords);
  const date = [YEAR, MONTH, DAY].map((name) => words.findIndex((word) => name.test(word)));
  return date.includes(-1) ? undefined : date;
}

/** `Min` is a minimum anywhere but right after the hour. */
function findSplitClock(layout: Layout): number[] {
  const words = layout.labels.map(plainWords);
  const hour = words.findIndex(
    (word, at) => HOUR.test(word) && mostlyHolds(layout, at, SHORT_NUMBER),
  );
  if (hour < 0) return [];
  if (!MINUTE.test(words[hour + 1] ?? '')) return [hour];
  return SECOND.test(words[hour + 2] ?? '') ? [hour, hour + 1, hour + 2] : [hour, hour + 1];
}

function timeParts(layout: Layout, date: number[], clock: number[]): TimeParts {
  const next = (clock.at(-1) ?? date.at(-1) ?? 0) + 1;
  return {
    date,
    clock,
    isHourly: mostlyHolds(layout, clock[0] ?? -1, SHORT_NUMBER),
    half: mostlyHolds(layout, next, HALF_DAY) ? next : undefined,
  };
}

export function placesOf({ date, clock, half }: TimeParts): number[] {
  return [...date, ...clock, ...(half === undefined ? [] : [half])];
}

const withHalf = (text: string, { half }: TimeParts, cells: string[]): string =>
  half === undefined || text === '' ? text : `${text} ${cells[half] ?? ''}`;

/** The date as one cell would hold it. Empty where a part is missing. */
export function dateText(parts: TimeParts, cells: string[]): string {
  const { date, clock } = parts;
  if (date.length === 1) {
    const cell = cells[date[0] ?? -1] ?? '';
    return clock.length === 0 ? withHalf(cell, parts, cells) : cell;
  }
  const [year = '', month, day] = date.map((index) => toPlainDigits(cells[index] ?? ''));
  return year && month && day ? `${year.length === 2 ? '20' : ''}${year}-${month}-${day}` : '';
}

/** The same of the time of day. Undefined where it has no column of its own. */
export function clockText(parts: TimeParts, cells: string[]): string | undefined {
  const { clock, isHourly } = parts;
  if (clock.length === 0) return undefined;
  if (!isHourly) return withHalf(cells[clock[0] ?? -1] ?? '', parts, cells);
  const numbers = clock.map((index) => cells[index] ?? '');
  if (numbers.includes('')) return '';
  const [hour, minute = '0', second = '0'] = numbers;
  const seconds = second.replace(/^\d(?!\d)/, '0$&').padStart(2, '0');
  return withHalf(`${hour}:${minute.padStart(2, '0')}:${seconds}`, parts, cells);
}

/** Where a table keeps its times: in one column, or in several. */
export interface TimeColumns extends TimeParts {
  name: string;
  /** As the header, or a title line, names it. */
  zone?: Zone;
}

type Kind = 'instant' | 'full' | 'date' | 'clock';

const JOINER = ' + ';
const SAMPLED_CELLS = 100;
const ZONE_LINE = /time ?zone|zeitzone|fuseau|fuso|zona horaria|المنطقة الزمنية|التوقيت/i;
const BARE_NUMBER = /^[\d٠-٩]+([.,٫][\d٠-٩]+)?$/;

/** When a day's highest or lowest came is not when its row was written. */
const OF_AN_EXTREME = anyWord('(?<!\\d )(min|max)|minim\\w+|maxim\\w+|peak|lowest|highest');

function kindOf(layout: Layout, index: number): Kind | undefined {
  const cells = layout.sample.map((row) => row.cells[index] ?? '').filter(Boolean);
  // A column of numbers is more likely a serial number than a time, unless its name says so.
  const takesNumbers = !layout.header || namesTime(layout.labels[index] ?? '');
  const stamps = cells
    .slice(0, SAMPLED_CELLS)
    .map((cell) => (takesNumbers || !BARE_NUMBER.test(cell) ? readStamp(cell) : null))
    .filter((stamp): stamp is Stamp => stamp !== null);
  if (stamps.length === 0 || stamps.length < Math.min(cells.length, SAMPLED_CELLS) / 4) return;
  const dated = stamps.filter(hasDate);
  if (dated.length < stamps.length / 2) return 'clock';
  if (dated.every(({ offsetMs }) => offsetMs !== undefined)) return 'instant';
  // A spreadsheet writes a plain date with 00:00 behind it.
  const hasClocks = dated.some(({ clockMs }) => clockMs);
  return hasClocks ? 'full' : 'date';
}

function describe(layout: Layout, date: number[], clock: number[]): TimeColumns {
  const indexes = [...date, ...clock];
  const titles = layout.titles.filter((title) => ZONE_LINE.test(title));
  const texts = [...indexes.map((index) => layout.labels[index] ?? ''), ...titles];
  const zone = texts.map(findZone).find((found) => found !== undefined);
  return {
    name: indexes.map((index) => layout.names[index]).join(JOINER),
    ...timeParts(layout, date, clock),
    zone,
  };
}

function timesIn({ sample }: Layout, columns: TimeColumns): string {
  const stamps = sample.slice(0, SAMPLED_CELLS).map(({ cells }) => {
    const { day, numbers, clockMs = 0, offsetMs } = readStamp(dateText(columns, cells)) ?? {};
    return [day, numbers, clockMs, offsetMs, clockText(columns, cells)];
  });
  return [columns.zone, ...stamps].join();
}

/** Each way to read the table's times, and those of them that are equally the best. */
export function findTimeColumns(
  layout: Layout,
  metricColumns: (number | undefined)[] = [],
): { all: TimeColumns[]; best: TimeColumns[] } {
  const isOfExtreme = (index: number): boolean =>
    OF_AN_EXTREME.test(plainWords(layout.labels[index] ?? ''));
  const kinds = layout.names.map((_, index) => {
    const kind = metricColumns.includes(index) ? undefined : kindOf(layout, index);
    return kind === 'clock' && isOfExtreme(index) ? undefined : kind;
  });
  const splitDate = findSplitDate(layout);
  const dates = kinds.flatMap((kind, index) =>
    kind === undefined || kind === 'clock' ? [] : [{ kind, date: [index] }],
  );
  if (splitDate) dates.push({ kind: 'date', date: splitDate });
  const splitClock = findSplitClock(layout);

  function clockBeside(index: number): number[] {
    const after = kinds.indexOf('clock', index);
    const clock = after < 0 ? kinds.indexOf('clock') : after;
    // An hour's column that starts with zeros passes for a spreadsheet's times.
    return clock < 0 || splitClock.includes(clock) ? splitClock : [clock];
  }

  const isOnlyNamed = (index: number): boolean =>
    dates.every(
      ({ date: [other = 0] }) => other === index || !namesTime(layout.labels[other] ?? ''),
    );

  const ranked = dates.flatMap(({ kind, date }) => {
    const [index = 0] = date;
    const clock = kind === 'date' ? clockBeside(index) : [];
    const columns = describe(layout, date, clock);
    const label = layout.labels[index] ?? '';
    const distinct = new Set(layout.sample.map(({ cells }) => dateText(columns, cells))).size;
    const hasClock = kind !== 'date' || clock.length > 0;
    // Several rows a day with no time of day would all fall on midnight.
    const isEnough = hasClock || distinct === layout.sample.length;
    const merits = [
      isEnough,
      distinct > 1 || clock.length > 0,
      !isOfExtreme(index),
      // A daily table's own time is midnight, and says so.
      hasClock || (namesTime(label) && mostlyHolds(layout, index, /:/) && isOnlyNamed(index)),
      // Parts beside a whole time were only worked out from it.
      date.length === 1 && !columns.isHourly,
      namesTime(label),
      kind === 'instant' || columns.zone !== undefined,
      /^timestamp$/i.test(label),
      kind === 'instant',
      clock.length === 0,
      date.length === 1,
    ];
    return [
      { columns, isEnough, rank: merits.reduce((rank, merit) => rank * 2 + Number(merit), 0) },
    ];
  });
  const top = Math.max(...ranked.map(({ rank }) => rank));
  const best = ranked.filter(({ rank, isEnough }) => isEnough && rank === top);
  const times = best.map(({ columns }) => timesIn(layout, columns));
  return {
    all: ranked.map(({ columns }) => columns),
    // The same times in two forms are no choice.
    best: best.flatMap(({ columns }, at) => (times.indexOf(times[at] ?? '') === at ? columns : [])),
  };
}

/** The time that a person named. A date's column brings the clock's beside it along. */
export function chosenTimeColumns(layout: Layout, all: TimeColumns[], asked: string): TimeColumns {
  const parts = layout.names.includes(asked) ? [asked] : asked.split(/ \+ |\+(?!\d)/);
  const places = parts.map((part) => findColumn(layout, part));
  const [first = 0] = places;
  const known = places.length === 1 && all.find((columns) => placesOf(columns).includes(first));
  if (known) return known;
  const dated = places.length === 1 && all.find(({ clock }) => clock.length > 0);
  if (dated && kindOf(layout, first) === 'clock') return describe(layout, dated.date, places);
  const dateLength = places.length > 2 && kindOf(layout, first) !== 'date' ? 3 : 1;
  const columns = describe(layout, places.slice(0, dateLength), places.slice(dateLength));
  if (columns.clock.length > (columns.isHourly ? 3 : 1)) {
    throw new LogError('unknown_column', asked, layout.names);
  }
  return columns;
}
