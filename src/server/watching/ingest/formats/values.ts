/** One value as it was sent, to a sensor's value in its metric's own unit. */
import {
  findUnit,
  isOutsideKey,
  toOwnUnit,
  type Unit,
} from '../../../../domain/metrics/metric-names';
import { type AnyMetric, difference, factsOf, isMetric } from '../../../../domain/metrics/metrics';
import { MAX_SENSOR_KEY } from '../../../../domain/metrics/sensors';
import { isFields, type SentSensor, type SentValue } from './decoded';
import { isWarmPart, type Names } from './names';
import { MAX_NAMES } from './problems';

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
/** With three digits after it, a comma may be parting thousands. */
const DECIMAL_COMMA = /^[+-]?\d+,\d{1,2}$/;
const NOT_A_NUMBER = /^[+-]?(nan|inf|infinity|null|none|unknown|unavailable)$/i;
export const MAX_NUMBER = 64;
/** How far into an unknown field its numbers are looked for. */
const MAX_DEPTH = 3;

/** By a metric's own unit, what one of each other unit is worth. */
const FACTORS: Record<string, [RegExp, number][]> = {
  L: [
    [/^m[3³]$/, 1000],
    [/^gal$/, 3.785411784],
  ],
  Pa: [
    [/^(hpa|mbar)$/, 100],
    [/^kpa$/, 1000],
    [/^in ?(h[2₂]o|wc)$/, 249.089],
  ],
  lx: [[/^lux$/, 1]],
};

/** Null is a sensor that answered with nothing, and undefined a text that is no number. */
export function toNumber(sent: unknown): number | null | undefined {
  if (sent === null || typeof sent === 'number') return sent;
  if (typeof sent !== 'string' || sent.length >= MAX_NUMBER) return undefined;
  const text = sent.trim();
  if (DECIMAL.test(text) || DECIMAL_COMMA.test(text)) return Number(text.replace(',', '.'));
  return NOT_A_NUMBER.test(text) ? null : undefined;
}

function toContact(sent: unknown): number | undefined {
  const word = typeof sent === 'string' || typeof sent === 'boolean' ? String(sent) : '';
  return /^(on|true)$/i.test(word) ? 1 : /^(off|false)$/i.test(word) ? 0 : undefined;
}

/** A value that cannot be read fails its own sensor, and costs the others nothing. */
export function readValue(
  metric: AnyMetric,
  name: string,
  sent: unknown,
  names: Names,
): number | null {
  const value = toNumber(sent);
  if (value !== undefined) return value;
  const state = factsOf(metric).kind === 'contact' ? toContact(sent) : undefined;
  if (state === undefined) names.note('not_a_number', name);
  return state ?? null;
}

export function inOwnUnit(metric: AnyMetric, value: number | null, unit?: Unit): number | null {
  return value === null || !isMetric(metric) ? value : toOwnUnit(metric, value, unit);
}

/** For a unit that is stated beside the value. Null where it is none of this metric's. */
export function converterFor(metric: AnyMetric, unit: string): ((value: number) => number) | null {
  if (isMetric(metric)) {
    const known = findUnit(metric, unit);
    return known ? (value) => toOwnUnit(metric, value, known) : null;
  }
  const [facts, sent] = [factsOf(metric), unit.toLowerCase()];
  if (facts.kind === 'contact' || sent === facts.unit.toLowerCase()) return (value) => value;
  const factor = FACTORS[facts.unit]?.find(([spelling]) => spelling.test(sent))?.[1];
  if (!factor) return null;
  return (value) => (facts.failures?.includes(value) ? value : difference(value * factor, 0));
}

/** A key must fit a database's text, and two long ones differ most often at their ends. */
export function toKey(name: string): string {
  return name.slice(-MAX_SENSOR_KEY).replace(/[\0\p{Cs}]/gu, '\ufffd');
}

export function toSent(name: string, metric: AnyMetric, value: number | null): SentValue {
  return { key: name === metric ? name : toKey(name), metric, value };
}

/** What a new sensor is for, where its sender or its name tells. */
export function useByName({ key, metric, use }: SentSensor): SentSensor['use'] {
  if (use === 'alarm') return undefined;
  if (factsOf(metric).kind === 'gauge' && isOutsideKey(key)) return 'outside';
  return use ?? (isWarmPart(key, metric) ? 'record' : undefined);
}

function readLeaves(name: string, sent: unknown, names: Names, depth: number): SentValue[] {
  const key = toKey(name);
  const metric = names.mappings?.get(key);
  if (metric) return [{ key, metric, value: readValue(metric, key, sent, names) }];
  if (isFields(sent)) {
    if (depth === 0) return [];
    return Object.entries(sent).flatMap(([inner, each]) =>
      readLeaves(`${key}.${inner}`, each, names, depth - 1),
    );
  }
  const number = toNumber(sent) ?? toContact(sent) ?? Number.NaN;
  if (key && Number.isFinite(number) && names.numbers.size < MAX_NAMES) {
    names.numbers.set(key, number);
  }
  return [];
}

/** A field whose name says nothing is a sensor once a manager has mapped it, and is offered until then. */
export function readUnknown(
  name: string,
  sent: unknown,
  names: Names,
  degrees?: Unit,
): SentValue[] {
  const values = readLeaves(name, sent, names, MAX_DEPTH);
  if (values.length === 0) names.unused.add(name);
  for (const each of values) {
    if (each.metric === 'temperature') each.value = inOwnUnit(each.metric, each.value, degrees);
  }
  return values;
}
