import type { ShownHouse } from '../../domain/condition/shown-house';
import { ALL_METRICS, type AnyMetric, isMetric } from '../../domain/metrics/metrics';

/** All four of the air's, and whatever else it measures. A meter or a weather mast has only its own. */
export function shownMetrics({ sensors }: ShownHouse): AnyMetric[] {
  const used = sensors.filter(({ use }) => use !== 'off');
  const isForAir =
    used.length === 0 || used.some(({ metric, use }) => isMetric(metric) && use !== 'outside');
  return ALL_METRICS.filter(
    (metric) => (isForAir && isMetric(metric)) || used.some((sensor) => sensor.metric === metric),
  );
}
