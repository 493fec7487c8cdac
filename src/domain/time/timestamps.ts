import { MINUTE_MS, SECOND_MS } from './durations';

/** A clock that has never been set counts from 1970. */
export const EARLIEST_READING_AT: number = Date.UTC(2000, 0, 1);
export const MAX_LEAD_MS: number = MINUTE_MS;

/** As seconds this is the year 5138, and as milliseconds 1973. */
const MIN_EPOCH_MS = 1e11;
/** A `Date` holds nothing further from 1970. */
const FURTHEST_MS = 8.64e15;
const EPOCH = /^-?\d+(\.\d+)?$/;
const PLAIN_DATE = /^\d{4}-\d\d-\d\d$/;
const ISO_8601 =
  /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s?(?:Z|([+-]\d\d)(?::?(\d\d))?)?$/i;

function fromEpoch(epoch: number): number | null {
  if (!Number.isFinite(epoch)) return null;
  const at = Math.round(Math.abs(epoch) < MIN_EPOCH_MS ? epoch * SECOND_MS : epoch);
  return Math.min(Math.max(at, -FURTHEST_MS), FURTHEST_MS);
}

/** Whether `YYYY-MM-DD` is on the calendar: `Date` alone would turn 30 February into March. */
export function isPlainDate(text: string): boolean {
  if (!PLAIN_DATE.test(text)) return false;
  const midnight = Date.parse(`${text}T00:00:00Z`);
  return !Number.isNaN(midnight) && new Date(midnight).toISOString().slice(0, 10) === text;
}

export function lacksOffset(text: string): boolean {
  return /:\d\d([.,]\d+)?$/.test(text.trim()) && !/[+-]\d\d:\d\d$/.test(text.trim());
}

/** Reads ISO 8601, or epoch seconds or milliseconds. A time with no offset is UTC. */
export function parseTimestamp(value: string | number): number | null {
  if (typeof value === 'number') return fromEpoch(value);
  const text = value.trim();
  if (EPOCH.test(text)) return fromEpoch(Number(text));

  const [, date, time, seconds = '00', fraction = '', hours = '+00', minutes = '00'] =
    ISO_8601.exec(text) ?? [];
  if (!date || !isPlainDate(date)) return null;
  const millis = fraction.padEnd(3, '0').slice(0, 3);
  const at = Date.parse(`${date}T${time}:${seconds}.${millis}${hours}:${minutes}`);
  return Number.isNaN(at) ? null : at;
}

/** Both ends count. */
export interface TimeRange {
  from: number;
  to: number;
}

export const ALL_TIME: Readonly<TimeRange> = { from: 0, to: Date.UTC(10_000, 0, 1) - 1 };
