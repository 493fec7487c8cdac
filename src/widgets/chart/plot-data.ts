import type { Bucket, Series } from '../../domain/api/readings';
import type { Metric } from '../../domain/metrics/metrics';
import { findBreaks } from '../../domain/time/buckets';
import { SECOND_MS } from '../../domain/time/durations';

/** One bucket of one line. `slot` is its place on the grid. */
export interface Point {
  slot: number;
  mean: number;
  min: number;
  max: number;
  count: number;
}

export interface Line {
  lineId: string;
  /** A device's line goes by that device's name. */
  name?: string;
  /** Stretches with no break in them, oldest first. None is empty. */
  runs: Point[][];
}

/** The library spaces points by index and not by time, so the whole range is cut into slots. */
export interface Grid {
  /** When slot 0 starts. */
  origin: number;
  bucketMs: number;
  slots: number;
}

export interface PlotData {
  start: number;
  end: number;
  grid: Grid;
  lines: Line[];
  limits?: Series['limits'];
}

export function timeOfSlot(grid: Grid, slot: number): number {
  return grid.origin + slot * grid.bucketMs;
}

export function slotOfTime(grid: Grid, at: number): number {
  return (at - grid.origin) / grid.bucketMs;
}

export function isSeries(value: unknown): value is Series {
  const { readings, bucket_seconds: seconds, start, end }: Partial<Series> = Object(value);
  const hasRange = Date.parse(start ?? '') <= Date.parse(end ?? '');
  return Array.isArray(readings) && hasRange && (seconds ?? 0) > 0;
}

export function gridOf(series: Pick<Series, 'bucket_seconds' | 'start' | 'end'>, first = ''): Grid {
  const bucketMs = series.bucket_seconds * SECOND_MS;
  const start = Date.parse(series.start);
  // Buckets need not be aligned to the epoch, so the grid goes through one of them.
  const anchor = Date.parse(first) || 0;
  const origin = anchor + Math.floor((start - anchor) / bucketMs) * bucketMs;
  const slots = Math.floor((Date.parse(series.end) - origin) / bucketMs) + 1;
  return { origin, bucketMs, slots };
}

function pointOf(row: Bucket, metric: Metric, grid: Grid): Point | undefined {
  const mean = row[metric];
  const slot = Math.floor(slotOfTime(grid, Date.parse(row.timestamp)));
  const isOnGrid = slot >= 0 && slot < grid.slots;
  if (typeof mean !== 'number' || !Number.isFinite(mean) || !isOnGrid) return undefined;
  return {
    slot,
    mean,
    min: row[`${metric}_min`] ?? mean,
    max: row[`${metric}_max`] ?? mean,
    count: row[`${metric}_count`] ?? 1,
  };
}

export function splitAtBreaks(points: Point[], grid: Grid): Point[][] {
  const starts = points.map((point) => timeOfSlot(grid, point.slot));
  const ends = [...findBreaks(starts, grid.bucketMs).map((index) => index + 1), points.length];
  return ends.map((end, index) => points.slice(ends[index - 1] ?? 0, end));
}

/** A line for each device that has a good value of `metric` in the range. */
export function preparePlot(series: Series, metric: Metric): PlotData {
  const grid = gridOf(series, series.readings[0]?.timestamp);
  const byDevice = new Map<string, Map<number, Point>>();
  for (const row of series.readings) {
    const point = pointOf(row, metric, grid);
    if (!point) continue;
    const bySlot = byDevice.get(row.device_id) ?? new Map<number, Point>();
    byDevice.set(row.device_id, bySlot.set(point.slot, point));
  }
  const lines = [...byDevice].map(([lineId, bySlot]) => {
    const points = [...bySlot.values()].sort((a, b) => a.slot - b.slot);
    return { lineId, runs: splitAtBreaks(points, grid) };
  });
  return {
    start: Date.parse(series.start),
    end: Date.parse(series.end),
    grid,
    lines,
    limits: series.limits,
  };
}

export interface Extent {
  min: number;
  max: number;
}

/**
 * The lowest and highest value of every slot. An empty slot borrows from a neighbour: it is never
 * drawn, but the library would cut empty slots off the end of the range.
 */
export function slotExtents({ grid, lines }: PlotData): Extent[] {
  const known = new Array<Extent | undefined>(grid.slots).fill(undefined);
  for (const { slot, min, max } of lines.flatMap((line) => line.runs.flat())) {
    const other = known[slot] ?? { min, max };
    known[slot] = { min: Math.min(min, other.min), max: Math.max(max, other.max) };
  }
  let previous = known.find(Boolean) ?? { min: 0, max: 0 };
  return known.map((extent) => {
    previous = extent ?? previous;
    return previous;
  });
}

/** Where the middle of a slot lies on another grid. */
export function slotOn(other: Grid, grid: Grid, slot: number): number {
  return slotOfTime(other, timeOfSlot(grid, slot + 0.5)) - 0.5;
}

export interface Figures {
  min: number;
  /** Of the readings, not of the buckets, which hold different numbers of them. */
  mean: number;
  max: number;
  /** How often a line breaks. */
  gaps: number;
}

/** Undefined for lines with no point. */
export function figuresOf(lines: readonly Line[]): Figures | undefined {
  let min = Number.POSITIVE_INFINITY;
  let max = Number.NEGATIVE_INFINITY;
  let sum = 0;
  let count = 0;
  for (const point of lines.flatMap((line) => line.runs.flat())) {
    min = Math.min(min, point.min);
    max = Math.max(max, point.max);
    sum += point.mean * point.count;
    count += point.count;
  }
  const gaps = lines.reduce((total, line) => total + Math.max(0, line.runs.length - 1), 0);
  return count > 0 ? { min, mean: sum / count, max, gaps } : undefined;
}
