/** Lines from the series of houses: a mean with its spread, or each sensor, and the weather. */
import type { HouseSeries } from '../../domain/api/houses';
import { average, difference } from '../../domain/metrics/metrics';
import {
  type Grid,
  gridOf,
  type Line,
  type PlotData,
  type Point,
  slotOfTime,
  splitAtBreaks,
} from './plot-data';

export const OUTSIDE_LINE = 'outside';

type Points = HouseSeries['house'];

export interface Source {
  id: string;
  name: string;
  /** One line is drawn through the mean of these; for a counter, through their sum. */
  parts: Points[];
}

export function isHouseSeries(value: unknown): value is HouseSeries {
  const { house, sensors, bucket_seconds: seconds }: Partial<HouseSeries> = Object(value);
  return Array.isArray(house) && Array.isArray(sensors) && (seconds ?? 0) > 0;
}

function onGrid(points: Points, grid: Grid): Point[] {
  return points
    .map(({ timestamp, ...figures }) => ({
      ...figures,
      slot: Math.floor(slotOfTime(grid, Date.parse(timestamp))),
      count: 1,
    }))
    .filter(({ slot }) => slot >= 0 && slot < grid.slots);
}

/** What a running total gained in each bucket. A reset is no flow, and a gap is not one bucket's. */
function toFlow(points: Point[], grid: Grid): Point[] {
  return splitAtBreaks(points, grid).flatMap((run) =>
    run.flatMap((point, index) => {
      const before = run[index - 1];
      // The last bucket is not full, and would look like a fall.
      if (!before || point.max < before.max || point.slot === grid.slots - 1) return [];
      const used = difference(point.max, before.max) / (point.slot - before.slot);
      return { ...point, mean: used, min: used, max: used };
    }),
  );
}

/** A sensor that has yet to report in the newest bucket still counts, or the mean would leap. */
function heldUntil(newest: number, points: Point[]): Point[] {
  const last = points[points.length - 1];
  return last?.slot === newest - 1 ? [...points, { ...last, slot: newest }] : points;
}

function lineOf({ id, name, parts }: Source, grid: Grid, isCounter: boolean): Line[] {
  const bySlot = new Map<number, Point[]>();
  const series = parts.map((part) => onGrid(part, grid));
  const newest = Math.max(...series.map((points) => points[points.length - 1]?.slot ?? 0));
  for (const points of series) {
    for (const point of isCounter ? toFlow(points, grid) : heldUntil(newest, points)) {
      bySlot.set(point.slot, [...(bySlot.get(point.slot) ?? []), point]);
    }
  }
  const points = [...bySlot].map(([slot, each]): Point => {
    const mean = average(each.map((point) => point.mean)) * (isCounter ? each.length : 1);
    const min = isCounter ? mean : Math.min(...each.map((point) => point.min));
    const max = isCounter ? mean : Math.max(...each.map((point) => point.max));
    return { slot, mean, min, max, count: 1 };
  });
  points.sort((a, b) => a.slot - b.slot);
  return points.length > 0 ? [{ lineId: id, name, runs: splitAtBreaks(points, grid) }] : [];
}

/** `series` gives the range and the limits. */
export function prepareHousePlot(
  series: HouseSeries,
  sources: Source[],
  isCounter: boolean,
): PlotData {
  const grid = gridOf(series, series.sensors[0]?.points[0]?.timestamp);
  return {
    start: Date.parse(series.start),
    end: Date.parse(series.end),
    grid,
    lines: sources.flatMap((source) => lineOf(source, grid, isCounter)),
    limits: series.limits,
  };
}
