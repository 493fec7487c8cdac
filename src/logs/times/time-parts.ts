/** Times that a logger spreads over several columns, as `Year,Month,Day,Hour,Minute`. */
import { plainWords } from '../../domain/text/plain-words';
import { toPlainDigits } from '../../domain/text/typed-number';
import type { Layout } from '../layout';

/** The places of the cells that make up a row's time. */
export interface TimeParts {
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
export function findSplitDate({ labels }: Layout): number[] | undefined {
  const words = labels.map(plainWords);
  const date = [YEAR, MONTH, DAY].map((name) => words.findIndex((word) => name.test(word)));
  return date.includes(-1) ? undefined : date;
}

/** `Min` is a minimum anywhere but right after the hour. */
export function findSplitClock(layout: Layout): number[] {
  const words = layout.labels.map(plainWords);
  const hour = words.findIndex(
    (word, at) => HOUR.test(word) && mostlyHolds(layout, at, SHORT_NUMBER),
  );
  if (hour < 0) return [];
  if (!MINUTE.test(words[hour + 1] ?? '')) return [hour];
  return SECOND.test(words[hour + 2] ?? '') ? [hour, hour + 1, hour + 2] : [hour, hour + 1];
}

export function timeParts(layout: Layout, date: number[], clock: number[]): TimeParts {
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
