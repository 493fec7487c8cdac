import { readEui } from '../../../../domain/devices/senders';
import {
  assertFewEnough,
  attempt,
  type Decoded,
  type Entry,
  type Fields,
  isFields,
  type SentValue,
} from './decoded';
import { readInfo, readMetrics, readTime } from './fields';
import type { Names } from './names';
import { Unusable } from './problems';
import { toSent } from './values';

interface Envelope {
  format: 'things-stack' | 'chirpstack';
  eui: unknown;
  time: unknown;
  /** The radio's bytes, and what the network's payload formatter made of them. */
  bytes: unknown;
  payload: unknown;
  /** What the network knows of the device. */
  about: Fields;
}

/** Milesight sends `nh3_sensor_status` in place of `nh3` when that sensor is at fault. */
const SENSOR_STATUS = '_sensor_status';

const SENSECAP_NAMES = new Map([
  ['3000', 'battery'],
  ['4097', 'temperature'],
  ['4098', 'humidity'],
  ['4100', 'co2'],
]);
/** ChirpStack's Cayenne LPP: `{temperatureSensor: {1: 27.4}}`, by channel. */
const CAYENNE_GROUP = /^(\w+)Sensor$/;

/** Of the gateway that heard it best. */
function bestRssi(gateways: unknown): number {
  const each: unknown[] = Array.isArray(gateways) ? gateways : [];
  return each.reduce<number>(
    (best, one) =>
      isFields(one) && typeof one.rssi === 'number' ? Math.max(best, one.rssi) : best,
    Number.NEGATIVE_INFINITY,
  );
}

function sensecapFields(message: Fields): [string, unknown][] {
  const { measurementId: id, measurementValue: value, type, channel } = message;
  if (typeof id !== 'string' && typeof id !== 'number') {
    return Object.entries(readInfo(message) ?? {});
  }
  const said = typeof type === 'string' && type !== 'report_telemetry' ? type : `${id}`;
  const name = SENSECAP_NAMES.get(`${id}`) ?? said;
  return [[/^(string|number)$/.test(typeof channel) ? `${name}_${channel}` : name, value ?? null]];
}

export function isSensecap(messages: unknown): messages is unknown[] {
  return (
    Array.isArray(messages) &&
    messages.flat().some((m) => isFields(m) && ('measurementId' in m || 'type' in m))
  );
}

/** SenseCAP's list and Cayenne's groups as plain fields. */
export function flatten(payload: Fields): Fields {
  return Object.fromEntries(
    Object.entries(payload).flatMap(([name, sent]): [string, unknown][] => {
      if (name === 'messages' && isSensecap(sent)) {
        return sent.flat().filter(isFields).flatMap(sensecapFields);
      }
      const group = CAYENNE_GROUP.exec(name)?.[1];
      if (!group || !isFields(sent)) return [[name, sent]];
      return Object.entries(sent).map(([channel, value]) => [`${group}_${channel}`, value]);
    }),
  );
}

function openEnvelope(body: Fields): Envelope | null {
  const { end_device_ids: ids, deviceInfo } = body;
  if (isFields(ids)) {
    const uplink = isFields(body.uplink_message) ? body.uplink_message : {};
    const { frm_payload: bytes, decoded_payload: payload } = uplink;
    const time = body.received_at ?? uplink.received_at;
    const charge = uplink.last_battery_percentage;
    const about = { battery: isFields(charge) && charge.value, rssi: bestRssi(uplink.rx_metadata) };
    return { format: 'things-stack', eui: ids.dev_eui, time, bytes, payload, about };
  }
  if (!isFields(deviceInfo)) return null;
  // Another integration's event has an `object` too.
  const payload = 'integrationName' in body ? undefined : body.object;
  const { time, data: bytes } = body;
  const hasLevel = !body.externalPowerSource && !body.batteryLevelUnavailable;
  const about = { battery: hasLevel && body.batteryLevel, rssi: bestRssi(body.rxInfo) };
  return { format: 'chirpstack', eui: deviceInfo.devEui, time, bytes, payload, about };
}

function readPayload(payload: Fields, names: Names): SentValue[] {
  const values = readMetrics(payload, names);
  for (const name of Object.keys(payload).filter((each) => each.endsWith(SENSOR_STATUS))) {
    const field = name.slice(0, -SENSOR_STATUS.length);
    const metric = names.meaningOf(field)?.metric;
    if (!metric || field in payload) continue;
    values.push(toSent(field, metric, null));
    names.unused.delete(name);
    names.numbers.delete(name);
  }
  return values;
}

/** The reading of now is entry 0, and those that the sensor had stored follow it. */
function readEntries({ history, ...current }: Fields, time: unknown, names: Names): Entry[] {
  const stored: unknown[] = Array.isArray(history) ? history : [];
  assertFewEnough(stored.length + 1);
  const entries = [current, ...stored].map((fields, index): Entry => {
    return attempt(index, () => {
      if (!isFields(fields)) throw new Unusable('not_an_object');
      const values = readPayload(fields, names);
      return index === 0
        ? { values, ...readTime('time', time), timing: 'lone' as const }
        : { values, ...readTime('timestamp', fields.timestamp), timing: 'stored' as const };
    });
  });
  return entries.filter((entry) => 'problem' in entry || entry.values.length > 0);
}

/** The Things Stack's and ChirpStack's events. Joins, acknowledgements and the like hold no reading. */
export function decodeLorawan(body: unknown, names: Names): Decoded | null {
  const envelope = isFields(body) && openEnvelope(body);
  if (!envelope) return null;
  const { format, time, bytes, payload, about } = envelope;
  const eui = (typeof envelope.eui === 'string' && readEui(envelope.eui)) || undefined;
  const fields = isFields(payload) ? flatten(payload) : {};
  const entries = readEntries(fields, time, names);
  const [network, own] = [readInfo(about), readInfo(fields)];
  const found = { format, eui, entries, info: (network || own) && { ...network, ...own } };
  if (entries.length > 0) return found;
  if (names.numbers.size > 0) {
    const keys = [...names.numbers.keys()].join(', ');
    return { ...found, note: new Unusable('unknown_numbers', keys).problem };
  }
  return { ...found, note: { code: bytes && !isFields(payload) ? 'not_decoded' : 'no_reading' } };
}
