import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useMemo, useState } from 'react';
import type { Metric } from '../../domain/metrics/metrics';
import { useFormats, useTheme } from '../../ui/farm-context';
import { ChartFigures, describeChart } from './chart-figures';
import { ChartFooter } from './chart-footer';
import { ChartTooltip } from './chart-tooltip';
import { limitSteps } from './limit-lines';
import { labelLines } from './line-labels';
import { figuresOf } from './plot-figures';
import type { ShownChart } from './use-chart-data';
import { usePlotCanvas } from './use-plot-canvas';
import { ZoomButtons } from './zoom-buttons';

export interface ChartViewProps {
  chart: ShownChart;
  sensor: Metric;
  interactive: boolean;
}

/** A chart that has something to draw. */
export function ChartView({ chart, sensor, interactive }: ChartViewProps): ReactElement {
  const { plot, device, timeZone, staleSince } = chart;
  const { i18n } = useLingui();
  const formats = useFormats();
  const theme = useTheme();
  const [chosenId, setChosenId] = useState<string>();

  const data = useMemo(() => {
    const chosen = plot.lines.filter((line) => line.deviceId === chosenId);
    return chosen.length > 0 ? { ...plot, lines: chosen } : plot;
  }, [plot, chosenId]);
  const figures = useMemo(() => figuresOf(data.lines), [data]);
  const labels = labelLines(chart, theme);
  const steps = limitSteps(device ? (plot.limits ?? [device.settings]) : [], sensor, plot.grid);
  const limits = steps[steps.length - 1]?.lines ?? [];
  const content = { data, steps, limits, labels, stale: staleSince !== undefined };
  const { element, pointer, isZoomed, zoomBy } = usePlotCanvas(content, timeZone, interactive);

  return (
    <>
      <div className="chart-toolbar">
        <ChartFigures sensor={sensor} figures={figures} />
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
        labels={device ? [] : labels}
        chosenId={data === plot ? undefined : chosenId}
        onChoose={interactive ? setChosenId : undefined}
        staleSince={staleSince}
      />
    </>
  );
}
