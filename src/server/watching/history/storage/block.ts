/*
 * A block is a run of one placement's readings as columns, oldest first.
 *
 * Each series has a column of its values, and where it needs them `raw`, `fault`, `min` and `max`
 * beside it. A series is a sensor's channel, or a metric's mean over the sensors in alarm use. A mean
 * that only repeats its first channel is not stored.
 */
import type { IssueCode, JudgedValue, JudgedValues } from '../../../../domain/metrics/faults';
import { METRICS, type Metric } from '../../../../domain/metrics/metrics';
import type { ByChannel } from '../../../../domain/metrics/sensors';
import { bucketStart } from '../../../../domain/time/buckets';
import { DAY_MS } from '../../../../domain/time/durations';
import type { TimeRange } from '../../../../domain/time/timestamps';
import { type Columns, toColumns } from '../../../platform/runtime/packed-columns';

/** `min` and `max` are there where it is of several values. */
export type Means = ByChannel<JudgedValue & { min?: number; max?: number }>;

export interface StoredReading {
  at: number;
  receivedAt: number;
  values: JudgedValues;
  /** By metric. The very same object as `values` where those say no more. */
  means: Means;
}

export interface Block extends Columns {
  placement: number;
  times: Float64Array;
}

const MEAN = '=';
const TIME = '@';
/** From a reading's time to its arrival, which is mostly nothing. */
const DELAY = '@delay';
const PARTS = ['', ' raw', ' fault', ' min', ' max'] as const;

/** Blocks hold a fault as its place here, so codes may only be added at the end. */
export const FAULTS: readonly IssueCode[] = ['FAIL', 'OUT_OF_RANGE', 'SUSPICIOUS'];

export const meanOf = (metric: Metric): string => MEAN + metric;

export const isMean = (name: string): boolean => name.startsWith(MEAN);

export function columnOf({ get }: Columns, name: string): Float64Array | undefined {
  return get(name) ?? (name.startsWith(MEAN) ? get(name.slice(MEAN.length)) : undefined);
}

export function seriesOf({ names }: Columns): string[] {
  const series = names.filter((name) => !name.startsWith(TIME)).map((name) => name.split(' ')[0]);
  return [...new Set(series as string[])];
}

export function asBlock(placement: number, columns: Columns): Block {
  return {
    ...columns,
    placement,
    // A search of one column has no use for the times.
    get times() {
      return columns.get(TIME) ?? new Float64Array();
    },
  };
}

const blank = (length: number): Float64Array => new Float64Array(length).fill(Number.NaN);

/** Leaves out each column that says nothing, and each mean that repeats its channel. */
function tidied(placement: number, columns: Map<string, Float64Array>): Block {
  for (const [name, values] of columns) {
    const implied = name.startsWith(MEAN) ? columns.get(name.slice(MEAN.length)) : undefined;
    if (values.every((value, row) => Object.is(value, implied?.[row] ?? Number.NaN))) {
      columns.delete(name);
    }
  }
  return asBlock(placement, toColumns(columns));
}

/** A slice of a block may have no use for some of its columns. */
export function trimmed({ placement, names, get }: Block): Block {
  return tidied(placement, new Map(names.map((name) => [name, get(name) as Float64Array])));
}

type WriteSeries = (row: number, judged: Means[string]) => void;

/** A block that is being filled, one series at a time or one row. */
export interface Draft {
  writerOf(series: string): WriteSeries;
  block(): Block;
}

/** Takes the times oldest first, and no two the same. */
export function draftBlock(
  placement: number,
  times: readonly number[],
  receivedAt: (row: number) => number,
): Draft {
  const delays = new Float64Array(times.length);
  for (let row = 0; row < times.length; row += 1)
    delays[row] = receivedAt(row) - (times[row] as number);
  const columns = new Map<string, Float64Array>([
    [TIME, new Float64Array(times)],
    [DELAY, delays],
  ]);
  const column = (name: string): Float64Array =>
    columns.get(name) ?? (columns.set(name, blank(times.length)).get(name) as Float64Array);
  let hasMeans = false;

  function writerOf(series: string): WriteSeries {
    hasMeans ||= isMean(series);
    let values: Float64Array | undefined;
    return (row, judged) => {
      if (!judged) return;
      const { value, raw, fault, min, max } = judged;
      if (value !== null) {
        values ??= column(series);
        values[row] = value;
      }
      if (raw !== null && raw !== value) column(`${series} raw`)[row] = raw;
      if (fault) column(`${series} fault`)[row] = FAULTS.indexOf(fault);
      if (min !== undefined) column(`${series} min`)[row] = min;
      if (max !== undefined) column(`${series} max`)[row] = max;
    };
  }

  function block(): Block {
    if (!hasMeans) return asBlock(placement, toColumns(columns));
    // An empty mean must be stored, or its channel would stand in for it.
    for (const metric of METRICS) for (const part of PARTS) column(meanOf(metric) + part);
    return tidied(placement, columns);
  }

  return { writerOf, block };
}

/** Takes them oldest first, and no two of one time. */
export function toBlock(placement: number, readings: readonly StoredReading[]): Block {
  const times = readings.map(({ at }) => at);
  const draft = draftBlock(placement, times, (row) => readings[row]?.receivedAt ?? 0);
  const writers: ByChannel<WriteSeries> = {};
  readings.forEach(({ values }, row) => {
    for (const channel in values) {
      writers[channel] ??= draft.writerOf(channel);
      writers[channel](row, values[channel]);
    }
  });
  const hasMeans = readings.some(({ values, means }) => means !== values);
  for (const metric of hasMeans ? METRICS : []) {
    const write = draft.writerOf(meanOf(metric));
    for (const [row, { means }] of readings.entries()) write(row, means[metric]);
  }
  return draft.block();
}

type ReadSeries = (row: number) => Means[string];

export function seriesReader(block: Block, series: string): ReadSeries {
  const [values, raws, faults, mins, maxes] = PARTS.map((part) => columnOf(block, series + part));
  const at = (column: Float64Array | undefined, row: number): number | undefined => {
    const number = column?.[row];
    return Number.isNaN(number) ? undefined : number;
  };
  return (row) => {
    const [value = null, fault, min] = [at(values, row), at(faults, row), at(mins, row)];
    if (value === null && fault === undefined) return undefined;
    const judged: Means[string] = { value, raw: at(raws, row) ?? value };
    if (fault !== undefined) judged.fault = FAULTS[fault];
    return min === undefined ? judged : { ...judged, min, max: at(maxes, row) };
  };
}

/** Gives the function that reads one row whole. */
export function rowReader(block: Block): (row: number) => StoredReading {
  const all = seriesOf(block);
  const channels = all.filter((series) => !series.startsWith(MEAN));
  const readerOf = (keys: readonly string[], prefix: string) => {
    const readers = keys.map((key) => ({ key, read: seriesReader(block, prefix + key) }));
    return (row: number): Means => {
      const values: Means = {};
      for (const { key, read } of readers) {
        const judged = read(row);
        if (judged) values[key] = judged;
      }
      return values;
    };
  };
  const [valuesAt, meansAt] = [readerOf(channels, ''), readerOf(METRICS, MEAN)];
  const isPlain = all.every((series) => METRICS.some((metric) => metric === series));
  const [{ times }, delays] = [block, block.get(DELAY)];
  return (row) => {
    const [at, values] = [times[row] ?? 0, valuesAt(row)];
    return {
      at,
      receivedAt: at + (delays?.[row] ?? 0),
      values,
      means: isPlain ? values : meansAt(row),
    };
  };
}

/** The first row of that time or later. */
export function rowFrom(times: Float64Array, at: number): number {
  let [low, high] = [0, times.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((times[middle] as number) < at) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function sliceRows(block: Block, from: number, until: number): Block {
  const length = Math.min(until, block.length) - from;
  if (length === block.length) return block;
  const get = (name: string) => block.get(name)?.subarray(from, until);
  return asBlock(block.placement, { names: block.names, length, get });
}

export function sliceTime(block: Block, { from, to }: TimeRange): Block {
  return sliceRows(block, rowFrom(block.times, from), rowFrom(block.times, to + 1));
}

export function dayOf(at: number): TimeRange {
  const from = bucketStart(at, DAY_MS);
  return { from, to: from + DAY_MS - 1 };
}

/** By the days of UTC. */
export function splitByDay(block: Block): Block[] {
  const days: Block[] = [];
  for (let row = 0; row < block.length; ) {
    const until = rowFrom(block.times, dayOf(block.times[row] as number).to + 1);
    days.push(sliceRows(block, row, until));
    row = until;
  }
  return days;
}

/** Where both have a time, the reading is `newer`'s. */
export function mergeBlocks(older: Block, newer: Block): Block {
  const [olderTimes, newerTimes] = [older.times, newer.times];
  /** For each row of the result: its row in `newer`, or the complement of its row in `older`. */
  const sources: number[] = [];
  let old = 0;
  newerTimes.forEach((at, row) => {
    while ((olderTimes[old] ?? at) < at) sources.push(~old++);
    if (olderTimes[old] === at) old += 1;
    sources.push(row);
  });
  while (old < olderTimes.length) sources.push(~old++);

  const columns = new Map<string, Float64Array>();
  for (const name of new Set([...older.names, ...newer.names])) {
    const [first, second] = [columnOf(older, name), columnOf(newer, name)];
    const merged = new Float64Array(sources.length);
    for (let row = 0; row < sources.length; row += 1) {
      const source = sources[row] as number;
      merged[row] = (source < 0 ? first?.[~source] : second?.[source]) ?? Number.NaN;
    }
    columns.set(name, merged);
  }
  return tidied(older.placement, columns);
}
