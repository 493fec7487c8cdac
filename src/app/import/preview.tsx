import { plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { judgeReading } from '../../domain/metrics/faults';
import type { Metric } from '../../domain/metrics/metrics';
import { metricLabel, quantityText } from '../../i18n/metric-text';
import { formatValue } from '../../i18n/numbers';
import type { LogSummary } from '../../logs/check-rows';
import type { LogReading } from '../../logs/read-rows';
import { useFormats } from '../../ui/farm-context';
import { Table } from '../../ui/table';

export interface PreviewProps {
  summary: LogSummary;
  metrics: Metric[];
}

/** The first readings as they will be stored, and the span of them all. */
export function Preview({ summary, metrics }: PreviewProps): ReactElement {
  const { t, i18n } = useLingui();
  const formats = useFormats();
  const count = summary.readings;
  const from = formats.dateTime(summary.from);
  const to = formats.dateTime(summary.to);

  function valueText({ at, values }: LogReading, metric: Metric): string {
    const value = judgeReading(at, values, null).values[metric]?.value;
    if (value === undefined) return '–';
    return value === null
      ? t`Sensor Failed`
      : quantityText(i18n, metric, formatValue(metric, value));
  }

  return (
    <div className="import-part">
      <h3>{t`${plural(count, { one: '# reading', other: '# readings' })}`}</h3>
      <p className="import-muted">{t`From ${from} to ${to}, on the farm's clock.`}</p>
      <Table
        label={t`The first readings`}
        headings={[
          t`Line`,
          t`Date and time`,
          ...metrics.map((metric) => metricLabel(i18n, metric)),
        ]}
      >
        <tbody className="import-readings">
          {summary.first.map((reading) => (
            <tr key={reading.line}>
              <td className="import-muted">{reading.line}</td>
              <td>{formats.dateTime(reading.at)}</td>
              {metrics.map((metric) => (
                <td key={metric}>{valueText(reading, metric)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
    </div>
  );
}
