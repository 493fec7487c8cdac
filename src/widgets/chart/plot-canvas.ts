import type { I18n } from '@lingui/core';
import {
  type AutoscaleInfo,
  createChartEx,
  type IHorzScaleBehavior,
  type IPriceLine,
  type MouseEventParams,
  type PriceRange,
  type Time,
  type UTCTimestamp,
} from 'lightweight-charts';
import { type AnyMetric, factsOf } from '../../domain/metrics/metrics';
import { SECOND_MS } from '../../domain/time/durations';
import { formatNumber } from '../../i18n/numbers';
import { createBandSeries, type Scene } from './draw-lines';
import type { LimitLine, LimitStep } from './limit-lines';
import type { LineLabel } from './line-labels';
import { type Grid, type PlotData, slotExtents, slotOfTime, slotOn, timeOfSlot } from './plot-data';
import { fixedOptions, limitLineOptions, lookOptions, readPlotLook } from './plot-options';
import { createTimeAxis } from './time-axis';
import type { Zoom } from './zoom';

const MIN_SLOTS = 8;

/** In slots. */
interface View {
  from: number;
  to: number;
}

/** The view of `span` slots from `from`, moved or cut so that it lies on the grid. */
function fitted(from: number, span: number, grid: Grid): View {
  const last = grid.slots - 1;
  const kept = Math.min(Math.max(span, MIN_SLOTS), last);
  const start = Math.min(Math.max(from, 0), last - kept);
  return { from: start, to: start + kept };
}

export function isWhole(view: View, grid: Grid): boolean {
  return view.to - view.from > grid.slots - 2;
}

function showsNewest(view: View, grid: Grid): boolean {
  return view.to > grid.slots - 2;
}

/** Narrows a view by `factor`; 0 shows all. One that shows the newest readings keeps them. */
export function zoomed(view: View, factor: number, grid: Grid): View {
  const span = Math.min(Math.max((view.to - view.from) / factor, MIN_SLOTS), grid.slots);
  const from = showsNewest(view, grid) ? view.to - span : (view.from + view.to - span) / 2;
  return fitted(from, span, grid);
}

/** A view after the range has slid: the same times, or still the newest if it showed those. */
export function carried(view: View, before: Grid, after: Grid): View {
  if (isWhole(view, before)) return { from: 0, to: after.slots - 1 };
  const span = ((view.to - view.from) * before.bucketMs) / after.bucketMs;
  const from = showsNewest(view, before)
    ? after.slots
    : slotOfTime(after, timeOfSlot(before, view.from));
  return fitted(from, span, after);
}

function zoomOf(view: View, grid: Grid): Zoom | undefined {
  if (isWhole(view, grid)) return undefined;
  const timeOf = (slot: number): number => Math.round(timeOfSlot(grid, slot));
  return { from: timeOf(view.from), to: timeOf(view.to + 1) };
}

function viewOf(zoom: Zoom | undefined, grid: Grid): View {
  if (!zoom) return { from: 0, to: grid.slots - 1 };
  return fitted(slotOfTime(grid, zoom.from), (zoom.to - zoom.from) / grid.bucketMs - 1, grid);
}

/** A limit's label is this many times as tall as the text, and a tick's needs room beside it. */
const LABEL_ROOM_EM = 1.4;

/** How far from the pointer a point still counts as under it. */
const REACH_PX = 4;

export interface PlotContent {
  /** Makes the axes. */
  whole: PlotData;
  /** What is drawn: the whole, or a finer part of it. Steps and pointers are on its grid. */
  data: PlotData;
  steps: readonly LimitStep[];
  /** Those of the last step, which the axis names. */
  limits: readonly LimitLine[];
  labels: readonly LineLabel[];
  /** The lines may be out of date, and are grey. */
  stale: boolean;
}

export interface Pointer {
  slot: number;
  /** In slots. */
  reach: number;
  /** From 0 at the left edge of the plot to 1 at the right. */
  across: number;
}

interface PlotCanvasOptions {
  metric: AnyMetric;
  i18n: I18n;
  timeZone: string;
  interactive: boolean;
  onPointer: (pointer: Pointer | undefined) => void;
  /** Where the view starts. */
  zoom: Zoom | undefined;
  onZoom: (zoom: Zoom | undefined) => void;
}

export interface PlotCanvas {
  /** Also reads the colours and the font anew. */
  show(content: PlotContent): void;
  zoomBy(factor: number): void;
  remove(): void;
}

/** What the value axis spans. The library leaves limit lines out of its scale. */
export function axisRange(metric: AnyMetric, values: readonly number[]): PriceRange {
  const { kind, range } = factsOf(metric);
  if (kind === 'contact') return { minValue: range.min, maxValue: range.max };
  const [min, max] = [Math.min(...values), Math.max(...values)];
  // A flat line with no limits still needs an axis.
  const padding = max - min < 1 ? 0.5 : 0;
  return { minValue: Math.max(min - padding, Math.min(min, range.min)), maxValue: max + padding };
}

/** All that touches lightweight-charts' instance, for one element. */
export function createPlotCanvas(element: HTMLElement, options: PlotCanvasOptions): PlotCanvas {
  const chart = createChartEx<Time, IHorzScaleBehavior<Time>>(
    element,
    createTimeAxis(options.i18n, options.timeZone),
    { ...fixedOptions(options.interactive), autoSize: true },
  );
  const timeScale = chart.timeScale();
  let content: PlotContent | undefined;
  let scene: Scene | undefined;
  let priceLines: IPriceLine[] = [];
  /** Kept here because the library applies a view only at its next frame, or never when hidden. */
  let view: View | undefined;
  let replacingData = false;

  const series = chart.addCustomSeries(
    createBandSeries(() => scene),
    {
      lastValueVisible: false,
      priceLineVisible: false,
      priceFormat: {
        type: 'custom',
        formatter: (n: number) => formatNumber(n),
        tickmarksFormatter: (ticks: number[]) => ticks.map(tickText),
        // No tick lies between off and on.
        minMove: factsOf(options.metric).kind === 'contact' ? 1 : 0.01,
      },
      autoscaleInfoProvider: (own: () => AutoscaleInfo | null) => withLimits(own()),
    },
  );

  function withLimits(info: AutoscaleInfo | null): AutoscaleInfo | null {
    if (!info?.priceRange) return info;
    const { minValue, maxValue } = info.priceRange;
    const limits = content?.steps.flatMap(({ lines }) => lines.map(({ value }) => value)) ?? [];
    return { priceRange: axisRange(options.metric, [minValue, maxValue, ...limits]) };
  }

  /** Empty where the label of a limit or the target would lie on it. */
  function tickText(tick: number): string {
    const y = (value: number): number => series.priceToCoordinate(value) ?? Number.NaN;
    const room = (scene?.look.fontPx ?? 0) * LABEL_ROOM_EM;
    const isCovered = priceLines.some((line) => Math.abs(y(line.options().price) - y(tick)) < room);
    return isCovered ? '' : formatNumber(tick);
  }

  function noteView(next: View): void {
    view = next;
    if (content) options.onZoom(zoomOf(next, content.whole.grid));
  }

  function setView(next: View): void {
    timeScale.setVisibleLogicalRange(next);
    noteView(next);
  }

  function restyle(): void {
    if (!content) return;
    const { whole, data, steps, limits, labels, stale } = content;
    const colors = new Map(labels.map((label) => [label.lineId, label.color]));
    const look = readPlotLook(element);
    const colorOf = (id: string) => (stale ? look.color('unknown') : colors.get(id));
    const place = (slot: number): number => slotOn(whole.grid, data.grid, slot);
    scene = { lines: data.lines, steps, look, colorOf, place };
    chart.applyOptions(lookOptions(look));
    for (const line of priceLines) series.removePriceLine(line);
    const named = limits.map(({ kind, value }) => limitLineOptions(value, look.color(kind), look));
    const target = steps[steps.length - 1]?.target;
    if (target !== undefined) named.push(limitLineOptions(target, look.color('text'), look));
    priceLines = named.map((line) => series.createPriceLine(line));
  }

  function replaceData(data: PlotData, before: PlotData | undefined): void {
    const { grid } = data;
    const timeOf = (slot: number) => (timeOfSlot(grid, slot) / SECOND_MS) as UTCTimestamp;
    replacingData = true;
    series.setData(slotExtents(data).map((extent, slot) => ({ ...extent, time: timeOf(slot) })));
    replacingData = false;
    setView(view && before ? carried(view, before.grid, grid) : viewOf(options.zoom, grid));
  }

  function onCrosshair({ logical, point }: MouseEventParams): void {
    if (logical === undefined || !point || !content) {
      options.onPointer(undefined);
      return;
    }
    const { whole, data } = content;
    const { barSpacing } = timeScale.options();
    // The library names only the nearest slot of the whole.
    const past = (point.x - (timeScale.logicalToCoordinate(logical) ?? point.x)) / barSpacing;
    const slot = Math.round(slotOn(data.grid, whole.grid, logical + past));
    const slotPx = (barSpacing * data.grid.bucketMs) / whole.grid.bucketMs;
    const reach = Math.max(0.5, REACH_PX / slotPx);
    options.onPointer({ slot, reach, across: point.x / element.clientWidth });
  }

  /** The plain wheel scrolls the page. Ctrl with it zooms, and a touchpad's pinch arrives so. */
  function keepWheelForPage(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey) event.stopPropagation();
  }

  // On a wall the text grows with the screen, and the web font may arrive after the first frame.
  timeScale.subscribeSizeChange(() => void Promise.resolve().then(restyle));
  document.fonts.addEventListener('loadingdone', restyle);
  timeScale.subscribeVisibleLogicalRangeChange((range) => {
    if (range && !replacingData) noteView(range);
  });
  chart.subscribeCrosshairMove(onCrosshair);
  element.addEventListener('wheel', keepWheelForPage, { capture: true, passive: true });

  return {
    show(next) {
      const before = content?.whole;
      content = next;
      if (next.whole !== before) replaceData(next.whole, before);
      restyle();
    },
    zoomBy(factor) {
      if (view && content) setView(zoomed(view, factor, content.whole.grid));
    },
    remove() {
      content = undefined;
      document.fonts.removeEventListener('loadingdone', restyle);
      element.removeEventListener('wheel', keepWheelForPage, { capture: true });
      chart.remove();
    },
  };
}
