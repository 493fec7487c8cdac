import { type AnyMetric, type ByMetric, isMetric } from '../metrics/metrics';
import { statusOf, UNKNOWN } from './farm-condition';
import type { ShownHouse } from './shown-house';

type Direction = 'rising' | 'falling' | 'level';

/** A smaller change in half an hour is a controller's ordinary cycle. */
const MIN_CHANGES: ByMetric<number> = { temperature: 0.5, humidity: 3, co2: 100, ammonia: 1 };

/** Which way a value is going, by its quarter-hour means. Null when that is not known. */
export function directionOf(house: ShownHouse, metric: AnyMetric): Direction | null {
  if (!isMetric(metric) || UNKNOWN.includes(statusOf(house, metric))) return null;
  if (metric === 'temperature' && (house.forecast || house.rising_fast)) {
    return house.forecast?.side === 'low' ? 'falling' : 'rising';
  }
  const means = house.trends[metric]?.slice(-3).filter((mean) => mean !== null) ?? [];
  if (means.length < 2) return null;
  const change = (means[means.length - 1] ?? 0) - (means[0] ?? 0);
  if (Math.abs(change) < MIN_CHANGES[metric]) return 'level';
  return change > 0 ? 'rising' : 'falling';
}
