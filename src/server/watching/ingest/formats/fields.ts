import type { RawValues } from '../../../../domain/metrics/faults';
import { findUnit, toOwnUnit, type Unit } from '../../../../domain/metrics/metric-names';
import { METRICS, type Metric, mapMetrics } from '../../../../domain/metrics/metrics';
import { SECOND_MS } from '../../../../domain/time/durations';
import { lacksOffset, parseTimestamp } from '../../../../domain/time/timestamps';
import type { Fields, SentEntry, SentTime } from './decoded';
import type { Names } from './names';

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
/** With three digits after it, a comma may be parting thousands. */
const DECIMAL_COMMA = /^[+-]?\d+,\d{1,2}$/;
const NOT_A_NUMBER = /^[+-]?(nan|inf|infinity|null|none|unknown|unavailable)$/i;
const MAX_NUMBER = 64;
const TIME_NAME = /^(time_?stamp|ts|time|date_?time)$/i;
const LAST_SEEN_NAME = /^last_?seen(_?(at|epoch))?$/i;
/** As an epoch this is 1973. Tasmota counts the seconds since. */
const MAX_SECONDS_AGO = 1e8;
const UNIT_NAME = /^(temp(erature)?_?)?units?$/i;
const OWN_NAMES = new Set<string>([...METRICS, 'timestamp']);

/** Null is a sensor that answered with nothing, and undefined a text that is no number. */
export function toNumber(sent: unknown): number | null | undefined {
  if (sent === null || typeof sent === 'number') return sent;
  if (typeof sent !== 'string' || sent.length >= MAX_NUMBER) return undefined;
  const text = sent.trim();
  if (DECIMAL.test(text) || DECIMAL_COMMA.test(text)) return Number(text.replace(',', '.'));
  return NOT_A_NUMBER.test(text) ? null : undefined;
}

/** A value that cannot be read fails its own sensor, and costs the others nothing. */
export function readValue(name: string, sent: unknown, names: Names): number | null {
  const value = toNumber(sent);
  if (value === undefined) names.note('not_a_number', name);
  return value ?? null;
}

export function inOwnUnit(metric: Metric, value: number | null, unit?: Unit): number | null {
  return value === null ? null : toOwnUnit(metric, value, unit);
}

export function readTime(name: string, sent: unknown): SentTime {
  if (sent === undefined || sent === null) return { at: null };
  const at = typeof sent === 'string' || typeof sent === 'number' ? parseTimestamp(sent) : null;
  if (at === null) return { at, unreadableTime: name };
  return typeof sent === 'string' && lacksOffset(sent) ? { at, lacksOffset: true } : { at };
}

/** A bridge republishes old state, and says when the sensor itself was last heard. */
function readLastSeen(fields: Fields, now: number): SentTime | null {
  const name = Object.keys(fields).find((each) => LAST_SEEN_NAME.test(each));
  const sent = name && fields[name];
  if (typeof sent === 'number' && sent >= 0 && sent < MAX_SECONDS_AGO) {
    return { at: now - Math.round(sent * SECOND_MS), timing: 'relative', isLastSeen: true };
  }
  const time = readTime(name ?? '', sent);
  return time.at === null ? null : { ...time, isLastSeen: true };
}

/** The temperature's unit, from a field such as `"TempUnit": "F"`. */
export function statedUnit(fields: Fields): Unit | undefined {
  const stated = fields[Object.keys(fields).find((name) => UNIT_NAME.test(name)) ?? 'unit'];
  const isShort = typeof stated === 'string' && stated.length < MAX_NUMBER;
  return isShort ? findUnit('temperature', stated) : undefined;
}

/** Of two names for one metric, the metric's own wins, and otherwise the first. */
export function readMetrics(fields: Fields, names: Names, degrees = statedUnit(fields)): RawValues {
  const raw: RawValues = {};
  for (const [name, sent] of Object.entries(fields)) {
    if (TIME_NAME.test(name) || LAST_SEEN_NAME.test(name) || UNIT_NAME.test(name)) continue;
    const { metric, unit, endsInMetric } = names.meaningOf(name) ?? {};
    if (!metric || !endsInMetric || metric in raw || (name !== metric && metric in fields)) {
      names.unused.add(name);
      continue;
    }
    const fallback = metric === 'temperature' ? degrees : undefined;
    raw[metric] = inOwnUnit(metric, readValue(name, sent, names), unit ?? fallback);
  }
  return raw;
}

/** With only our own names there is nothing to look up, which matters in a batch of thousands. */
function readOwn(fields: Fields, names: Names): SentEntry {
  const raw = mapMetrics(fields, (sent, metric) => readValue(metric, sent, names));
  return Object.assign(readTime('timestamp', fields.timestamp), { raw });
}

/** A flat object: our own form, and the inside of several others. */
export function readFlat(fields: Fields, names: Names, now: number): SentEntry {
  if (Object.keys(fields).every((name) => OWN_NAMES.has(name))) return readOwn(fields, names);
  const other = 'timestamp' in fields ? null : Object.keys(fields).find((n) => TIME_NAME.test(n));
  const timeName = other ?? 'timestamp';
  const time = readLastSeen(fields, now) ?? readTime(timeName, fields[timeName]);
  return { ...time, raw: readMetrics(fields, names) };
}
