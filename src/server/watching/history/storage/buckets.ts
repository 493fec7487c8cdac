/** Tallies of series over even stretches of time. A block's roll-ups are its buckets of a quarter of an hour, and of an hour. */
import { bucketStart } from '../../../../domain/time/buckets';
import { HOUR_MS, QUARTER_MS } from '../../../../domain/time/durations';
import type { TimeRange } from '../../../../domain/time/timestamps';
import { type Columns, packColumns, toColumns } from '../../../platform/runtime/packed-columns';
import { type Block, columnOf, rowFrom } from './block';

/** The series that has a 1 for each reading. */
export const READINGS = 'readings';

/** Sums are of whole millionths, so that the order of adding cannot change them. */
const SUM_SCALE = 1e6;

/** Of the good values. With none, `min` and `max` are NaN. */
interface Tallies {
  count: Float64Array;
  sum: Float64Array;
  min: Float64Array;
  max: Float64Array;
}

export interface Buckets {
  range: TimeRange;
  start: number;
  widthMs: number;
  length: number;
  series: Map<string, Tallies>;
}

export interface Tally {
  count: number;
  sum: number;
  min: number;
  max: number;
}

/** Wider than all time, for a range that is one bucket. */
export const WHOLE_RANGE_MS: number = QUARTER_MS * 2 ** 30;

function asTallies(all: Float64Array): Tallies {
  const length = all.length / 4;
  const part = (place: number) => all.subarray(place * length, (place + 1) * length);
  return { count: part(0), sum: part(1), min: part(2), max: part(3) };
}

export function emptyBuckets(
  range: TimeRange,
  widthMs: number,
  series: readonly string[],
): Buckets {
  const start = bucketStart(range.from, widthMs);
  const length = Math.floor((range.to - start) / widthMs) + 1;
  const empty = () => asTallies(new Float64Array(4 * length).fill(Number.NaN, 2 * length));
  return { range, start, widthMs, length, series: new Map(series.map((name) => [name, empty()])) };
}

function add(to: Tallies, bucket: number, count: number, sum: number, min: number, max: number) {
  (to.count[bucket] as number) += count;
  (to.sum[bucket] as number) += Math.round(sum * SUM_SCALE);
  if (!(min >= (to.min[bucket] as number))) to.min[bucket] = min;
  if (!(max <= (to.max[bucket] as number))) to.max[bucket] = max;
}

/** Adds those of its readings that are in the range. */
export function addBlock({ range, start, widthMs, series }: Buckets, block: Block): void {
  const { times } = block;
  const [from, until] = [rowFrom(times, range.from), rowFrom(times, range.to + 1)];
  for (const [name, tallies] of series) {
    const values = name === READINGS ? times.map(() => 1) : columnOf(block, name);
    const [mins, maxes] = [columnOf(block, `${name} min`), columnOf(block, `${name} max`)];
    for (let row = from; values && row < until; row += 1) {
      const value = values[row] as number;
      if (Number.isNaN(value)) continue;
      const bucket = Math.floor(((times[row] as number) - start) / widthMs);
      const hasSpread = mins && maxes && !Number.isNaN(mins[row]);
      const min = hasSpread ? (mins[row] as number) : value;
      add(tallies, bucket, 1, value, min, hasSpread ? (maxes[row] as number) : value);
    }
  }
}

/** Adds the steps that lie wholly in the range. The roll-ups start with the step of `firstAt`. */
export function addRollups(
  { range, start, widthMs, series }: Buckets,
  rollups: Columns,
  firstAt: number,
  stepMs: number,
): void {
  const first = bucketStart(firstAt, stepMs);
  for (const [name, tallies] of series) {
    const all = columnOf(rollups, name);
    if (!all) continue;
    const length = all.length / 4;
    const from = Math.max(0, Math.ceil((range.from - first) / stepMs));
    const until = Math.min(length, Math.floor((range.to + 1 - first) / stepMs));
    for (let step = from; step < until; step += 1) {
      const count = all[step] as number;
      if (count === 0) continue;
      add(
        tallies,
        Math.floor((first + step * stepMs - start) / widthMs),
        count,
        all[length + step] as number,
        all[2 * length + step] as number,
        all[3 * length + step] as number,
      );
    }
  }
}

/** One column for each series: its counts, then its sums, minimums and maximums. */
function toRollups({ series, length }: Buckets): Columns {
  const columns = [...series].map(([name, { count, sum, min, max }]): [string, Float64Array] => {
    const all = new Float64Array(4 * length);
    for (const [place, part] of [count, sum.map((each) => each / SUM_SCALE), min, max].entries()) {
      all.set(part, place * length);
    }
    return [name, all];
  });
  return toColumns(new Map(columns));
}

/** As a block holds them. */
export function packRollups(buckets: Buckets): { quarters: Buffer; hours: Buffer } {
  const quarters = toRollups(buckets);
  const hours = emptyBuckets(buckets.range, HOUR_MS, quarters.names);
  addRollups(hours, quarters, buckets.start, QUARTER_MS);
  return {
    quarters: packColumns(quarters, { deflate: false }),
    hours: packColumns(toRollups(hours), { deflate: false }),
  };
}

export function talliesOf({ series }: Buckets, name: string): Tallies {
  const tallies = series.get(name);
  if (!tallies) throw new RangeError(`${name} was not asked for.`);
  return tallies;
}

/** Adding 0 turns a negative zero into a plain one. */
export function meanFrom(sum: number, count: number): number {
  return Math.round(sum / count) / SUM_SCALE + 0;
}

/** Each bucket that has a value, oldest first. */
export function filledBuckets(buckets: Buckets, name: string): (Tally & { at: number })[] {
  const { count, sum, min, max } = talliesOf(buckets, name);
  const filled = [];
  for (let bucket = 0; bucket < buckets.length; bucket += 1) {
    if (!count[bucket]) continue;
    filled.push({
      at: buckets.start + bucket * buckets.widthMs,
      count: count[bucket] as number,
      sum: sum[bucket] as number,
      min: min[bucket] as number,
      max: max[bucket] as number,
    });
  }
  return filled;
}

export function addUp(tallies: readonly Tally[]): Tally {
  const total = { count: 0, sum: 0, min: Number.POSITIVE_INFINITY, max: Number.NEGATIVE_INFINITY };
  for (const { count, sum, min, max } of tallies) {
    total.count += count;
    total.sum += sum;
    total.min = Math.min(total.min, min);
    total.max = Math.max(total.max, max);
  }
  return total;
}
