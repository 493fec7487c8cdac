import type { Problem, ProblemCode } from '../../../../domain/devices/senders';
import {
  findUnit,
  isSomethingElse,
  readMetricName,
  type Unit,
  withoutOutside,
} from '../../../../domain/metrics/metric-names';
import {
  ALL_METRICS,
  type AnyMetric,
  factsOf,
  isAnyMetric,
  isMetric,
  type Metric,
} from '../../../../domain/metrics/metrics';
import { MAX_SENSOR_KEY } from '../../../../domain/metrics/sensors';
import { anyWord, plainWords } from '../../../../domain/text/plain-words';
import { MAX_NAMES, Unusable } from './problems';

interface Meaning {
  metric: AnyMetric;
  unit?: Unit;
  /** What follows the metric. Among a message's fields, an `other` such as `temp_mode` is a setting. */
  ending: 'none' | 'place' | 'other';
  /** It is the metric's name and no more, so it does not tell one probe from another. */
  isPlain: boolean;
}

/** What a discovery message has said of a topic. */
export interface Announcement {
  topic: string;
  device_class: string;
  unit: string;
}

/** What is known of one device beyond its message. */
export interface Known {
  /** The metrics that a manager has given to keys. */
  mappings?: ReadonlyMap<string, AnyMetric | null>;
  announcement?: Announcement;
  timeZone?: string;
}

/** Looks each of one message's names up once, and remembers those that were left unused. */
export interface Names extends Known {
  meaningOf(name: string): Meaning | null;
  unused: Set<string>;
  /** The unused ones that a manager could map, by key. */
  numbers: Map<string, number>;
  /** Records a fault that cost one value or a time, and not its reading. */
  note(code: ProblemCode, detail: string): void;
  /** The first of each kind. */
  notes: Map<ProblemCode, Problem>;
}

const UNIT_WORDS = '[cfk°%]|deg[cf]?|celsius|fahrenheit|kelvin|pp[mb]|pct|percent';
const UNIT = anyWord(UNIT_WORDS);
/** What may follow a metric's name and leave it a measurement: a unit, a number, a chip. */
const HARMLESS_ENDING = anyWord(`${UNIT_WORDS}|[cf]?\\d+|ch(n|annel)?\\d*|tmp\\d+
  value|val|level|reading|concentration|avg|air|in|inside|indoor|(sht|dht|aht|scd|bme|ds)\\w*`);
/** Dragino tells its probes by the colours of their cables. */
const PLACE = anyWord(`
  (probe|zone|house|barn|room|pen)\\d*|sensor\\d+|north|south|east|west|left|right|front|back|rear
  mid|middle|cent(er|re)|far|near|end|top|bottom|inlet|brood|red|white|black|[abde]`);
/** After a metric, these make it the name of the box: `co2_monitor_uptime`. */
const ANOTHER_QUANTITY = anyWord(`
  up ?time|adc\\d*|raw|wi ?fi|volts?|m?v|bat|batt|ohms?|resistance|current|power|energy|dbm?|snr
  interval|period|time|age|seconds|heap|memory|ram|version|ip|calibrat\\w+|baseline|compensation
  pressure|altitude|speed|rpm|duty|pwm|rate|trend|change|t?voc|nox|pm\\d*|aqi|iaq`);
const SETTING = anyWord(`
  mode|res(olution)?|precision|accuracy|step|hyst(eresis)?|(dead)?band|diff(erence|erential)?|range|scale
  format|type|kind|id|name|label|index|addr(ess)?|pin|source|select|gain|factor|corr(ection)?|adj(ust)?
  enabled?|on|off|ok|valid|state|err|warn(ing)?|config|setting|control|ctrl|cycle|delay|timeout|samples?`);
const ABOUT_THE_DEVICE = anyWord('internal|device|mcu|pcb|esp\\d*|last|previous|has|enabled?');

const OTHER_METRICS = ALL_METRICS.filter((metric) => !isMetric(metric)).map((metric) => {
  const { kind, names, unit } = factsOf(metric);
  // The table's come first, since `light intensity` begins with `light`.
  const word = anyWord(`${names ?? ''}\n${metric.replaceAll('_', ' ')}`);
  const endings = {
    gauge: 'level|value',
    counter: 'total|meter|lit(er|re)s',
    contact: 'ok|on|running|present',
  };
  const ending = anyWord(`${endings[kind]}|\\d+|${plainWords(unit) || 'state'}`);
  return { metric, word, ending };
});

/** These have everyday words for names, so little may follow: `water_level` is no meter. */
function readOtherName(words: string): Pick<Meaning, 'metric' | 'ending'> | null {
  const numbered = words.replace(/(\D)(\d+)$/, '$1 $2');
  for (const { metric, word, ending } of OTHER_METRICS) {
    const found = word.exec(numbered);
    if (!found) continue;
    const before = numbered.slice(0, found.index);
    const after = numbered.slice(found.index + found[0].length).match(/\S+/g) ?? [];
    if (isSomethingElse(before) || readMetricName(before)) continue;
    if (after.every((each) => ending.test(each) || word.test(each))) {
      return { metric, ending: 'none' };
    }
  }
  return null;
}

function readAirName(metric: Metric, words: string[]): Omit<Meaning, 'isPlain'> | null {
  const last = words.findLastIndex((word) => !HARMLESS_ENDING.test(word));
  const named = words.findIndex((_, end) => {
    const rest = words.slice(end + 1).join(' ');
    return readMetricName(rest)?.byUnitAlone !== false;
  });
  // `internal_temperature` is the chip's, but `esp32_scd41_temperature` is the air's.
  if (ABOUT_THE_DEVICE.test(words[named - 1] ?? '')) return null;
  const after = words.slice(named + 1, last + 1);
  // Only the ending can give the unit: `house_f_temperature` is in Celsius.
  const unit = findUnit(
    metric,
    words
      .slice(last)
      .join(' ')
      .replace(/\b([cf])\d+/, '$1'),
  );
  const isWhole = readMetricName(words.slice(0, last).join(' ')) === null;
  if (after.length === 0 || isWhole) return { metric, unit, ending: 'none' };
  // `co2_monitor_lux` is the light at a box of that name.
  const other = readOtherName(words.slice(named + 1).join(' '));
  if (other) return after.length > 1 ? other : null;
  if (ANOTHER_QUANTITY.test(after.join(' '))) return null;
  // Places have countless names, and a probe that is passed over can hide a hot house.
  const isPlace =
    metric === 'temperature'
      ? !SETTING.test(after.join(' '))
      : after.every((word) => PLACE.test(word) || HARMLESS_ENDING.test(word));
  return isPlace ? { metric, unit, ending: 'place' } : { metric, ending: 'other' };
}

function isPlainName(words: string): boolean {
  const core = words.split(' ').filter((word) => !UNIT.test(word));
  return /^((air|rel\w*|carbon|static) )?(\D[^\d ]*|co ?2|nh ?3)$/.test(core.join(' '));
}

function readName(name: string): Meaning | null {
  if (name.length > MAX_SENSOR_KEY) return null;
  const words = withoutOutside(name);
  const air = readMetricName(words);
  const meaning =
    air && !air.byUnitAlone ? readAirName(air.metric, words.split(' ')) : readOtherName(words);
  return meaning && { ...meaning, isPlain: isPlainName(plainWords(name)) };
}

/** Whether a name rules out the air, whatever its class: a dew point is a temperature too. */
export function isNotTheAir(name: string): boolean {
  const words = withoutOutside(name);
  return isSomethingElse(words) || anyWord('internal|mcu|pcb').test(words);
}

const WARM_PART = anyWord(`
  scd ?\\d\\w*|mh ?z ?\\d\\w*|senseair|ccs811|sgp\\d+|bme68\\w|relay|analog
  (co ?2|nh ?3|gas)( sensor)? (temp|hum|rh)\\w*`);

export function isWarmedMetric(metric: AnyMetric): boolean {
  return metric === 'temperature' || metric === 'humidity';
}

/** A gas sensor heats itself and a relay runs warm, so their own air is not the house's. */
export function isWarmPart(key: string, metric: AnyMetric): boolean {
  return isWarmedMetric(metric) && WARM_PART.test(plainWords(key));
}

export function createNames(known: Known): Names {
  const meanings = new Map<string, Meaning | null>();

  function meaningOf(name: string): Meaning | null {
    if (isAnyMetric(name)) return { metric: name, ending: 'none', isPlain: true };
    if (!meanings.has(name)) {
      if (meanings.size >= MAX_NAMES) throw new Unusable('too_many_names', undefined, 'message');
      meanings.set(name, readName(name));
    }
    return meanings.get(name) ?? null;
  }

  const notes: Names['notes'] = new Map();
  function note(code: ProblemCode, detail: string): void {
    if (!notes.has(code)) notes.set(code, new Unusable(code, detail).problem);
  }

  return { meaningOf, unused: new Set(), numbers: new Map(), note, notes, ...known };
}
