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
import type { Line, PlotData } from './plot-data';
import type { ShownChart } from './use-chart-data';

interface Figures {
  min: number;
  /** Of the readings, not of the buckets, which hold different numbers of them. */
  mean: number;
  max: number;
  /** How often a line breaks. */
  gaps: number;
}

/** There must be at least one line. */
export function figuresOf(lines: readonly Line[]): Figures {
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
  const gaps = lines.reduce((total, line) => total + line.runs.length - 1, 0);
  return { min, mean: sum / count, max, gaps };
}

/** Unless the weather is all that is drawn. */
function withoutWeather(lines: readonly Line[]): readonly Line[] {
  return lines.length > 1 ? lines.filter(({ lineId }) => lineId !== OUTSIDE_LINE) : lines;
}

/** The picture in words, for a screen reader. */
function describeChart(
  i18n: I18n,
  formats: Formats,
  metric: AnyMetric,
  data: PlotData,
  figures: Figures,
): string {
  const write = (value: number): string => quantityText(i18n, metric, formatNumber(value));
  const sensor = metricLabel(i18n, metric);
  const [start, end] = [formats.dateTime(data.start), formats.dateTime(data.end)];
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
  figures: Figures;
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
            <Quantity value={formatValue(sensor, figures[figure])} unit={UNITS[sensor]} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

interface PlotHandle {
  element: RefObject<HTMLDivElement | null>;
  pointer: Pointer | undefined;
  isZoomed: boolean;
  zoomBy: (factor: number) => void;
}

/** Keeps a canvas in `element` for as long as the component is mounted. */
function usePlotCanvas(content: PlotContent, timeZone: string, interactive: boolean): PlotHandle {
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

interface ChartViewProps {
  chart: ShownChart;
  sensor: AnyMetric;
  interactive: boolean;
  onBySensor: (bySensor: boolean) => void;
}

/** A chart that has something to draw. */
export function ChartView({
  chart,
  sensor,
  interactive,
  onBySensor,
}: ChartViewProps): ReactElement {
  const { plot, device, timeZone, staleSince, bySensor } = chart;
  const { t, i18n } = useLingui();
  const formats = useFormats();
  const theme = useTheme();
  const [chosenId, setChosenId] = useState<string>();

  const data = useMemo(() => {
    const chosen = plot.lines.filter((line) => line.lineId === chosenId);
    return chosen.length > 0 ? { ...plot, lines: chosen } : plot;
  }, [plot, chosenId]);
  const figures = useMemo(() => figuresOf(withoutWeather(data.lines)), [data]);
  const labels = labelLines(chart, theme);
  const steps = limitSteps(device ? (plot.limits ?? [device.settings]) : [], sensor, plot.grid);
  const limits = steps[steps.length - 1]?.lines ?? [];
  const bucket = durationText(i18n, plot.grid.bucketMs);
  const { kind } = factsOf(sensor);
  const states = [1, 0].map((value) => `${value}: ${contactText(i18n, sensor, value)}`);
  const notes = { gauge: undefined, counter: t`Used per ${bucket}`, contact: states.join(' · ') };
  const content = { data, steps, limits, labels, stale: staleSince !== undefined };
  const { element, pointer, isZoomed, zoomBy } = usePlotCanvas(content, timeZone, interactive);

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
        {interactive && <ZoomButtons isZoomed={isZoomed} onZoom={zoomBy} />}
      </div>
      <div className="chart-plot" part="plot">
        <div
          ref={element}
          className="chart-canvas"
          dir="ltr"
          role="img"
          aria-label={describeChart(i18n, formats, sensor, data, figures)}
        />
        {pointer && <ChartTooltip sensor={sensor} data={data} labels={labels} pointer={pointer} />}
      </div>
      <ChartFooter
        sensor={sensor}
        limits={limits}
        labels={labels.filter(({ color }) => color)}
        note={notes[kind]}
        chosenId={data === plot ? undefined : chosenId}
        onChoose={interactive ? setChosenId : undefined}
        staleSince={staleSince}
      />
    </>
  );
}
