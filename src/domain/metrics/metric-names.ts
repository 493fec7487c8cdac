import { anyWord, plainWords } from '../text/plain-words';
import { type ByMetric, byMetric, factsOf, METRICS, type Metric } from './metrics';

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

interface MetricName {
  metric: Metric;
  unit: Unit | undefined;
  /** Only its unit tells the metric, as in `Probe 1 (°C)`. A name that says it is worth more. */
  byUnitAlone: boolean;
}

const NAMES = byMetric((metric) => anyWord(factsOf(metric).names ?? metric));

/** Words that make it something other than the air in the house, as it was measured. */
const SOMETHING_ELSE = anyWord(`
  dew|dewpoint|dewpt|tdew|dp|taupunkt|rosee|rocio|orvalho|ندي|feels?|apparent|index|chill|wet|محسوسه
  set|setpoint|sp|target|desired|soll|consigne|desejada|مستهدفه|مطلوبه|ضبط
  min|max|minim\\w+|maxim\\w+|low|high|lo|hi|lowest|highest|صغري|عظمي|قصوي|دنيا|ادني|اقصي|اعلي
  alarm|alert|limit|threshold|status|fault|error|flag|unit|offset|count|std|stdev|delta|انذار|حاله|حد
  out|outdoor|outside|extern\\w*|exterieure?|exterior|aussen|außen|خارجيه|خارج
  soil|water|litter|cpu|chip|core|board|battery|voltage|signal|rssi|color|colour|ماء|مياه|تربه
  abs|absolute|مطلقه|ratio|e ?co2|equivalent|eq|[mμu]?g m ?3|g kg`);

const BRACKETS = /[([][^()[\]]*[)\]]/g;
const DEGREES = anyWord('° [cf]|deg ?[cf]');
const MAX_NAME = 200;

/** The last one counts: `co2_monitor_temperature` is a temperature. */
function lastNamed(words: string): Metric | undefined {
  const places = METRICS.map((metric) => words.search(NAMES[metric]));
  return Math.max(...places) < 0 ? undefined : METRICS[places.indexOf(Math.max(...places))];
}

/**
 * The metric that a column's or a field's name stands for, in any case and several languages:
 * `temp`, `RH, %`, `scd41_co2`, `الأمونيا`. Null for a dew point, a target, a minimum and the like.
 */
export function readMetricName(name: string): MetricName | null {
  if (name.length > MAX_NAME) return null;
  const words = plainWords(name);
  if (SOMETHING_ELSE.test(words)) return null;
  const named = lastNamed(plainWords(name.replace(BRACKETS, ' '))) ?? lastNamed(words);
  const metric = named ?? (DEGREES.test(words) ? 'temperature' : undefined);
  return metric ? { metric, unit: findUnit(metric, name), byUnitAlone: !named } : null;
}

const OUTSIDE = anyWord(
  'out|outside|outdoors?|weather|exterieure?|exterior|aussen|außen|خارجيه?|خارج|طقس',
);
/** What else the name of a device that only stands outside may hold. A "grow-out" is a house. */
const BESIDE_OUTSIDE = anyWord(
  'the|farm|air|temp(erature)?|probe|sensor|station|north|south|east|west|\\d+|حساس|حراره|محطه',
);

/** In plain words, where an "out" that is not the weather is joined to the word before it. */
function placeWords(name: string): string {
  return plainWords(name).replace(/(grow|clean|load|time) out/g, '$1out');
}

/** A sensor's name in plain words, less those that put it outside. */
export function withoutOutside(name: string): string {
  const words = placeWords(name).split(' ');
  return words.filter((word) => !OUTSIDE.test(word)).join(' ');
}

/** Whether plain words say that it is not the air as it was measured. */
export function isSomethingElse(words: string): boolean {
  return SOMETHING_ELSE.test(words);
}

/** Whether a sensor's key says that it measures the weather. An "external" probe is often indoors. */
export function isOutsideKey(key: string): boolean {
  return OUTSIDE.test(placeWords(key));
}

/** Stricter, since "House 3, outside wall" is a house. */
export function isOutsideDevice(name: string): boolean {
  const words = plainWords(name).split(' ');
  return (
    isOutsideKey(name) && words.every((word) => OUTSIDE.test(word) || BESIDE_OUTSIDE.test(word))
  );
}
