import type { Bucket, CompactSeries, Series } from '../api/readings';
import { METRICS } from '../metrics/metrics';
import { bucketStart } from '../time/buckets';
import { SECOND_MS, toIso } from '../time/durations';

/** Whole thousandths are finer than any chart draws, and much quicker to write than fractions. */
export const COMPACT_SCALE = 1000;

export function isCompactSeries(value: unknown): value is CompactSeries {
  return Array.isArray(Object(value).lines);
}

export function expandSeries({ lines, ...about }: CompactSeries): Series {
  const widthMs = about.bucket_seconds * SECOND_MS;
  const first = bucketStart(Date.parse(about.start), widthMs);
  const times: string[] = [];
  const readings = lines.flatMap(({ device_id, ...line }) => {
    const buckets: Bucket[] = [];
    for (const metric of METRICS) {
      const numbers = line[metric] ?? [];
      for (let place = 0, next = 0; next < numbers.length; place += 1) {
        const [count = 0, mean = 0, below = 0, above = 0] = numbers.slice(next, next + 4);
        next += count === 0 ? 1 : 4;
        if (count === 0) continue;
        const timestamp = times[place] ?? toIso(first + place * widthMs);
        const bucket = buckets[place] ?? { device_id, timestamp };
        [times[place], buckets[place]] = [timestamp, bucket];
        bucket[metric] = mean / COMPACT_SCALE;
        bucket[`${metric}_min`] = (mean - below) / COMPACT_SCALE;
        bucket[`${metric}_max`] = (mean + above) / COMPACT_SCALE;
        bucket[`${metric}_count`] = count;
      }
    }
    return buckets.filter(Boolean);
  });
  return { readings, ...about };
}
