import { maxOffsetOf } from '../../../domain/metrics/faults';
import type { AnyMetric } from '../../../domain/metrics/metrics';
import type { NumberRule } from './number-field';

export function offsetRule(metric: AnyMetric): NumberRule {
  const max = maxOffsetOf(metric);
  return { min: -max, max, thousands: max >= 1000 };
}
