import { anyWord, plainWords } from '../text/plain-words';
import type { ByMetric, Metric } from './metrics';

/** A unit that a sender or a file may use. */
export type Unit = 'C' | 'F' | 'K' | '%' | 'ppm' | 'ppb';

const GAS_UNITS: [Unit, RegExp][] = [
  ['ppm', anyWord('(co2|nh3)?ppmv?|جزء (في |بال)مليون')],
  ['ppb', anyWord('ppb')],
  ['%', anyWord('%')],
];

/** The letter after a degree sign comes first, because `Barn F (°C)` is in Celsius. */
const SPELLINGS: ByMetric<[Unit, RegExp][]> = {
  temperature: [
    [
      'C',
      anyWord('° c|° م|celsius|celcius|centigrade|cel|deg ?c|temp(erature)?c|مي[ويه]+|سيلزيوس'),
    ],
    ['F', anyWord('° f|° ف|fahrenheit|deg ?f|temp(erature|in)?f|فهرنهايت|فهرنهيت')],
    ['K', anyWord('° k|kelvin|كلفن')],
    ['C', anyWord('[oa]?c')],
    ['F', anyWord('[oa]?f')],
    ['K', anyWord('k')],
  ],
  humidity: [['%', anyWord('%|٪|rh|percent|pct')]],
  co2: GAS_UNITS,
  ammonia: GAS_UNITS,
};

/** Said by a failed sensor whatever its unit, so converting it would hide the failure. */
const NO_VALUE = -999;
const PPM_IN_A_PERCENT = 10_000;

/** The unit of this metric that a text names: `°F`, `Temperature_Fahrenheit`, `NH3 [ppb]`. */
export function findUnit(metric: Metric, text: string): Unit | undefined {
  const words = plainWords(text.replace(/٪/g, '%'));
  return SPELLINGS[metric].find(([, spelling]) => spelling.test(words))?.[0];
}

function convert(metric: Metric, value: number, unit: Unit | undefined): number {
  if (unit === 'F') return ((value - 32) * 5) / 9;
  if (unit === 'K') return value - 273.15;
  if (unit === 'ppb') return value / 1000;
  return unit === '%' && metric !== 'humidity' ? value * PPM_IN_A_PERCENT : value;
}

/** In °C, % or ppm. A converted value is rounded, so that -196.6 °F is exactly -127 °C. */
export function toOwnUnit(metric: Metric, value: number, unit: Unit | undefined): number {
  const converted = value === NO_VALUE ? value : convert(metric, value, unit);
  return converted === value ? value : Math.round(converted * 1000) / 1000 + 0;
}
