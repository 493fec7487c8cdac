import { MAX_READINGS_PER_CALL } from '../../../../domain/api/ingest';
import {
  type AnyMetric,
  difference,
  isMetric,
  METRICS,
  type Metric,
} from '../../../../domain/metrics/metrics';
import { SECOND_MS } from '../../../../domain/time/durations';
import {
  assertFewEnough,
  attempt,
  type Decoded,
  type Entry,
  type Fields,
  isFields,
  type SentEntry,
  talkOr,
} from './decoded';
import { readInfo } from './fields';
import type { Names } from './names';
import { Unusable } from './problems';
import { converterFor, inOwnUnit, readUnknown, readValue, toKey, toNumber, toSent } from './values';

const BASE_FIELDS = ['bn', 'bt', 'bu', 'bv'];
/** A time below this counts from now (RFC 8428). */
const MIN_ABSOLUTE_SECONDS = 2 ** 28;
const MAX_LABEL = 200;
/** A name such as `urn:dev:ow:10e2073a01080063` says nothing, which leaves it to the unit. */
const ONLY_AN_ID = /^[\da-f-]*$/i;
const METRIC_OF_UNIT = new Map<string, Metric>([
  ['Cel', 'temperature'],
  ['K', 'temperature'],
  ['%RH', 'humidity'],
]);

const label = (sent: unknown): string => (typeof sent === 'string' ? sent.slice(-MAX_LABEL) : '');

function convert(metric: AnyMetric, value: number, unit: string, names: Names): number | null {
  // `%` is a ratio in SenML, but many senders mean a percentage, and no ratio here exceeds 1.
  const isShare = isMetric(metric) && metric !== 'temperature' && (unit === '/' || unit === '%');
  if (isShare && value > 0 && value <= 1) {
    return difference(value * (metric === 'humidity' ? 100 : 1e6), 0);
  }
  const known = converterFor(metric, unit.replace(/^\/(100)?$/, '%'));
  if (!known) names.note('unknown_unit', unit);
  return known ? known(value) : null;
}

function readWhen({ bt = 0, t = 0 }: Fields, now: number): Omit<SentEntry, 'values'> {
  const seconds = (toNumber(bt ?? 0) ?? Number.NaN) + (toNumber(t ?? 0) ?? Number.NaN);
  if (!Number.isFinite(seconds)) throw new Unusable('bad_time', 't');
  if (seconds === 0) return { at: null };
  const ms = Math.round(seconds * SECOND_MS);
  return seconds < MIN_ABSOLUTE_SECONDS ? { at: now + ms, timing: 'relative' } : { at: ms };
}

/** Takes a record with its base fields. One that is not about the air has no values. */
function readRecord(record: Fields, names: Names, now: number): SentEntry {
  const name = (label(record.bn) + label(record.n)).replace(/[:/]$/, '');
  const ownName = label(record.n) || name;
  const unit = label(record.u ?? record.bu);
  const isOnlyAnId = ONLY_AN_ID.test(ownName.split(/[:/]/).at(-1) ?? '');
  const meaning = names.meaningOf(ownName);
  const metric =
    meaning?.metric ??
    names.mappings?.get(toKey(name)) ??
    (isOnlyAnId ? METRIC_OF_UNIT.get(unit) : undefined);
  const sent = 'v' in record ? record.v : (record.vs ?? record.vb);
  if (sent === undefined) return { at: null, values: [] };
  if (!metric) {
    const isOfDevice = /^(%|%EL|dBm|)$/.test(unit);
    const info = isOfDevice ? readInfo({ [ownName.split(/[:/]/).at(-1) ?? '']: sent }) : undefined;
    return { at: null, info, values: info ? [] : readUnknown(name, sent, names) };
  }
  const number = readValue(metric, ownName, sent, names);
  const base = 'vb' in record ? 0 : readValue(metric, 'bv', record.bv ?? 0, names);
  const sum = number === null || base === null ? null : difference(number, -base);
  const value =
    sum !== null && unit && (meaning || converterFor(metric, unit))
      ? convert(metric, sum, unit, names)
      : inOwnUnit(metric, sum, meaning?.unit);
  return { ...readWhen(record, now), values: [toSent(name, metric, value)] };
}

function isRecord(sent: unknown): boolean {
  if (!isFields(sent) || METRICS.some((metric) => metric in sent)) return false;
  return (
    'bn' in sent || 'bt' in sent || ('n' in sent && ('v' in sent || 'vs' in sent || 'vb' in sent))
  );
}

/** A pack of records, one value each. Those of one time make one reading. */
export function decodeSenml(body: unknown, names: Names, now: number): Decoded | null {
  if (!Array.isArray(body) || !body.some(isRecord)) return null;
  assertFewEnough(body.length, MAX_READINGS_PER_CALL * METRICS.length, 'records');
  const base: Fields = {};
  const entries: Entry[] = [];
  let info: Decoded['info'];
  const byTime = new Map<number | null, SentEntry>();
  for (const [index, record] of body.entries()) {
    const entry = attempt(index, () => {
      if (!isFields(record)) throw new Unusable('not_an_object');
      const extension = Object.keys(record).find((field) => field.endsWith('_'));
      if (extension) throw new Unusable('unknown_extension', extension, 'message');
      for (const field of BASE_FIELDS) if (field in record) base[field] = record[field];
      return readRecord({ ...base, ...record }, names, now);
    });
    if ('problem' in entry) {
      entries.push(entry);
    } else if (entry.info) {
      info = { ...info, ...entry.info };
    } else if (entry.values.length > 0) {
      const reading = byTime.get(entry.at);
      if (reading) reading.values.unshift(...entry.values);
      else entries.push(entry);
      byTime.set(entry.at, reading ?? entry);
    }
  }
  assertFewEnough(byTime.size);
  if (entries.length === 0 && info) return talkOr('senml', { values: [], info });
  if (entries.length === 0) entries.push({ index: 0, problem: { code: 'no_metric' } });
  return { format: 'senml', entries, info };
}
