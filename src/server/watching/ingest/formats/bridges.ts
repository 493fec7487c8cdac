/** Zigbee2MQTT and rtl_433: one receiver, which passes on the messages of many transmitters. */
import { type Decoded, type Fields, isFields, talkOr } from './decoded';
import { readInfo, readMetrics, readOwnTime } from './fields';
import type { Names } from './names';
import { toKey } from './values';

const ZIGBEE_TOPIC = /^(.*\/)?zigbee2mqtt[^/]*\//i;

function isZigbee(body: Fields, topic = ''): boolean {
  const hasDisplay = 'temperature_units' in body || 'temperature_unit' in body;
  return (
    ZIGBEE_TOPIC.test(topic) ||
    'linkquality' in body ||
    (hasDisplay && 'last_seen' in body) ||
    body.temperature_units === 'fahrenheit'
  );
}

/** Always in °C: a unit in the message is only what the sensor's own display shows. */
export function decodeZigbee2Mqtt(
  body: unknown,
  names: Names,
  now: number,
  topic?: string,
): Decoded | null {
  if (!isFields(body) || !isZigbee(body, topic)) return null;
  const { device, linkquality, update, ...fields } = body;
  const stated = isFields(device) ? device.friendlyName : undefined;
  const name = topic?.replace(ZIGBEE_TOPIC, '') ?? stated;
  const part = typeof name === 'string' && name !== '' ? toKey(name) : undefined;
  const values = readMetrics(fields, names, { part, degrees: 'C' });
  const entry = { ...readOwnTime(body, now), values, info: readInfo(fields) };
  return withBattery(talkOr('zigbee2mqtt', entry), part);
}

function withBattery(decoded: Decoded, part?: string): Decoded {
  const battery = decoded.info?.battery;
  if (part === undefined || battery === undefined) return decoded;
  return { ...decoded, batteries: new Map([[part, battery]]) };
}

/** A transmitter is known by its model, id and channel. A passing car's tyres are none of ours. */
export function decodeRtl433(body: unknown, names: Names, now: number): Decoded | null {
  if (!isFields(body) || typeof body.model !== 'string') return null;
  const { model, id, channel, battery_ok, mic, ...fields } = body;
  const hasOwnNames = Object.keys(fields).some((name) => /^temperature_(\d_)?[CF]$/.test(name));
  if (!hasOwnNames && mic === undefined && battery_ok === undefined) return null;
  const identity = [model, id, channel].filter((each) => /^(string|number)$/.test(typeof each));
  const part = toKey(identity.join('/'));
  if (body.type === 'TPMS') return talkOr('rtl-433', { values: [] });
  // A model's name says nothing of its place: `AmbientWeather-WH31E` is an indoor probe.
  const values = readMetrics(fields, names, { part }).map((sent) => ({
    ...sent,
    use: 'alarm' as const,
  }));
  const battery = typeof battery_ok === 'number' && Math.round(battery_ok * 100);
  const info = readInfo({ ...fields, battery });
  const decoded = talkOr('rtl-433', { ...readOwnTime(body, now), values, info });
  return { ...withBattery(decoded, part), origin: null };
}
