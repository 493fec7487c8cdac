import type { I18n } from '@lingui/core';
import { msg, plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { type Metric, UNITS } from '../../domain/metrics/metrics';
import type { Formats } from '../../i18n/formats';
import { metricLabel, quantityText } from '../../i18n/metric-text';
import { formatNumber, formatValue } from '../../i18n/numbers';
import { Quantity } from '../../ui/quantity';
import type { PlotData } from './plot-data';
import type { Figures } from './plot-figures';

/** The picture in words, for a screen reader. */
export function describeChart(
  i18n: I18n,
  formats: Formats,
  metric: Metric,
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

export interface ChartFiguresProps {
  sensor: Metric;
  figures: Figures;
}

export function ChartFigures({ sensor, figures }: ChartFiguresProps): ReactElement {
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
