/** Which columns hold a metric, by what the whole header shows. */
import { findUnit, isSomethingElse, readMetricName } from '../../domain/metrics/metric-names';
import type { Metric } from '../../domain/metrics/metrics';
import { anyWord, plainWords } from '../../domain/text/plain-words';
import { parseTypedNumber } from '../../domain/text/typed-number';
import type { Row } from '../files/log-file';
import { HOUSE_WORDS } from './column-words';

/** Values of one kind: a column, or those of its rows that have a `key` in another column. */
export interface Series {
  name: string;
  label: string;
  index: number;
  key?: { index: number; name: string };
}

interface Candidates {
  /** Each that may be the metric. */
  options: Series[];
  /** Those that surely are: one, or several probes. Empty where a person must choose. */
  sure: Series[];
}

export const DEGREES: RegExp = /[°º] ?[CF]\b|[℃℉]|celsius|fahrenheit/gi;

const DIGIT = /\p{Nd}/u;
const TIME_LIKE = /\p{Nd}[:/-]\p{Nd}/u;
const RATIO = /ratio|fraction/i;
const AVERAGE = anyWord('avg|average|mean|متوسط');
const HOUSE = new RegExp(`(?:^| )(?:${HOUSE_WORDS}) ?(\\S*)`);

/** Words that leave a name plainly its metric's. */
const FILLER = anyWord(`
  air|ambient|indoor|inside|dry|bulb|relative|rel|level|value|reading|current|actual|smp|avg|average
  mean|°|deg|degrees?|درجه|نسبه|نسبيه|هواء|متوسط`);

/** Words that tell one probe from another. */
const PLACE = anyWord(`
  \\d+|[a-z]|probe|sensor|ch|channel|zone|no|end|side|wall|row|tier|pen
  north|south|east|west|[ns][ew]|front|back|rear|mid|middle|cent(er|re)|left|right|near|far
  top|bottom|upper|lower|inlet|fans?|pads?|brood(er|ing)?|door
  حساس|مجس|منطقه|(شمال|جنوب|شرق|غرب|امام|خلف)(يه?)?|وسط|يمين|يسار|مقدمه|موخره`);

/** What a name says besides its metric and unit. */
function qualifiersOf(metric: Metric, label: string): string[] {
  const words = plainWords(label).replace(/(?<=\p{L})(?<!co|nh)(?=\d)/gu, ' ');
  const isOwn = (word: string): boolean =>
    readMetricName(word)?.metric === metric || findUnit(metric, word) !== undefined;
  return words.split(' ').filter((word) => word && !FILLER.test(word) && !isOwn(word));
}

/**
 * Rivals that differ by a number or a place are probes. One that is plainly the metric outranks
 * those that differ in any other way. Houses side by side must not be mixed.
 */
function probesAmong(metric: Metric, rivals: Series[]): Series[] {
  const houses = new Set(rivals.flatMap(({ label }) => HOUSE.exec(plainWords(label))?.[1] ?? []));
  if (houses.size > 1) return [];
  const all = rivals.map(({ label }) => qualifiersOf(metric, label));
  const marked = rivals.map((series, place) => {
    const words = all[place] ?? [];
    const own = words.filter((word) => !all.every((other) => other.includes(word)));
    // A word before a number is a make or a kind of probe: `DHT 22`, `Sonde 2`.
    const isNumbered = (word: string): boolean => DIGIT.test(words[words.indexOf(word) + 1] ?? '');
    const isPlaced = own.every((word) => PLACE.test(word) || isNumbered(word));
    return { series, mark: words.join(' '), isPlain: own.length === 0, isPlaced };
  });
  const placed = marked.filter(({ isPlaced }) => isPlaced);
  if (placed.length < marked.length && !marked.some(({ isPlain }) => isPlain)) return [];
  if (new Set(placed.map(({ mark }) => mark)).size < placed.length) return [];
  const measured = placed.filter(({ series }) => !AVERAGE.test(plainWords(series.label)));
  return (measured.length > 1 ? measured : placed).map(({ series }) => series);
}

/** The same sensor in both scales is no choice. */
function withoutSecondScale(rivals: Series[]): Series[] {
  const bare = ({ label }: Series): string => label.replace(DEGREES, '').replace(/[ _][cf]$/i, '');
  const isCelsius = ({ label }: Series): boolean => findUnit('temperature', label) === 'C';
  const inCelsius = new Set(rivals.filter(isCelsius).map(bare));
  return rivals.filter((series) => isCelsius(series) || !inCelsius.has(bare(series)));
}

function namedAs(metric: Metric, all: Series[], sample: Row[]): Series[] {
  const ranked = all.flatMap((series) => {
    const cells = series.key ? [] : sample.map((row) => row.cells[series.index] ?? '');
    const numbers = cells.filter((cell) => DIGIT.test(cell));
    // A "humidity ratio" of water to air by weight stays under a tenth.
    const isShare = metric === 'humidity' && numbers.some((cell) => /^0?[.,][1-9]/.test(cell));
    const meaning = readMetricName(isShare ? series.label.replace(RATIO, '') : series.label);
    if (meaning?.metric !== metric) return [];
    if (numbers.length > 0 && numbers.every((cell) => TIME_LIKE.test(cell))) return [];
    const hasValues = series.key || numbers.length > 0;
    return [{ series, rank: (meaning.byUnitAlone ? 0 : 1) + (hasValues ? 2 : 0) }];
  });
  const top = Math.max(...ranked.map(({ rank }) => rank));
  const best = ranked.filter(({ rank }) => rank === top).map(({ series }) => series);
  return metric === 'temperature' ? withoutSecondScale(best) : best;
}

/**
 * Channels that have only a unit. A percentage that is named as a temperature's channel is, such as
 * `ch2 (%)` beside `ch1 (°C)`, is its humidity. Any other is asked about.
 */
function knownByUnit(metric: 'humidity' | 'co2', all: Series[], sample: Row[]): Candidates {
  const stemOf = (of: Metric, { label }: Series): string =>
    qualifiersOf(of, label)
      .filter((word) => !DIGIT.test(word))
      .join(' ');
  const stems = namedAs('temperature', all, sample).map((each) => stemOf('temperature', each));
  const isTwin = (series: Series): boolean => ['', ...stems].includes(stemOf(metric, series));
  const options = all.filter((series) => {
    const { label, key } = series;
    if (key || findUnit(metric, label) !== (metric === 'co2' ? 'ppm' : '%')) return false;
    if (isSomethingElse(plainWords(label)) || readMetricName(label)) return false;
    return isTwin(series) || stemOf(metric, series).length <= 2;
  });
  const isSure = metric === 'humidity' && options.length === 1 && options.every(isTwin);
  return { options, sure: isSure ? options : [] };
}

const LETTER_T = /^t\d*( (?!(m?s|sec|h)$)|$)/;
/** In either scale. A column of seconds soon passes it. */
const MAX_AIR_DEGREES = 130;

/** `T` is a temperature beside a humidity, as in `T,RH`. Alone it may be anything. */
function knownByLetter(all: Series[], sample: Row[]): Series[] {
  if (namedAs('humidity', all, sample).length === 0) return [];
  return all.filter(({ label, index, key }) => {
    const words = plainWords(label);
    if (key || !LETTER_T.test(words) || isSomethingElse(words)) return false;
    const numbers = sample.flatMap(({ cells }) => parseTypedNumber(cells[index] ?? '') ?? []);
    return numbers.length > 0 && numbers.every((number) => number < MAX_AIR_DEGREES);
  });
}

export function candidatesFor(metric: Metric, all: Series[], sample: Row[]): Candidates {
  const named = namedAs(metric, all, sample);
  const options =
    named.length === 0 && metric === 'temperature' ? knownByLetter(all, sample) : named;
  if (options.length > 1) return { options, sure: probesAmong(metric, options) };
  const mayBeUnnamed = options.length === 0 && (metric === 'humidity' || metric === 'co2');
  return mayBeUnnamed ? knownByUnit(metric, all, sample) : { options, sure: options };
}
