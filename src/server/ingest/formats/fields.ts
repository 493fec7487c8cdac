import type { RawValues } from '../../../domain/faults';
import { METRICS, type Metric, mapMetrics } from '../../../domain/metrics';
import { parseTimestamp } from '../../../domain/timestamps';
import { findUnit, toOwnUnit, type Unit } from '../../../domain/units';
import { Unusable } from '../problems';
import type { Fields, SentValues } from './decoded';
import type { Names } from './names';

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const NOT_A_NUMBER = /^[+-]?(nan|inf|infinity|null|none|unknown|unavailable)$/i;
const LONGEST_NUMBER = 64;
const TIME_NAME = /^(time_?stamp|ts|time|date_?time)$/i;
const UNIT_NAME = /^(temp(erature)?_?)?units?$/i;
const OWN_NAMES = new Set<string>([...METRICS, 'timestamp']);

/** Null is a sensor that answered with nothing. */
export function readNumber(name: string, sent: unknown): number | null {
  if (sent === null || typeof sent === 'number') return sent;
  if (typeof sent === 'string' && sent.length < LONGEST_NUMBER) {
    if (DECIMAL.test(sent.trim())) return Number(sent);
    if (NOT_A_NUMBER.test(sent.trim())) return null;
  }
  throw new Unusable('not_a_number', name);
}

export function inOwnUnit(metric: Metric, value: number | null, unit?: Unit): number | null {
  return value === null ? null : toOwnUnit(metric, value, unit);
}

export function readTime(name: string, sent: unknown): number | null {
  if (sent === undefined || sent === null) return null;
  const at = typeof sent === 'string' || typeof sent === 'number' ? parseTimestamp(sent) : null;
  if (at === null) throw new Unusable('bad_time', name);
  return at;
}

/** The temperature's unit, from a field such as `"TempUnit": "F"`. */
export function statedUnit(fields: Fields): Unit | undefined {
  const stated = fields[Object.keys(fields).find((name) => UNIT_NAME.test(name)) ?? 'unit'];
  const isShort = typeof stated === 'string' && stated.length < LONGEST_NUMBER;
  return isShort ? findUnit('temperature', stated) : undefined;
}

/** Of two names for one metric, the metric's own wins, and otherwise the first. */
export function readMetrics(fields: Fields, names: Names, degrees = statedUnit(fields)): RawValues {
  const raw: RawValues = {};
  for (const [name, sent] of Object.entries(fields)) {
    if (TIME_NAME.test(name) || UNIT_NAME.test(name)) continue;
    const { metric, unit, endsInMetric } = names.meaningOf(name) ?? {};
    if (!metric || !endsInMetric || metric in raw || (name !== metric && metric in fields)) {
      names.unused.add(name);
      continue;
    }
    const fallback = metric === 'temperature' ? degrees : undefined;
    raw[metric] = inOwnUnit(metric, readNumber(name, sent), unit ?? fallback);
  }
  return raw;
}

/** With only our own names there is nothing to look up, which matters in a batch of thousands. */
function readOwn(fields: Fields): SentValues {
  const raw = mapMetrics(fields, (sent, metric) => readNumber(metric, sent));
  return { raw, at: readTime('timestamp', fields.timestamp) };
}

/** A flat object: our own form, and the inside of several others. */
export function readFlat(fields: Fields, names: Names): SentValues {
  if (Object.keys(fields).every((name) => OWN_NAMES.has(name))) return readOwn(fields);
  const other = 'timestamp' in fields ? null : Object.keys(fields).find((n) => TIME_NAME.test(n));
  const timeName = other ?? 'timestamp';
  return { raw: readMetrics(fields, names), at: readTime(timeName, fields[timeName]) };
}
