import type { RangeQuery } from '../../../domain/api/readings';
import {
  ALL_TIME,
  isPlainDate,
  parseTimestamp,
  type TimeRange,
} from '../../../domain/time/timestamps';
import { createWallClock, startOfDay } from '../../../domain/time/wall-clock';
import { loadFarm } from '../../people/farms/farms';
import type { Context } from '../../platform/context';
import { HttpError } from '../../platform/http/http-error';

function readBound(query: RangeQuery, field: keyof RangeQuery, timeZone: string): number {
  const isEnd = field === 'endDate';
  const text = query[field]?.trim();
  if (!text) return isEnd ? ALL_TIME.to : ALL_TIME.from;

  // An offset's "+" arrives as a space from a client that did not encode it.
  let at = parseTimestamp(text.replace(/(T[\d:.]+) (\d\d:?\d\d)$/, '$1+$2'));
  if (isPlainDate(text)) {
    const clock = createWallClock(timeZone);
    at = isEnd ? startOfDay(clock, text, 1) - 1 : startOfDay(clock, text);
  }
  if (at === null) {
    const message = `${field} must be a date (YYYY-MM-DD) or an ISO 8601 time.`;
    throw new HttpError('invalid_range', message, field);
  }
  return Math.min(Math.max(at, ALL_TIME.from), ALL_TIME.to);
}

/** Plain dates are whole days of the farm. An end that is not given is open. */
export async function readRange(
  context: Context,
  farmId: string,
  query: RangeQuery,
): Promise<TimeRange> {
  const { timezone } = (await loadFarm(context, farmId)).farm;
  const from = readBound(query, 'startDate', timezone);
  const to = readBound(query, 'endDate', timezone);
  if (from > to) throw new HttpError('invalid_range', 'endDate is before startDate.', 'endDate');
  return { from, to };
}
