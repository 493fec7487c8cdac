import type { Bucket, Series } from '../../domain/api/readings';
import { METRICS } from '../../domain/metrics/metrics';
import { bucketStart, chooseBucketMs, type Interval } from '../../domain/time/buckets';
import { SECOND_MS, toIso } from '../../domain/time/durations';
import type { Span } from './history';
import { isGood, type Row } from './readings';

function addTo(bucket: Bucket, row: Row): void {
  for (const metric of METRICS) {
    const value = row[metric];
    if (!isGood(value)) continue;
    const count = (bucket[`${metric}_count`] ?? 0) + 1;
    const mean = bucket[metric] ?? 0;
    bucket[metric] = mean + (value - mean) / count;
    bucket[`${metric}_count`] = count;
    bucket[`${metric}_min`] = Math.min(value, bucket[`${metric}_min`] ?? value);
    bucket[`${metric}_max`] = Math.max(value, bucket[`${metric}_max`] ?? value);
  }
}

/** `rows` are oldest first within each device. */
export function toSeries(rows: readonly Row[], { from, to }: Span, interval: Interval): Series {
  const widthMs = chooseBucketMs(interval, from, to);
  const buckets = new Map<string, Bucket>();
  for (const row of rows) {
    const start = bucketStart(row.at, widthMs);
    const key = `${start}/${row.device_id}`;
    const bucket = buckets.get(key) ?? { device_id: row.device_id, timestamp: toIso(start) };
    buckets.set(key, bucket);
    addTo(bucket, row);
  }
  const range = { start: toIso(from), end: toIso(to) };
  return { readings: [...buckets.values()], bucket_seconds: widthMs / SECOND_MS, ...range };
}
