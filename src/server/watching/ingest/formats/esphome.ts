import { attempt, type Decoded } from './decoded';
import { inOwnUnit, readValue, toSent } from './fields';
import type { Names } from './names';

/** ESPHome's components other than `sensor`. A `number/temperature` is a setting. */
const NO_SENSOR = /^(binary_sensor|number|switch|select|text|button|climate|fan|light)$/;

/** A bare value, whose metric is in its topic: `<prefix>/sensor/<name>/state`, or `…/<name>`. */
export function decodeBareValue(topic: string, text: string, names: Names): Decoded {
  const [name = '', component = ''] = topic
    .replace(/\/(state|value)$/, '')
    .split('/')
    .reverse();
  const meaning = NO_SENSOR.test(component) || text === '' ? null : names.meaningOf(name);
  if (!meaning) return { format: 'esphome', entries: [], note: { code: 'no_reading' } };
  const { metric, unit } = meaning;
  const value = () =>
    inOwnUnit(metric, readValue(name, text.replace(/^"(.*)"$/, '$1'), names), unit);
  return {
    format: 'esphome',
    entries: [attempt(0, () => ({ at: null, values: [toSent(name, metric, value())] }))],
  };
}
