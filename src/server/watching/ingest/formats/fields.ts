import type { DeviceInfo } from '../../../../domain/alarms/watch-state';
import {
  findUnit,
  isOutsideKey,
  toOwnUnit,
  type Unit,
} from '../../../../domain/metrics/metric-names';
import { type AnyMetric, factsOf, isAnyMetric, isMetric } from '../../../../domain/metrics/metrics';
import { MAX_SENSOR_KEY } from '../../../../domain/metrics/sensors';
import { SECOND_MS } from '../../../../domain/time/durations';
import { lacksOffset, parseTimestamp } from '../../../../domain/time/timestamps';
import { type Fields, isFields, type SentEntry, type SentTime, type SentValue } from './decoded';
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
const MAX_FIRMWARE = 60;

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

export function inOwnUnit(metric: AnyMetric, value: number | null, unit?: Unit): number | null {
  return value === null || !isMetric(metric) ? value : toOwnUnit(metric, value, unit);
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

/** A key must fit a database's text, and two long ones differ most often at their ends. */
export function toSent(name: string, metric: AnyMetric, value: number | null): SentValue {
  if (name === metric) return { key: name, metric, value };
  const key = name.slice(-MAX_SENSOR_KEY).replace(/[\0\p{Cs}]/gu, '\ufffd');
  const isWeather = factsOf(metric).kind === 'gauge' && isOutsideKey(key);
  return { key, metric, value, use: isWeather ? 'outside' : undefined };
}

function readField(metric: AnyMetric, name: string, sent: unknown, names: Names): number | null {
  const isSwitch = typeof sent === 'boolean' && factsOf(metric).kind === 'contact';
  return isSwitch ? Number(sent) : readValue(name, sent, names);
}

/** Each field that names a metric is a sensor, known by that field's name. */
export function readMetrics(
  fields: Fields,
  names: Names,
  degrees = statedUnit(fields),
): SentValue[] {
  return Object.entries(fields).flatMap(([name, sent]) => {
    if (TIME_NAME.test(name) || LAST_SEEN_NAME.test(name) || UNIT_NAME.test(name)) return [];
    const { metric, unit, endsInMetric } = names.meaningOf(name) ?? {};
    if (!metric || !endsInMetric) {
      names.unused.add(name);
      return [];
    }
    const fallback = metric === 'temperature' ? degrees : undefined;
    return [
      toSent(
        name,
        metric,
        inOwnUnit(metric, readField(metric, name, sent, names), unit ?? fallback),
      ),
    ];
  });
}

/** The fields of one part, such as a probe or a chip, whose name is the key of its sensors. */
export function readPart(key: string, fields: Fields, names: Names, degrees?: Unit): SentValue[] {
  const values = readMetrics(fields, names, statedUnit(fields) ?? degrees);
  return values.map(({ key: field, metric, value }) => {
    const hasTwin = values.some((other) => other.metric === metric && other.key !== field);
    return toSent(hasTwin && field !== metric ? `${key} ${field}` : key, metric, value);
  });
}

function readInfo({ battery, rssi, firmware }: Fields): DeviceInfo | undefined {
  const [percent, signal] = [toNumber(battery), toNumber(rssi)];
  const info: DeviceInfo = {};
  if (typeof percent === 'number' && percent >= 0 && percent <= 100) info.battery = percent;
  if (typeof signal === 'number') info.rssi = signal;
  if (typeof firmware === 'string') info.firmware = firmware.slice(0, MAX_FIRMWARE);
  return Object.keys(info).length > 0 ? info : undefined;
}

/** With only our own names there is nothing to look up, which matters in a batch of thousands. */
function readOwn(fields: Fields, names: Names): SentEntry | null {
  const values: SentValue[] = [];
  for (const key in fields) {
    if (key === 'timestamp') continue;
    if (!isAnyMetric(key)) return null;
    values.push({ key, metric: key, value: readField(key, key, fields[key], names) });
  }
  return Object.assign(readTime('timestamp', fields.timestamp), { values });
}

/** A flat object, with any more `sensors` by their keys: our own form, and the inside of others. */
export function readFlat(fields: Fields, names: Names, now: number): SentEntry {
  const own = readOwn(fields, names);
  if (own) return own;
  const other = 'timestamp' in fields ? null : Object.keys(fields).find((n) => TIME_NAME.test(n));
  const timeName = other ?? 'timestamp';
  const time = readLastSeen(fields, now) ?? readTime(timeName, fields[timeName]);
  const { sensors, battery, rssi, firmware, ...rest } = fields;
  const parts = Object.entries(isFields(sensors) ? sensors : {}).flatMap(([key, part]) =>
    isFields(part) ? readPart(key, part, names, statedUnit(fields)) : [],
  );
  return { ...time, values: [...readMetrics(rest, names), ...parts], info: readInfo(fields) };
}
