import { statusOf } from '../../domain/condition/farm-condition';
import type { ShownHouse } from '../../domain/condition/shown-house';
import type { AnyMetric } from '../../domain/metrics/metrics';
import { valueTone } from '../../ui/tone';

/** The attributes that every shown current value carries. */
export function valueMarks(house: ShownHouse, metric: AnyMetric): Record<`data-${string}`, string> {
  const status = statusOf(house, metric);
  return {
    'data-house': house.house_id,
    'data-device': (house.values[metric] ?? house).device_id,
    'data-metric': metric,
    'data-status': status,
    'data-tone': valueTone(metric, status, house),
  };
}
