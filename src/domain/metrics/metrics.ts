export const METRICS = ['temperature', 'humidity', 'co2', 'ammonia'] as const;

export type Metric = (typeof METRICS)[number];

export type ByMetric<T> = Record<Metric, T>;

type InOrder<T, Names = typeof METRICS> = { readonly [Place in keyof Names]: T };

export const UNITS: ByMetric<string> = {
  temperature: '°C',
  humidity: '%',
  co2: 'ppm',
  ammonia: 'ppm',
};

/** How many decimals a reading is shown with. */
export const VALUE_DECIMALS: ByMetric<number> = { temperature: 1, humidity: 1, co2: 0, ammonia: 1 };

/** What a working sensor can report. */
export const SENSOR_RANGES: ByMetric<{ min: number; max: number }> = {
  temperature: { min: -50, max: 100 },
  humidity: { min: 0, max: 100 },
  co2: { min: 0, max: 40_000 },
  ammonia: { min: 0, max: 1000 },
};

/** How health records and alerts name each sensor. */
export const SENSOR_CODES: ByMetric<string> = {
  temperature: 'TEMP',
  humidity: 'HUM',
  co2: 'CO2',
  ammonia: 'NH3',
};

export function isMetric(name: unknown): name is Metric {
  return METRICS.some((metric) => metric === name);
}

export function isInSensorRange(metric: Metric, value: number): boolean {
  const { min, max } = SENSOR_RANGES[metric];
  return value >= min && value <= max;
}

export function byMetric<T>(make: (metric: Metric) => T): ByMetric<T> {
  return {
    temperature: make('temperature'),
    humidity: make('humidity'),
    co2: make('co2'),
    ammonia: make('ammonia'),
  };
}

/*
 * These two name each metric, because a look-up by a name that varies is slow, and a batch would
 * make a hundred thousand.
 */

/** Changes the metrics that are there, and leaves the others out. */
export function mapMetrics<From, To>(
  { temperature, humidity, co2, ammonia }: Partial<ByMetric<From>>,
  change: (value: From, metric: Metric) => To,
): Partial<ByMetric<To>> {
  const changed: Partial<ByMetric<To>> = {};
  if (temperature !== undefined) changed.temperature = change(temperature, 'temperature');
  if (humidity !== undefined) changed.humidity = change(humidity, 'humidity');
  if (co2 !== undefined) changed.co2 = change(co2, 'co2');
  if (ammonia !== undefined) changed.ammonia = change(ammonia, 'ammonia');
  return changed;
}

/** In the order of `METRICS`. */
export function valuesOf<T>(each: Partial<ByMetric<T>>): InOrder<T | undefined> {
  return [each.temperature, each.humidity, each.co2, each.ammonia];
}

/** `a - b` without binary noise, so that 30.3 - 29.8 is exactly a margin of 0.5. */
export function difference(a: number, b: number): number {
  return Math.round((a - b) * 1e6) / 1e6;
}
