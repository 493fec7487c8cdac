import {
  type CustomData,
  customSeriesDefaultOptions,
  type ICustomSeriesPaneRenderer,
  type ICustomSeriesPaneView,
  type PaneRendererCustomData,
  type Time,
  type WhitespaceData,
} from 'lightweight-charts';
import { drawLines, type Scene } from './draw-lines';
import type { Extent } from './plot-data';

export type SlotData = CustomData<Time> & Extent;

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
      const x = (slot: number): number => placed.x + (slot - placedSlot) * barSpacing;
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
