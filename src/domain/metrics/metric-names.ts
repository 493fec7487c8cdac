import { anyWord, plainWords } from '../text/plain-words';
import { type ByMetric, METRICS, type Metric } from './metrics';
import { findUnit, type Unit } from './units';

export interface MetricName {
  metric: Metric;
  unit: Unit | undefined;
  /** Only its unit tells the metric, as in `Probe 1 (°C)`. A name that says it is worth more. */
  byUnitAlone: boolean;
}

const NAMES: ByMetric<RegExp> = {
  temperature: anyWord(`
    (air)?temp(erature|eratura|eratur|eratuur|in)?[cf]?\\d*|tmp|air ?tc?|tair|celsius|fahrenheit
    (luft|innen|raum|stall)temperatur|sıcaklık|sicaklik|suhu|حراره|دما|温度`),
  humidity: anyWord(`
    (rel(ative)?)?hum(i|id|idity|idityin|idite|edad|idade)?\\d*|rh\\d*|r h|% r ?f|umidade|umidita
    (luft)?feucht(e|igkeit)|(lucht)?vochtigheid|nem|kelembaban|رطوبه|رطوبت|湿度`),
  co2: anyWord(`
    co ?2(ppm)?|carbon ?dioxide|kohlendioxid|dioxyde de carbone|dioxido de carbono
    اكسيد كربون|二氧化碳`),
  ammonia: anyWord('nh ?3(ppm)?|amm?oni?(a|ac|aca|aco|ak|aque)|امونيا|نشادر|氨气'),
};

/** Words that make it something other than the air in the house, as it was measured. */
const SOMETHING_ELSE = anyWord(`
  dew|dewpoint|dewpt|dp|taupunkt|rosee|rocio|orvalho|ندي|feels?|apparent|index|chill|wet|محسوسه
  set|setpoint|sp|target|desired|soll|consigne|desejada|مستهدفه|مطلوبه|ضبط
  min|max|minim\\w+|maxim\\w+|low|high|lo|hi|lowest|highest|صغري|عظمي|قصوي|دنيا|ادني|اقصي|اعلي
  alarm|alert|limit|threshold|status|fault|error|flag|unit|offset|count|std|stdev|delta|انذار|حاله|حد
  out|outdoor|outside|extern\\w*|exterieure?|exterior|aussen|außen|خارجيه|خارج
  soil|water|litter|cpu|chip|core|board|battery|voltage|signal|rssi|color|colour|ماء|مياه|تربه
  abs|absolute|مطلقه|ratio|e ?co2|equivalent|eq|[mμu]?g m ?3|g kg`);

const BRACKETS = /[([][^()[\]]*[)\]]/g;
const DEGREES = anyWord('° [cf]|deg ?[cf]');
const LONGEST_NAME = 200;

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
  if (name.length > LONGEST_NAME) return null;
  const words = plainWords(name);
  if (SOMETHING_ELSE.test(words)) return null;
  const named = lastNamed(plainWords(name.replace(BRACKETS, ' '))) ?? lastNamed(words);
  const metric = named ?? (DEGREES.test(words) ? 'temperature' : undefined);
  return metric ? { metric, unit: findUnit(metric, name), byUnitAlone: !named } : null;
}
