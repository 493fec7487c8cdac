import { useLingui } from '@lingui/react';
import { type RefObject, useEffect, useRef, useState } from 'react';
import { useTheme } from '../../ui/farm-context';
import { createPlotCanvas, type PlotCanvas, type PlotContent, type Pointer } from './plot-canvas';

export interface PlotHandle {
  element: RefObject<HTMLDivElement | null>;
  pointer: Pointer | undefined;
  isZoomed: boolean;
  zoomBy: (factor: number) => void;
}

/** Keeps a canvas in `element` for as long as the component is mounted. */
export function usePlotCanvas(
  content: PlotContent,
  timeZone: string,
  interactive: boolean,
): PlotHandle {
  const { i18n } = useLingui();
  const element = useRef<HTMLDivElement>(null);
  const canvas = useRef<PlotCanvas>(undefined);
  const [pointer, onPointer] = useState<Pointer>();
  const [isZoomed, onZoomed] = useState(false);
  // Limits and labels are rebuilt at each render, and each move of the pointer is a render.
  const dressing = JSON.stringify([content.steps, content.labels, content.stale, useTheme()]);

  useEffect(() => {
    if (!element.current) return;
    const options = { i18n, timeZone, interactive, onPointer, onZoomed };
    const created = createPlotCanvas(element.current, options);
    canvas.current = created;
    return created.remove;
  }, [i18n, timeZone, interactive]);

  // Runs for new content, and for a new canvas from the effect above.
  useEffect(() => {
    canvas.current?.show(content);
  }, [content.data, dressing, i18n, timeZone, interactive]);

  return { element, pointer, isZoomed, zoomBy: (factor) => canvas.current?.zoomBy(factor) };
}
