import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { LatestReading } from '../../domain/api/summary';
import { type Band, bandOf } from '../../domain/metrics/limits';
import { type ByMetric, type Metric, UNITS } from '../../domain/metrics/metrics';
import { metricLabel, quantityText, statusText } from '../../i18n/metric-text';
import { formatNumber, formatValue } from '../../i18n/numbers';
import { Age } from '../../ui/age';
import { METRIC_ICONS, StatusIcon } from '../../ui/icons';
import { Quantity } from '../../ui/quantity';
import { Sparkline } from '../../ui/sparkline';
import { STATUS_TONES } from '../../ui/tone';
import { useStatusWord } from './use-status-word';
import './metric-tile.css';

interface AllowedRangeProps {
  metric: Metric;
  band: Band;
}

export function AllowedRange({ metric, band }: AllowedRangeProps): ReactElement {
  const { t, i18n } = useLingui();
  const max = formatNumber(band.high);
  if (band.low !== undefined) {
    // Spaces keep the dash apart from a minus sign.
    const dash = band.low < 0 ? ' – ' : '–';
    return (
      <>
        {t`Range`}{' '}
        <Quantity value={`${formatNumber(band.low)}${dash}${max}`} unit={UNITS[metric]} />
      </>
    );
  }
  const limit = quantityText(i18n, metric, formatNumber(band.warning ?? band.high));
  return (
    <>
      {t`Up to ${limit}`}{' '}
      {band.warning !== undefined && <span className="metric-tile-max">{t`(max ${max})`}</span>}
    </>
  );
}

/** The smallest change that fills a trend's height. */
const TREND_SPANS: ByMetric<number> = { temperature: 2, humidity: 6, co2: 200, ammonia: 2 };

interface MetricTileProps {
  device: LatestReading;
  metric: Metric;
}

function TileValue({
  device,
  metric,
  limits,
}: MetricTileProps & { limits: number[] }): ReactElement {
  const { i18n } = useLingui();
  const value = device[metric];
  if (value === undefined) {
    return <span className="metric-tile-absent">{statusText(i18n, metric, 'none')}</span>;
  }
  if (typeof value !== 'number') return <span aria-hidden="true">—</span>;
  return <Quantity display value={formatValue(metric, value, limits)} unit={UNITS[metric]} />;
}

/** One current value. Every size in it follows its font size. */
export function MetricTile({ device, metric }: MetricTileProps): ReactElement {
  const { i18n } = useLingui();
  const statusWord = useStatusWord();
  const status = device.statuses[metric];
  const band = bandOf(metric, device.settings);
  const limits = [band.low, band.warning, band.high].filter((limit) => limit !== undefined);
  const staleSince = status === 'stale' && device.metric_times[metric];
  const trend = device.trends[metric];
  const Icon = METRIC_ICONS[metric];

  return (
    <div
      className="metric-tile"
      part={`tile tile-${status}`}
      data-device={device.device_id}
      data-metric={metric}
      data-status={status}
      data-tone={STATUS_TONES[status]}
    >
      <div className="metric-tile-label" part="label">
        <Icon />
        {metricLabel(i18n, metric)}
      </div>
      <div className="metric-tile-reading">
        <div className="metric-tile-value" part="value">
          <TileValue device={device} metric={metric} limits={limits} />
        </div>
        <div className="metric-tile-trend">
          {trend && <Sparkline values={trend} minSpan={TREND_SPANS[metric]} limits={limits} />}
        </div>
      </div>
      <div className="metric-tile-footer">
        <div className="metric-tile-status" part="status">
          <StatusIcon status={status} />
          {statusWord(device, metric)}
        </div>
        {status !== 'none' && (
          <div className="metric-tile-range" part="range">
            {staleSince ? <Age since={staleSince} /> : <AllowedRange metric={metric} band={band} />}
          </div>
        )}
      </div>
    </div>
  );
}
