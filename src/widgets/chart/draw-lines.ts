import {
  type CustomData,
  customSeriesDefaultOptions,
  type ICustomSeriesPaneRenderer,
  type ICustomSeriesPaneView,
  type PaneRendererCustomData,
  type Time,
  type WhitespaceData,
} from 'lightweight-charts';
import type { LimitLine, LimitStep } from './limit-lines';
import type { Extent, Line, Point } from './plot-data';
import type { PlotLook } from './plot-options';

const BAND_OPACITY = 0.2;
const ALLOWED_OPACITY = 0.08;
const BAND_EDGE_OPACITY = 0.3;
/** Strokes and dots grow with the text, so that a chart holds up on a wall. */
const STROKE_EM = 0.14;
const DOT_EM = 0.26;
const LIMIT_EM = 0.08;
const DASH_EM = 0.5;

export interface Scene {
  lines: readonly Line[];
  steps: readonly LimitStep[];
  look: PlotLook;
  /** A line with no colour of its own is coloured by the limits. */
  colorOf: (lineId: string) => string | undefined;
  /** Where a slot of the lines lies among the library's. */
  place: (slot: number) => number;
}

/** A canvas in CSS pixels, and where slots and values fall on it. */
interface Surface {
  context: CanvasRenderingContext2D;
  width: number;
  height: number;
  x: (slot: number) => number;
  y: (value: number) => number;
}

/** Changes colour at the very height of each limit, wherever a line crosses it. */
function limitPaint(
  { context, height, y }: Surface,
  limits: readonly LimitLine[],
  look: PlotLook,
): CanvasGradient {
  const paint = context.createLinearGradient(0, 0, 0, height);
  if (limits.length === 0) paint.addColorStop(0, look.color('text'));
  const hasWarning = limits.some((limit) => limit.kind === 'warning');
  const sides = {
    high: ['high', hasWarning ? 'warning' : 'normal'],
    warning: ['warning', 'normal'],
    low: ['normal', 'low'],
  } as const;
  for (const { kind, value } of limits) {
    // A value on its limit is inside, so the change lies a stroke's edge beyond it.
    const outward = ((kind === 'low' ? 1 : -1) * look.fontPx * STROKE_EM) / 2;
    const offset = Math.min(1, Math.max(0, (y(value) + outward) / height));
    for (const side of sides[kind]) paint.addColorStop(offset, look.color(side));
  }
  return paint;
}

/** With one more point on each side, so that the line runs to the edges. */
function visiblePart(
  run: readonly Point[],
  { x }: Surface,
  left: number,
  right: number,
): readonly Point[] {
  const first = run.findIndex((point) => x(point.slot) >= left);
  const beyond = run.findIndex((point) => x(point.slot) > right);
  if (first === -1 || beyond === 0) return [];
  return run.slice(Math.max(0, first - 1), beyond === -1 ? run.length : beyond + 1);
}

/** Several buckets share a pixel, and a band drawn through each would fade a spike to nothing. */
function mergeByPixel(points: readonly Point[], { x }: Surface): Point[] {
  const columns: Point[] = [];
  for (const point of points) {
    const last = columns[columns.length - 1];
    if (last && x(point.slot) - x(last.slot) < 1) {
      last.min = Math.min(last.min, point.min);
      last.max = Math.max(last.max, point.max);
    } else {
      columns.push({ ...point });
    }
  }
  return columns;
}

function drawBand(surface: Surface, points: readonly Point[], strokePx: number): void {
  const { context, x, y } = surface;
  const columns = mergeByPixel(points, surface);
  context.beginPath();
  for (const column of columns) context.lineTo(x(column.slot), y(column.max));
  for (const column of columns.reverse()) context.lineTo(x(column.slot), y(column.min));
  context.globalAlpha = BAND_OPACITY;
  context.fill();
  context.globalAlpha = BAND_EDGE_OPACITY;
  context.lineWidth = strokePx / 2;
  context.stroke();
  context.globalAlpha = 1;
}

function drawMean({ context, x, y }: Surface, points: readonly Point[], strokePx: number): void {
  context.beginPath();
  for (const point of points) context.lineTo(x(point.slot), y(point.mean));
  context.lineWidth = strokePx;
  context.stroke();
}

function drawDot({ context, x, y }: Surface, slot: number, value: number, radius: number): void {
  context.beginPath();
  context.arc(x(slot), y(value), radius, 0, 2 * Math.PI);
  context.fill();
}

/** A short spike hardly moves the mean, so the band's tips are marked where they stand clear. */
function drawTips(surface: Surface, points: readonly Point[], fontPx: number): void {
  const [first] = points;
  if (!first) return;
  const highest = points.reduce((best, point) => (point.max > best.max ? point : best), first);
  const lowest = points.reduce((best, point) => (point.min < best.min ? point : best), first);
  const mark = ({ slot, mean }: Point, tip: number): void => {
    const standsClear = Math.abs(surface.y(tip) - surface.y(mean)) > fontPx;
    if (standsClear) drawDot(surface, slot, tip, fontPx * DOT_EM);
  };
  mark(highest, highest.max);
  mark(lowest, lowest.min);
}

/** The newest point is moved in from the plot's edge, or half of it would be cut off. */
function withMargin(plot: Surface, marginPx: number): Surface {
  const x = (slot: number): number => {
    const at = plot.x(slot);
    return Math.abs(at - plot.width) < marginPx ? plot.width - marginPx : at;
  };
  return { ...plot, x };
}

function drawLine(plot: Surface, line: Line, fontPx: number, left: number, right: number): void {
  const surface = withMargin(plot, fontPx * DOT_EM);
  const newest = line.runs[line.runs.length - 1]?.slice(-1)[0];
  const strokePx = fontPx * STROKE_EM;
  for (const run of line.runs) {
    const points = visiblePart(run, surface, left, right);
    const first = points[0];
    const last = points[points.length - 1];
    if (!first || !last) continue;
    drawBand(surface, points, strokePx);
    drawMean(surface, points, strokePx);
    const isTooShortToSee = surface.x(last.slot) - surface.x(first.slot) < strokePx;
    if (isTooShortToSee || last === newest) drawDot(surface, last.slot, last.mean, fontPx * DOT_EM);
  }
  drawTips(surface, visiblePart(line.runs.flat(), surface, 0, surface.width), fontPx);
}

/** The band between the limits, and the target as a line through it. */
function drawAllowed(surface: Surface, { lines, target }: LimitStep, look: PlotLook): void {
  const { context, width, height, y } = surface;
  if (lines.length === 0) return;
  const low = lines.find(({ kind }) => kind === 'low');
  const top = Math.max(0, ...lines.filter((line) => line !== low).map(({ value }) => y(value)));
  context.fillStyle = look.color('normal');
  context.globalAlpha = ALLOWED_OPACITY;
  context.fillRect(0, top, width, (low ? y(low.value) : height) - top);
  context.globalAlpha = 1;
  if (target === undefined) return;
  context.fillStyle = look.color('text');
  context.fillRect(0, Math.round(y(target)), width, Math.round(look.fontPx * LIMIT_EM) || 1);
}

/** Right across the plot, so that the dashes keep their beat from one step to the next. */
function drawLimits(
  { context, width, y }: Surface,
  limits: readonly LimitLine[],
  look: PlotLook,
): void {
  context.lineWidth = Math.round(look.fontPx * LIMIT_EM) || 1;
  context.setLineDash([look.fontPx * DASH_EM]);
  for (const { kind, value } of limits) {
    const height = Math.round(y(value)) + context.lineWidth / 2;
    context.strokeStyle = look.color(kind);
    context.beginPath();
    context.lineTo(0, height);
    context.lineTo(width, height);
    context.stroke();
  }
  context.setLineDash([]);
}

/** A strip for each step of the limits, so that the past is coloured by those of its own time. */
function drawLines(surface: Surface, { lines, steps, look, colorOf }: Scene): void {
  const { context, width, height, x } = surface;
  let left = 0;
  for (let index = 0; left < width; index += 1) {
    const step = steps[index];
    const limits = step?.lines ?? [];
    const next = steps[index + 1];
    const right = next ? Math.round(x(next.slot)) : width;
    if (right <= left) continue;
    context.save();
    context.beginPath();
    context.rect(left, 0, right - left, height);
    context.clip();
    if (step) drawAllowed(surface, step, look);
    drawLimits(surface, limits, look);
    context.lineJoin = 'round';
    context.lineCap = 'round';
    for (const line of lines) {
      const paint = colorOf(line.lineId) ?? limitPaint(surface, limits, look);
      context.strokeStyle = paint;
      context.fillStyle = paint;
      drawLine(surface, line, look.fontPx, left, right);
    }
    context.restore();
    left = right;
  }
}

type SlotData = CustomData<Time> & Extent;

/**
 * One series with an item for every slot of the grid. The library scales to those items, band and
 * all; the lines are drawn from the scene, because its own can neither break nor carry a band.
 */
export function createBandSeries(
  scene: () => Scene | undefined,
): ICustomSeriesPaneView<Time, SlotData> {
  let layout: PaneRendererCustomData<Time, SlotData> | undefined;

  const renderer: ICustomSeriesPaneRenderer = {
    draw(target, toY) {
      const current = scene();
      // Only the visible items have been given a place.
      const placedSlot = layout?.visibleRange?.from ?? -1;
      const placed = layout?.bars[placedSlot];
      if (!layout || !placed || !current) return;
      const { barSpacing } = layout;
      const x = (slot: number): number =>
        placed.x + (current.place(slot) - placedSlot) * barSpacing;
      const y = (value: number): number => toY(value) ?? 0;
      target.useMediaCoordinateSpace(({ context, mediaSize: { width, height } }) =>
        drawLines({ context, width, height, x, y }, current),
      );
    },
  };

  return {
    renderer: () => renderer,
    update(data) {
      layout = data;
    },
    priceValueBuilder: ({ min, max }) => [min, max],
    isWhitespace: (item): item is WhitespaceData => !('min' in item),
    defaultOptions: () => customSeriesDefaultOptions,
  };
}
