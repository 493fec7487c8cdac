/** Writes one device's part of a series as JSON. Making objects first would take several times as long. */
import type { CompactSeries } from '../../../domain/api/readings';
import { COMPACT_SCALE } from '../../../domain/history/compact-series';
import type { Metric } from '../../../domain/metrics/metrics';
import { bucketStart } from '../../../domain/time/buckets';
import { DAY_MS, toIso } from '../../../domain/time/durations';
import {
  MAX_BYTES_A_NUMBER,
  MAX_OVERRUN,
  type Phrase,
  putNumber,
  putPhrase,
  toPhrase,
} from '../../platform/http/json-bytes';
import { meanOf } from './storage/block';
import { type Buckets, meanFrom, talliesOf } from './storage/buckets';

/** Each item of what it gives begins with a comma. */
type WriteDevice = (id: string, buckets: Buckets) => Buffer;

const DATE_LENGTH = '2026-01-01'.length;
const TIME_BYTES = '"2026-01-01T00:00:00.000Z"'.length;
const CLOSING = toPhrase('}');

function remembering(write: (at: number) => string): (at: number) => Phrase {
  const known = new Map<number, Phrase>();
  return (at) => known.get(at) ?? (known.set(at, toPhrase(write(at))).get(at) as Phrase);
}

/** Several times as large as what is written in it, so it is used again. */
let draft = Buffer.alloc(0);

export function bucketWriter(metrics: readonly Metric[]): WriteDevice {
  const dateOf = remembering((day) => `"${toIso(day).split('T')[0]}`);
  const timeOf = remembering((ms) => `${toIso(ms).slice(DATE_LENGTH)}"`);
  return (id, buckets) => {
    const opening = toPhrase(`,{"device_id":${JSON.stringify(id)},"timestamp":`);
    // A year past 9999 has three more characters.
    let mostBytes = opening.length + TIME_BYTES + 3 + CLOSING.length + MAX_OVERRUN;
    const columns = metrics.map((metric) => {
      function name(part: string): Phrase {
        const text = toPhrase(`,"${metric}${part}":`);
        mostBytes += text.length + MAX_BYTES_A_NUMBER;
        return text;
      }
      const names = { mean: name(''), min: name('_min'), max: name('_max'), count: name('_count') };
      return { names, tallies: talliesOf(buckets, meanOf(metric)) };
    });

    if (draft.length < mostBytes * buckets.length) draft = Buffer.alloc(mostBytes * buckets.length);
    const [bytes, view] = [draft, new DataView(draft.buffer, draft.byteOffset)];
    let end = 0;
    for (let place = 0; place < buckets.length; place += 1) {
      if (!columns.some(({ tallies }) => tallies.count[place])) continue;
      const at = buckets.start + place * buckets.widthMs;
      const day = bucketStart(at, DAY_MS);
      end = putPhrase(view, putPhrase(view, end, opening), dateOf(day));
      end = putPhrase(view, end, timeOf(at - day));
      for (const { names, tallies } of columns) {
        const count = tallies.count[place] as number;
        if (count === 0) continue;
        const mean = meanFrom(tallies.sum[place] as number, count);
        end = putNumber(bytes, putPhrase(view, end, names.mean), mean);
        end = putNumber(bytes, putPhrase(view, end, names.min), tallies.min[place] as number);
        end = putNumber(bytes, putPhrase(view, end, names.max), tallies.max[place] as number);
        end = putNumber(bytes, putPhrase(view, end, names.count), count);
      }
      end = putPhrase(view, end, CLOSING);
    }
    return Buffer.from(bytes.subarray(0, end));
  };
}

export function lineWriter(metrics: readonly Metric[]): WriteDevice {
  const scaled = (value: number): number => Math.round(value * COMPACT_SCALE) | 0;
  return (device_id, buckets) => {
    const line: CompactSeries['lines'][number] = { device_id };
    for (const metric of metrics) {
      const { count, sum, min, max } = talliesOf(buckets, meanOf(metric));
      const numbers: number[] = [];
      for (let place = 0; place < buckets.length; place += 1) {
        const values = (count[place] as number) | 0;
        numbers.push(values);
        if (values === 0) continue;
        const mean = scaled(meanFrom(sum[place] as number, values));
        numbers.push(
          mean,
          mean - scaled(min[place] as number),
          scaled(max[place] as number) - mean,
        );
      }
      if (numbers.length > buckets.length) line[metric] = numbers;
    }
    return Buffer.from(`,${JSON.stringify(line)}`);
  };
}
