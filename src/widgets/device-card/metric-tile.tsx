import { plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { statusOf } from '../../domain/condition/farm-condition';
import { type ShownHouse, sensorsOf } from '../../domain/condition/shown-house';
import { type Band, bandOf } from '../../domain/metrics/limits';
import { type AnyMetric, type Metric, UNITS } from '../../domain/metrics/metrics';
import { isTrouble } from '../../domain/metrics/status';
import { isolateName } from '../../i18n/isolate';
import { metricLabel, quantityText, statusText } from '../../i18n/metric-text';
import { formatNumber, formatValue } from '../../i18n/numbers';
import { Age } from '../../ui/age';
import { StatusIcon } from '../../ui/icons';
import { METRIC_ICONS } from '../../ui/metric-icons';
import { Quantity } from '../../ui/quantity';
import { Sparkline } from '../../ui/sparkline';
import { useStatusWord } from './use-status-word';
import { valueMarks } from './value-marks';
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

interface MetricTileProps {
  house: ShownHouse;
  metric: Metric;
}

function TileValue({
  house,
  metric,
  limits,
}: MetricTileProps & { limits: number[] }): ReactElement {
  const { i18n } = useLingui();
  const value = house[metric];
  if (value === undefined) {
    return <span className="metric-tile-absent">{statusText(i18n, metric, 'none')}</span>;
  }
  if (typeof value !== 'number') return <span aria-hidden="true">—</span>;
  return <Quantity display value={formatValue(metric, value, limits)} unit={UNITS[metric]} />;
}

/** Where several sensors measure it: how far apart they are, and in trouble which is the worst. */
export function Spread({
  house,
  metric,
}: {
  house: ShownHouse;
  metric: AnyMetric;
}): ReactElement | null {
  const { t, i18n } = useLingui();
  const sensors = sensorsOf(house, metric);
  const { min = null, max = null, sensor_id } = house.values[metric] ?? {};
  const count = sensors.length;
  if (count < 2) return null;
  const status = statusOf(house, metric);
  const worst = sensors.find(({ id }) => id === sensor_id)?.label;
  const name = isTrouble(status) && worst && isolateName(i18n, worst);
  const ends =
    min === null || max === null ? [] : [min, max].map((end) => formatValue(metric, end));
  return (
    <div className="metric-tile-spread" part="spread">
      {name && status !== 'stale' && <strong>{t`Worst: ${name}`}</strong>}
      <span>
        {t({ message: plural(count, { one: '# sensor', other: '# sensors' }) })}
        {ends.length > 0 && ': '}
        {ends.length > 0 && (
          <Quantity value={[...new Set(ends)].join(' – ')} unit={UNITS[metric]} />
        )}
      </span>
    </div>
  );
}

/** One current value. Every size in it follows its font size. */
export function MetricTile({ house, metric }: MetricTileProps): ReactElement {
  const { i18n } = useLingui();
  const statusWord = useStatusWord();
  const status = house.statuses[metric];
  const band = bandOf(metric, house.settings);
  const limits = [band.low, band.warning, band.high].filter((limit) => limit !== undefined);
  const staleSince = status === 'stale' && house.metric_times[metric];
  const trend = house.trends[metric];
  const Icon = METRIC_ICONS[metric];

  return (
    <div className="metric-tile" part={`tile tile-${status}`} {...valueMarks(house, metric)}>
      <div className="metric-tile-label" part="label">
        <Icon />
        {metricLabel(i18n, metric)}
      </div>
      <div className="metric-tile-reading">
        <div className="metric-tile-value" part="value">
          <TileValue house={house} metric={metric} limits={limits} />
        </div>
        <div className="metric-tile-trend">{trend && <Sparkline values={trend} band={band} />}</div>
      </div>
      <Spread house={house} metric={metric} />
      <div className="metric-tile-footer">
        <div className="metric-tile-status" part="status">
          <StatusIcon status={status} />
          {statusWord(house, metric)}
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
