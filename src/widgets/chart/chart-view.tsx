import type { I18n } from '@lingui/core';
import { msg, plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { ChartSpline, Undo2, ZoomIn, ZoomOut } from 'lucide-react';
import { type ReactElement, type RefObject, useEffect, useMemo, useRef, useState } from 'react';
import { type AnyMetric, factsOf, UNITS } from '../../domain/metrics/metrics';
import { durationText } from '../../i18n/age-text';
import type { Formats } from '../../i18n/formats';
import { contactText, metricLabel, quantityText } from '../../i18n/metric-text';
import { formatNumber, formatValue } from '../../i18n/numbers';
import { Button } from '../../ui/button';
import { useFormats, useTheme } from '../../ui/farm-context';
import { Quantity } from '../../ui/quantity';
import { ChartFooter } from './chart-footer';
import { ChartTooltip } from './chart-tooltip';
import { OUTSIDE_LINE } from './house-plot';
import { limitSteps } from './limit-lines';
import { labelLines } from './line-labels';
import { createPlotCanvas, type PlotCanvas, type PlotContent, type Pointer } from './plot-canvas';
import { type Figures, figuresOf, type Line, type PlotData } from './plot-data';
import type { ShownChart } from './use-chart-data';
import { linesInView, type Zoom } from './zoom';

/** Unless the weather is all that is drawn. */
function withoutWeather(lines: readonly Line[]): readonly Line[] {
  return lines.length > 1 ? lines.filter(({ lineId }) => lineId !== OUTSIDE_LINE) : lines;
}

/** The picture in words, for a screen reader. */
function describeChart(
  i18n: I18n,
  formats: Formats,
  metric: AnyMetric,
  { from, to }: Zoom,
  figures: Figures | undefined,
): string {
  if (!figures) return i18n._(msg`No readings in this range`);
  const write = (value: number): string => quantityText(i18n, metric, formatNumber(value));
  const sensor = metricLabel(i18n, metric);
  const [start, end] = [formats.dateTime(from), formats.dateTime(to)];
  const [min, mean, max] = [write(figures.min), write(figures.mean), write(figures.max)];
  const { gaps } = figures;
  return [
    i18n._(msg`${sensor} from ${start} to ${end}. Lowest ${min}, average ${mean}, highest ${max}.`),
    i18n._(
      msg({
        message: plural(gaps, {
          0: 'No gaps in the readings.',
          one: '# gap in the readings.',
          other: '# gaps in the readings.',
        }),
      }),
    ),
  ].join(' ');
}

interface ChartFiguresProps {
  sensor: AnyMetric;
  figures: Figures | undefined;
}

function ChartFigures({ sensor, figures }: ChartFiguresProps): ReactElement {
  const { t } = useLingui();
  const terms = { min: t`Lowest`, mean: t`Average`, max: t`Highest` };
  return (
    <dl className="chart-figures">
      {(['min', 'mean', 'max'] as const).map((figure) => (
        <div key={figure}>
          <dt>{terms[figure]}</dt>
          <dd>
            {figures ? (
              <Quantity value={formatValue(sensor, figures[figure])} unit={UNITS[sensor]} />
            ) : (
              '—'
            )}
          </dd>
        </div>
      ))}
    </dl>
  );
}

interface PlotHandle {
  element: RefObject<HTMLDivElement | null>;
  pointer: Pointer | undefined;
  zoomBy: (factor: number) => void;
}

/** Keeps a canvas in `element` for as long as the component is mounted. */
function usePlotCanvas(
  content: PlotContent,
  metric: AnyMetric,
  timeZone: string,
  interactive: boolean,
  choices: ChartChoices,
): PlotHandle {
  const { i18n } = useLingui();
  const element = useRef<HTMLDivElement>(null);
  const canvas = useRef<PlotCanvas>(undefined);
  const [pointer, onPointer] = useState<Pointer>();
  const latest = useRef(choices);
  latest.current = choices;
  // Limits and labels are rebuilt at each render, and each move of the pointer is a render.
  const dressing = JSON.stringify([content.steps, content.labels, content.stale, useTheme()]);

  useEffect(() => {
    if (!element.current) return;
    const created = createPlotCanvas(element.current, {
      metric,
      i18n,
      timeZone,
      interactive,
      onPointer,
      zoom: latest.current.zoom,
      onZoom: (zoom) => latest.current.onZoom(zoom),
    });
    canvas.current = created;
    return created.remove;
  }, [metric, i18n, timeZone, interactive]);

  // Runs for new content, and for a new canvas from the effect above.
  useEffect(() => {
    canvas.current?.show(content);
  }, [content.whole, content.data, dressing, metric, i18n, timeZone, interactive]);

  return { element, pointer, zoomBy: (factor) => canvas.current?.zoomBy(factor) };
}

const STEP = 2;

interface ZoomButtonsProps {
  isZoomed: boolean;
  onZoom: (factor: number) => void;
}

function ZoomButtons({ isZoomed, onZoom }: ZoomButtonsProps): ReactElement {
  const { t } = useLingui();
  const buttons = [
    { label: t`Reset zoom`, icon: Undo2, factor: 0 },
    { label: t`Zoom out`, icon: ZoomOut, factor: 1 / STEP },
    { label: t`Zoom in`, icon: ZoomIn, factor: STEP },
  ];
  return (
    <div className="chart-zoom">
      {buttons.map(({ label, icon, factor }) => (
        <Button
          key={factor}
          variant="quiet"
          icon={icon}
          aria-label={label}
          // Not `disabled`, which would drop the keyboard's focus as the button is pressed.
          aria-disabled={factor < 1 && !isZoomed}
          onClick={() => onZoom(factor)}
        />
      ))}
    </div>
  );
}

/** What the viewer has chosen. The chart and its full screen share it. */
export interface ChartChoices {
  zoom: Zoom | undefined;
  onZoom: (zoom: Zoom | undefined) => void;
  /** The line that is shown alone. */
  chosenId: string | undefined;
  onChoose: (lineId: string | undefined) => void;
  onBySensor: (bySensor: boolean) => void;
}

/** The line that is shown alone, if it is among them. */
function useChosenLine(plot: PlotData, chosenId: string | undefined): PlotData {
  return useMemo(() => {
    const chosen = plot.lines.filter((line) => line.lineId === chosenId);
    return chosen.length > 0 ? { ...plot, lines: chosen } : plot;
  }, [plot, chosenId]);
}

interface ChartViewProps {
  chart: ShownChart;
  /** Drawn in place of the chart's own lines while it is zoomed. */
  finer: PlotData | undefined;
  sensor: AnyMetric;
  interactive: boolean;
  choices: ChartChoices;
}

/** A chart that has something to draw. */
export function ChartView({
  chart,
  sensor,
  finer,
  interactive,
  choices,
}: ChartViewProps): ReactElement {
  const { zoom, chosenId, onChoose, onBySensor } = choices;
  const { plot, house, timeZone, staleSince, bySensor } = chart;
  const { t, i18n } = useLingui();
  const formats = useFormats();
  const theme = useTheme();
  const whole = useChosenLine(plot, chosenId);
  const data = useChosenLine(finer ?? plot, chosenId);
  const figures = useMemo(() => figuresOf(withoutWeather(linesInView(data, zoom))), [data, zoom]);
  const labels = labelLines(chart, theme);
  // No limit holds for the weather.
  const hasLimits = house && plot.lines.some(({ lineId }) => lineId !== OUTSIDE_LINE);
  const steps = limitSteps(hasLimits ? (plot.limits ?? [house.settings]) : [], sensor, data.grid);
  const limits = steps[steps.length - 1]?.lines ?? [];
  const bucket = durationText(i18n, plot.grid.bucketMs);
  const { kind } = factsOf(sensor);
  const states = [1, 0].map((value) => `${value}: ${contactText(i18n, sensor, value)}`);
  const notes = { gauge: undefined, counter: t`Used per ${bucket}`, contact: states.join(' · ') };
  const content = { whole, data, steps, limits, labels, stale: staleSince !== undefined };
  const { element, pointer, zoomBy } = usePlotCanvas(
    content,
    sensor,
    timeZone,
    interactive,
    choices,
  );
  const span = { from: zoom?.from ?? plot.start, to: Math.min(zoom?.to ?? plot.end, plot.end) };

  return (
    <>
      <div className="chart-toolbar">
        {kind !== 'contact' && <ChartFigures sensor={sensor} figures={figures} />}
        {interactive && bySensor !== undefined && (
          <Button
            className="chart-by-sensor"
            icon={ChartSpline}
            aria-pressed={bySensor}
            onClick={() => onBySensor(!bySensor)}
          >
            {t`Each sensor`}
          </Button>
        )}
        {interactive && <ZoomButtons isZoomed={zoom !== undefined} onZoom={zoomBy} />}
      </div>
      <div className="chart-plot" part="plot">
        <div
          ref={element}
          className="chart-canvas"
          dir="ltr"
          role="img"
          aria-label={describeChart(i18n, formats, sensor, span, figures)}
        />
        {pointer && <div className="chart-cursor" style={{ left: `${100 * pointer.across}%` }} />}
        {pointer && <ChartTooltip sensor={sensor} data={data} labels={labels} pointer={pointer} />}
      </div>
      <ChartFooter
        sensor={sensor}
        limits={limits}
        labels={labels.filter(({ color }) => color)}
        note={notes[kind]}
        chosenId={whole === plot ? undefined : chosenId}
        onChoose={interactive ? onChoose : undefined}
        staleSince={staleSince}
      />
    </>
  );
}
