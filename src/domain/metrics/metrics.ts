// With its extension, since the build's configuration reads this file too.
import { METRIC_TABLE, type MetricFacts } from './metric-table.ts';

export type AnyMetric = keyof typeof METRIC_TABLE;

export const ALL_METRICS = Object.keys(METRIC_TABLE) as AnyMetric[];

/** Those with a field of their own in a reading, and so a column in the table and in an export. */
export const METRICS = ['temperature', 'humidity', 'co2', 'ammonia'] as const;

export type Metric = (typeof METRICS)[number];

export type ByMetric<T> = Record<Metric, T>;

const FACTS = new Map<unknown, MetricFacts>(Object.entries(METRIC_TABLE));

export function factsOf(metric: AnyMetric): MetricFacts {
  return FACTS.get(metric) as MetricFacts;
}

function column<Name extends keyof MetricFacts>(name: Name): Record<AnyMetric, MetricFacts[Name]> {
  const entries = ALL_METRICS.map((metric) => [metric, factsOf(metric)[name]]);
  return Object.fromEntries(entries);
}

export const UNITS: Record<AnyMetric, string> = column('unit');
export const VALUE_DECIMALS: Record<AnyMetric, number> = column('decimals');
export const SENSOR_RANGES: Record<AnyMetric, MetricFacts['range']> = column('range');
export const SENSOR_CODES: Record<AnyMetric, string> = column('code');

export function isMetric(name: unknown): name is Metric {
  return METRICS.some((metric) => metric === name);
}

export function isAnyMetric(name: unknown): name is AnyMetric {
  return FACTS.has(name);
}

export function isInRange({ kind, range }: MetricFacts, value: number): boolean {
  if (kind === 'contact') return value === 0 || value === 1;
  return value >= range.min && value <= range.max;
}

export function isInSensorRange(metric: AnyMetric, value: number): boolean {
  return isInRange(factsOf(metric), value);
}

export function byMetric<T>(make: (metric: Metric) => T): ByMetric<T> {
  return {
    temperature: make('temperature'),
    humidity: make('humidity'),
    co2: make('co2'),
    ammonia: make('ammonia'),
  };
}

/** `a - b` without binary noise, so that 30.3 - 29.8 is exactly a margin of 0.5. */
export function difference(a: number, b: number): number {
  return Math.round((a - b) * 1e6) / 1e6;
}

/** Rounded well below any sensor's precision, to drop the noise of binary fractions. */
export function average(values: readonly number[]): number {
  if (values.length === 1) return values[0] ?? 0;
  return difference(values.reduce((sum, value) => sum + value, 0) / values.length, 0);
}
