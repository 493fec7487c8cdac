import { byMetric, type Metric } from '../../domain/metrics';
import { toIso } from '../../domain/time';
import type { BucketTotals } from './aggregate';
import { COLUMNS_OF, meanOf } from './totals';

const KEYS = byMetric((metric) => ({
  mean: `,"${metric}":`,
  min: `,"${metric}_min":`,
  max: `,"${metric}_max":`,
  count: `,"${metric}_count":`,
}));

function valuesText(totals: BucketTotals, metric: Metric): string {
  const { count, min, max } = COLUMNS_OF[metric];
  if (totals[count] === 0) return '';
  const key = KEYS[metric];
  const spread = key.min + totals[min] + key.max + totals[max];
  return key.mean + meanOf(totals, metric) + spread + key.count + totals[count];
}

/**
 * Gives a function that writes totals as JSON `Bucket`s, each after a comma. Making objects for
 * `JSON.stringify` takes longer than the query does.
 */
export function bucketWriter(
  deviceIds: ReadonlyMap<number, string>,
  metrics: readonly Metric[],
): (rows: readonly BucketTotals[]) => string {
  const openings = new Map(
    [...deviceIds].map(([number, id]) => [number, `,{"device_id":${JSON.stringify(id)}`]),
  );
  const times = new Map<number, string>();
  function timeText(start: number): string {
    if (!times.has(start)) times.set(start, `,"timestamp":"${toIso(start)}"`);
    return times.get(start) ?? '';
  }

  return (rows) => {
    let text = '';
    for (const row of rows) {
      let values = '';
      for (const metric of metrics) values += valuesText(row, metric);
      if (values) text += `${openings.get(row.device)}${timeText(row.start)}${values}}`;
    }
    return text;
  };
}
