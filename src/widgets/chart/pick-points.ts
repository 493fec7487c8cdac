import type { Line, Point } from './plot-data';

export interface PickedPoint {
  deviceId: string;
  point: Point;
}

/** The points of a line that the pointer could mean, nearest first. None inside a break. */
function candidates(line: Line, slot: number, reach: number): Point[] {
  const byDistance = (a: Point, b: Point): number =>
    Math.abs(a.slot - slot) - Math.abs(b.slot - slot);
  const near = line.runs.flat().filter((point) => Math.abs(point.slot - slot) <= reach);
  if (near.length > 0) return near.sort(byDistance);

  for (const run of line.runs) {
    const next = run.findIndex((point) => point.slot > slot);
    if (next > 0) return run.slice(next - 1, next + 1).sort(byDistance);
  }
  return [];
}

/** The point that strays furthest from the rest, so that a spike thinner than a pixel can be hit. */
function mostTelling(points: readonly Point[]): Point | undefined {
  const middle = points.reduce((sum, point) => sum + point.mean, 0) / points.length;
  const stray = (point: Point): number => Math.max(point.max - middle, middle - point.min);
  const usual = points.reduce((sum, point) => sum + stray(point), 0) / points.length;
  const furthest = [...points].sort((a, b) => stray(b) - stray(a))[0];
  return furthest && stray(furthest) > 2 * usual ? furthest : points[0];
}

/** What the tooltip shows at `slot`, within `reach` slots of it: highest first. */
export function pickPoints(lines: readonly Line[], slot: number, reach: number): PickedPoint[] {
  const picks = lines.flatMap((line) => {
    const points = candidates(line, slot, reach);
    // Several devices are compared, so they must be read at the same time.
    const point = lines.length === 1 ? mostTelling(points) : points[0];
    return point ? [{ deviceId: line.deviceId, point }] : [];
  });
  return picks.sort((a, b) => b.point.mean - a.point.mean);
}
