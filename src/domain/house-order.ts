import { connectionOf, type DeviceFacts } from './farm-condition';
import { METRICS, type Metric } from './metrics';
import type { ValueStatus } from './status';

export interface Concern {
  metric: Metric;
  status: ValueStatus;
}

/** Each step outweighs any number of those below it. */
const WEIGHTS = {
  heat: 10_000,
  silence: 5000,
  critical: 1000,
  warning: 100,
  doubt: 10,
  waiting: 1,
  empty: -1,
};

function weightOf({ metric, status }: Concern): number {
  if (status === 'normal' || status === 'none') return 0;
  if (metric === 'temperature') return status === 'high' ? WEIGHTS.heat : WEIGHTS.critical;
  if (status === 'high' && metric !== 'humidity') return WEIGHTS.critical;
  return ['high', 'low', 'warning'].includes(status) ? WEIGHTS.warning : WEIGHTS.doubt;
}

/** A house's values that are not normal, gravest first. */
export function concernsOf({ statuses }: DeviceFacts): Concern[] {
  return METRICS.map((metric) => ({ metric, status: statuses[metric] }))
    .filter((concern) => weightOf(concern) > 0)
    .sort((a, b) => weightOf(b) - weightOf(a));
}

function troubleOf(house: DeviceFacts): number {
  if (house.mode === 'empty') return WEIGHTS.empty;
  const connection = connectionOf(house);
  if (connection === 'offline') return WEIGHTS.silence;
  if (connection === 'waiting') return WEIGHTS.waiting;
  const rise = house.rising_fast ? WEIGHTS.heat : 0;
  const pause = house.mode === 'paused' ? WEIGHTS.warning : 0;
  return concernsOf(house).reduce((sum, concern) => sum + weightOf(concern), rise + pause);
}

/** Heat leads, since it kills within the hour. Houses that are alike keep their order. */
export function worstFirst<House extends DeviceFacts>(houses: readonly House[]): House[] {
  return [...houses].sort((a, b) => troubleOf(b) - troubleOf(a));
}
