/** What a zoomed chart asks for, and the part of its lines that is in view. */
import { chooseBucketMs } from '../../domain/time/buckets';
import { toIso } from '../../domain/time/durations';
import type { Period } from './chart-period';
import { type Grid, type Line, type PlotData, timeOfSlot } from './plot-data';

/** From the start of the first bucket in view to the end of the last. */
export interface Zoom {
  from: number;
  to: number;
}

/** Undefined when the server has nothing finer for so wide a view. */
export function finerPeriod(period: Period, zoom: Zoom, grid: Grid): Period | undefined {
  // Rounded outward, so that a small drag or a sliding range asks for the same thing again.
  const quarter = (zoom.to - zoom.from) / grid.bucketMs / 4;
  const step = grid.bucketMs * 2 ** Math.max(0, Math.floor(Math.log2(quarter)));
  const from = Math.floor(zoom.from / step) * step;
  const to = Math.ceil(zoom.to / step) * step - 1;
  const interval = period.interval === 'hour' ? 'minute' : '30s';
  if (chooseBucketMs(interval, from, to) >= grid.bucketMs) return undefined;
  return { ...period, interval, custom: { from: toIso(from), to: toIso(to) } };
}

/** Whether `finer` can stand for `whole` in this view. */
export function covers(finer: PlotData, whole: PlotData, zoom: Zoom): boolean {
  const { bucketMs } = whole.grid;
  return (
    finer.grid.bucketMs < bucketMs &&
    finer.start <= zoom.from + bucketMs &&
    finer.end >= Math.min(zoom.to, whole.end) - bucketMs
  );
}

export function linesInView({ lines, grid }: PlotData, zoom: Zoom | undefined): Line[] {
  if (!zoom) return lines;
  const isInView = ({ slot }: { slot: number }): boolean =>
    timeOfSlot(grid, slot + 1) > zoom.from && timeOfSlot(grid, slot) < zoom.to;
  return lines.map((line) => ({
    ...line,
    runs: line.runs.map((run) => run.filter(isInView)).filter((run) => run.length > 0),
  }));
}
