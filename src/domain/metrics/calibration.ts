import { type ByMetric, difference, type Metric, SENSOR_RANGES } from './metrics';

/** What is added to each metric's good values. */
export type Offsets = Partial<ByMetric<number>>;

/** A sensor that is further out than this is broken, and an offset would only hide it. */
export const LARGEST_OFFSETS: ByMetric<number> = {
  temperature: 10,
  humidity: 20,
  co2: 1000,
  ammonia: 20,
};

/** Stays in the sensor's range: 99 % and 3 more is 100 %. */
export function calibrate(metric: Metric, raw: number, offset: number | undefined): number {
  if (!offset) return raw;
  const { min, max } = SENSOR_RANGES[metric];
  return Math.min(Math.max(difference(raw, -offset), min), max);
}
