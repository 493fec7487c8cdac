/** One value on a topic of its own, as ESPHome sends them, and the discovery that describes it. */
import { type AnyMetric, factsOf } from '../../../../domain/metrics/metrics';
import { type Decoded, isFields, type SentEntry, type SentValue } from './decoded';
import { readInfo } from './fields';
import { isNotTheAir, type Names } from './names';
import {
  converterFor,
  inOwnUnit,
  MAX_NUMBER,
  readUnknown,
  readValue,
  toKey,
  toSent,
} from './values';

/** ESPHome's components that are not measured. A `number/temperature` is a setting. */
const NO_SENSOR = /^(number|switch|select|text|button|climate|fan|light)$/;
const DISCOVERY_TOPIC = /(^|\/)(binary_)?sensor\/([^/]+\/){1,2}config$/;
const INFO_NAME = /(battery(_level|_percent(age)?)?|rssi|wifi_signal(_db)?|firmware(_version)?)$/i;
/** Kept in place of the class of an entity that is about the box. */
const DIAGNOSTIC = 'diagnostic';

/** Home Assistant's discovery, with its fields' names short or long. */
export function decodeDiscovery(body: unknown, topic?: string): Decoded | null {
  if (!topic || !DISCOVERY_TOPIC.test(topic) || !isFields(body)) return null;
  const text = (...fields: string[]): string =>
    fields.map((field) => body[field]).find((each) => typeof each === 'string') ?? '';
  const word = (...fields: string[]): string => toKey(text(...fields).slice(0, MAX_NUMBER));
  const state = text('stat_t', 'state_topic').replace(/^~|~$/, () => text('~'));
  const isDiagnostic = text('ent_cat', 'entity_category') === DIAGNOSTIC;
  const announcement = {
    topic: toKey(state),
    device_class: isDiagnostic ? DIAGNOSTIC : word('dev_cla', 'device_class'),
    unit: word('unit_of_meas', 'unit_of_measurement'),
  };
  const announced = state === '' ? undefined : announcement;
  return { format: 'esphome', entries: [], note: { code: 'no_reading' }, announced };
}

function metricOfTopic(name: string, names: Names): AnyMetric | undefined {
  const named = names.meaningOf(name)?.metric;
  const { device_class = '', unit = '' } = names.announcement ?? {};
  const classed = device_class ? names.meaningOf(device_class)?.metric : undefined;
  if (classed) return classed === named || !isNotTheAir(name) ? classed : undefined;
  if (!named || factsOf(named).kind === 'contact') return named;
  // A name can mislead: an `nh3` in volts is not ammonia.
  const fits = unit ? converterFor(named, unit) !== null : device_class === '';
  return fits && !/^(diagnostic|battery|signal_strength)$/.test(device_class) ? named : undefined;
}

function readTopic(name: string, isBinary: boolean, text: string, names: Names): SentValue[] {
  const mapped = names.mappings?.get(toKey(name));
  const metric = mapped ?? metricOfTopic(name, names);
  if (!metric || (isBinary && factsOf(metric).kind !== 'contact')) {
    return readUnknown(name, text, names);
  }
  const value = readValue(metric, name, text, names);
  const unit = names.announcement?.unit;
  const convert = unit ? converterFor(metric, unit) : null;
  if (unit && !convert && !mapped) {
    names.note('unknown_unit', unit);
    return [toSent(name, metric, null)];
  }
  const converted = convert && value !== null ? convert(value) : null;
  return [toSent(name, metric, converted ?? inOwnUnit(metric, value, names.meaningOf(name)?.unit))];
}

/** Its name is in its topic: `<prefix>/sensor/<name>/state`, `…/<name>` or `…/<name>/<number>`. */
export function decodeBareValue(topic: string, sent: string, names: Names): Decoded {
  const levels = topic.replace(/\/(state|value)$/, '').split('/');
  const isNumbered = /^\d+$/.test(levels.at(-1) ?? '') && levels.at(-2) !== 'sensor';
  const name = levels.splice(isNumbered ? -2 : -1).join('/');
  const component = levels.at(-1) ?? '';
  const text = sent.replace(/^"(.*)"$/, '$1');
  const found = { format: 'esphome', note: { code: 'no_reading' }, isBare: true } as const;
  if (NO_SENSOR.test(component) || text === '') return { ...found, entries: [] };

  const isBinary = component === 'binary_sensor';
  const info = isBinary ? undefined : readInfo({ [INFO_NAME.exec(name)?.[0] ?? '']: text });
  const entry: SentEntry = { at: null, info, values: [] };
  if (!info) entry.values = readTopic(name, isBinary, text, names);
  if (entry.values.length === 0) return { ...found, entries: [], info };
  return { ...found, note: undefined, entries: [{ ...entry, index: 0 }] };
}
