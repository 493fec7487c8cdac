import { type Decoded, type Fields, isFields, type SentValue, talkOr } from './decoded';
import { readInfo } from './fields';
import type { Names } from './names';
import { inOwnUnit, readUnknown, readValue, toSent } from './values';

const FIRST_TOPIC = /(?:^|\/)shellies\/[^/]+\/(.+)$/;
/** What the first generation sends twice, and its talk about itself. */
const REPEATED = /^((ext_)?temperature_f(\/\d+)?|ext_(temperatures|humidities)(_f)?|info|status)$/;
const ADD_ON = /^ext_(temperature|humidity)\/\d+$/;
const SECOND_TOPIC = /\/status\/([a-z\d]+:\d+|sys|wifi|cloud|mqtt|ble|ws|eth)$/;
const COMPONENT = /^(temperature|humidity|switch|devicepower):\d+$/;
const STATUS_FIELD = /^(id|tC|tF|rh|errors)$/;

const ofRelay = (sent: SentValue): SentValue => ({ ...sent, use: 'record', isInCase: true });

/** The first generation's topics that would be misread as any other bare value. */
export function decodeFirstShelly(topic: string, text: string, names: Names): Decoded | null {
  const name = FIRST_TOPIC.exec(topic)?.[1] ?? '';
  if (REPEATED.test(name) || name === 'announce') return talkOr('shelly', { values: [] });
  if (name !== 'temperature' && !ADD_ON.test(name)) return null;
  const metric = name.includes('humidity') ? 'humidity' : 'temperature';
  const sent = toSent(name, metric, readValue(metric, name, text, names));
  return talkOr('shelly', { values: [name === metric ? ofRelay(sent) : sent] });
}

function readComponent(key: string, status: Fields, names: Names): SentValue[] {
  const { id, tC, tF, rh, temperature, ...rest } = status;
  const values: SentValue[] = [];
  if (tC !== undefined || tF !== undefined) {
    const value = readValue('temperature', key, tC ?? tF ?? null, names);
    values.push(
      toSent(key, 'temperature', inOwnUnit('temperature', value, tC == null ? 'F' : 'C')),
    );
  }
  if (rh !== undefined) values.push(toSent(key, 'humidity', readValue('humidity', key, rh, names)));
  if (isFields(temperature)) values.push(...readComponent(key, temperature, names).map(ofRelay));
  // An input may be wired to a water meter or a contact.
  const isWired = /^(input|voltmeter|illuminance):/.test(key);
  return isWired ? [...values, ...readUnknown(key, rest, names)] : values;
}

/** By name: from a notification, a whole status, or one component's status. */
function componentsOf(body: Fields, topic = ''): Fields | null {
  if (typeof body.method === 'string' && body.method.startsWith('Notify')) {
    return isFields(body.params) ? body.params : null;
  }
  const named = SECOND_TOPIC.exec(topic)?.[1];
  if (named && (named.includes(':') || /shelly/i.test(topic))) return { [named]: body };
  if (Object.entries(body).some(([key, each]) => COMPONENT.test(key) && isFields(each)))
    return body;
  const fields = Object.keys(body);
  const isStatus = typeof body.id === 'number' && fields.every((key) => STATUS_FIELD.test(key));
  if (!isStatus || fields.length === 1) return null;
  return { [`${'rh' in body ? 'humidity' : 'temperature'}:${body.id}`]: body };
}

/** From the second generation on. A status topic and a notification name the same sensor. */
export function decodeShelly(
  body: unknown,
  names: Names,
  _: number,
  topic?: string,
): Decoded | null {
  const components = isFields(body) && componentsOf(body, topic);
  if (!components) return null;
  const values = Object.entries(components).flatMap(([key, status]) =>
    isFields(status) ? readComponent(key, status, names) : [],
  );
  const { wifi, 'devicepower:0': power } = components;
  const isOnCable = isFields(power) && isFields(power.external) && power.external.present === true;
  const info = readInfo({
    battery: !isOnCable && isFields(power) && isFields(power.battery) && power.battery.percent,
    rssi: isFields(wifi) && wifi.rssi,
  });
  const origin = topic?.replace(/\/(status(\/[^/]+)?|events\/rpc)$/, '');
  return { ...talkOr('shelly', { values, info }), origin };
}
