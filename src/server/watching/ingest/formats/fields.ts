import type { DeviceInfo } from '../../../../domain/alarms/watch-state';
import type { Problem } from '../../../../domain/devices/senders';
import { findUnit, type Unit } from '../../../../domain/metrics/metric-names';
import { isAnyMetric } from '../../../../domain/metrics/metrics';
import { SECOND_MS } from '../../../../domain/time/durations';
import { lacksOffset, parseTimestamp } from '../../../../domain/time/timestamps';
import { type Fields, isFields, type SentEntry, type SentTime, type SentValue } from './decoded';
import type { Names } from './names';
import { MAX_NAMES, Unusable } from './problems';
import { inOwnUnit, MAX_NUMBER, readUnknown, readValue, toKey, toNumber, toSent } from './values';

const TIME_NAME = /^(time_?stamp|ts|time|date_?time)$/i;
const LAST_SEEN_NAME = /^last_?seen(_?(at|epoch))?$/i;
/** As an epoch this is 1973. Tasmota counts the seconds since. */
const MAX_SECONDS_AGO = 1e8;
const UNIT_NAME = /^(temp(erature)?_?)?units?$/i;
const BATTERY_NAME = /^battery[_ ]?(level|percent(age)?|pct|\(%\))?$/i;
const RSSI_NAME = /^(wifi_?)?(rssi|signal(_db)?)$/i;
const FIRMWARE_NAME = /^(firmware(_?version)?|fw_ver)$/i;
const NO_SENSOR = [TIME_NAME, LAST_SEEN_NAME, UNIT_NAME, BATTERY_NAME, RSSI_NAME, FIRMWARE_NAME];
const MAX_FIRMWARE = 60;
/** Under this, a `battery` with a fraction is a cell's voltage. */
const MAX_CELL_VOLTS = 5;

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
  // Any other sender's 0 is a time that was never set.
  const isAge = typeof sent === 'number' && (sent > 0 || (sent === 0 && name === 'LastSeen'));
  if (isAge && sent < MAX_SECONDS_AGO) {
    return { at: now - Math.round(sent * SECOND_MS), timing: 'relative', isLastSeen: true };
  }
  const time = readTime(name ?? '', sent);
  return time.at === null ? null : { ...time, isLastSeen: true };
}

export function readOwnTime(fields: Fields, now: number): SentTime {
  const other = 'timestamp' in fields ? null : Object.keys(fields).find((n) => TIME_NAME.test(n));
  const name = other ?? 'timestamp';
  return readLastSeen(fields, now) ?? readTime(name, fields[name]);
}

/** The temperature's unit, from a field such as `"TempUnit": "F"`. */
export function statedUnit(fields: Fields): Unit | undefined {
  const stated = fields[Object.keys(fields).find((name) => UNIT_NAME.test(name)) ?? 'unit'];
  const isShort = typeof stated === 'string' && stated.length < MAX_NUMBER;
  return isShort ? findUnit('temperature', stated) : undefined;
}

/** What a device says of itself, under the usual names. */
export function readInfo(fields: Fields): DeviceInfo | undefined {
  const info: DeviceInfo = {};
  for (const [name, sent] of Object.entries(fields)) {
    const number = toNumber(sent) ?? Number.NaN;
    const isVolts = number < MAX_CELL_VOLTS && !Number.isInteger(number);
    if (BATTERY_NAME.test(name) && number >= 0 && number <= 100 && !isVolts) info.battery = number;
    // Under other names, a positive signal is a percentage.
    const isSignal = name === 'rssi' || (RSSI_NAME.test(name) && number <= 0);
    if (isSignal && Number.isFinite(number)) info.rssi = number;
    if (FIRMWARE_NAME.test(name) && /^(string|number)$/.test(typeof sent)) {
      info.firmware = toKey(String(sent).slice(0, MAX_FIRMWARE));
    }
  }
  return Object.keys(info).length > 0 ? info : undefined;
}

/**
 * Each field that names a metric is a sensor, known by that field's name. Those of a `part`, such
 * as a probe or a chip, are known by the part's.
 */
export function readMetrics(
  fields: Fields,
  names: Names,
  { part, degrees = statedUnit(fields) }: { part?: string; degrees?: Unit } = {},
): SentValue[] {
  const values: SentValue[] = [];
  const plain = new Set<string>();
  // Sorted, so that the order of the message decides nothing.
  for (const name of Object.keys(fields).sort()) {
    if (NO_SENSOR.some((form) => form.test(name))) continue;
    const sent = fields[name];
    const key = part === undefined ? name : `${part} ${name}`;
    const meaning = names.meaningOf(name);
    const isProbe = meaning?.ending === 'place' && toNumber(sent) !== undefined;
    if (!meaning || !(meaning.ending === 'none' || isProbe)) {
      for (const each of readUnknown(key, sent, names, degrees)) values.push(each);
      continue;
    }
    const { metric, unit = metric === 'temperature' ? degrees : undefined } = meaning;
    const value = inOwnUnit(metric, readValue(metric, key, sent, names), unit);
    const isThePart = part !== undefined && meaning.isPlain && !plain.has(metric);
    if (isThePart) plain.add(metric);
    values.push(toSent(isThePart ? part : key, metric, value));
  }
  return values;
}

/** With only our own names there is nothing to look up, which matters in a batch of thousands. */
function readOwn(fields: Fields, names: Names): SentEntry | null {
  const values: SentValue[] = [];
  for (const key in fields) {
    if (key === 'timestamp') continue;
    if (!isAnyMetric(key)) return null;
    values.push({ key, metric: key, value: readValue(key, key, fields[key], names) });
  }
  return Object.assign(readTime('timestamp', fields.timestamp), { values });
}

/** Adds each of `{KEY: {temperature, …}}` to `values`, and gives those that it refuses. */
function addSensors(values: SentValue[], sensors: unknown, names: Names, unit?: Unit): Problem[] {
  const refusal = (key: string) => new Unusable('bad_sensor', JSON.stringify(key)).problem;
  if (!isFields(sensors)) return [refusal('sensors')];
  const parts = Object.entries(sensors);
  if (parts.length > MAX_NAMES) throw new Unusable('too_many_names', undefined, 'message');
  const taken = new Set(values.map(({ key, metric }) => `${metric} ${key}`));
  return parts.flatMap(([part, fields]) => {
    if (part.trim() === '' || toKey(part) !== part) return [refusal(part)];
    const own = isFields(fields)
      ? readMetrics(fields, names, { part, degrees: statedUnit(fields) ?? unit })
      : readMetrics({ [part]: fields }, names, { degrees: unit });
    const fresh = own.filter(({ key, metric }) => !taken.has(`${metric} ${key}`));
    for (const sent of fresh) {
      taken.add(`${sent.metric} ${sent.key}`);
      values.push(sent);
    }
    return fresh.length > 0 && fresh.length === own.length ? [] : [refusal(part)];
  });
}

/** A flat object, with any more `sensors` by their keys: our own form, and the inside of others. */
export function readFlat(fields: Fields, names: Names, now: number): SentEntry {
  const own = readOwn(fields, names);
  if (own) return own;
  const { sensors = null, ...rest } = fields;
  const values = readMetrics(rest, names);
  const refused = sensors === null ? [] : addSensors(values, sensors, names, statedUnit(fields));
  return { ...readOwnTime(fields, now), values, refused, info: readInfo(fields) };
}
