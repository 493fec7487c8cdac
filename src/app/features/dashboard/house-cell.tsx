import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { LatestReading } from '../../../domain/api/summary';
import { bandOf } from '../../../domain/metrics/limits';
import { METRICS, type Metric, UNITS } from '../../../domain/metrics/metrics';
import { deviceName } from '../../../i18n/device-name';
import { flockDayText } from '../../../i18n/flock-text';
import { metricLabel } from '../../../i18n/metric-text';
import { formatValue } from '../../../i18n/numbers';
import { METRIC_ICONS } from '../../../ui/metric-icons';
import { Quantity } from '../../../ui/quantity';
import { STATUS_TONES } from '../../../ui/tone';
import { useStatusWord } from '../../../widgets/device-card/use-status-word';
import { showDevice } from './show-device';
import { useVerdict } from './use-verdict';

export interface HouseCellProps {
  device: LatestReading;
}

function CellValue({ device, metric }: HouseCellProps & { metric: Metric }): ReactElement {
  const { i18n } = useLingui();
  const statusWord = useStatusWord();
  const status = device.statuses[metric];
  const value = device[metric];
  const limits = Object.values(bandOf(metric, device.settings));
  const label = `${metricLabel(i18n, metric)}: ${statusWord(device, metric)}`;
  const Icon = METRIC_ICONS[metric];
  return (
    <div
      className="house-cell-value"
      title={label}
      data-device={device.device_id}
      data-metric={metric}
      data-status={status}
      data-tone={STATUS_TONES[status]}
    >
      <Icon role="img" aria-label={label} />
      {typeof value === 'number' ? (
        <Quantity value={formatValue(metric, value, limits)} unit={UNITS[metric]} />
      ) : (
        '—'
      )}
    </div>
  );
}

export function HouseCell({ device }: HouseCellProps): ReactElement {
  const { i18n } = useLingui();
  const { tone, icon, text } = useVerdict(device);
  return (
    <li className="house-cell" data-tone={tone}>
      <button
        type="button"
        className="house-cell-name"
        onClick={() => showDevice(device.device_id)}
      >
        <bdi>{deviceName(i18n, device)}</bdi>
      </button>
      <div className="house-cell-verdict">
        {icon}
        <span className={tone === 'ok' ? 'visually-hidden' : undefined}>{text}</span>
      </div>
      {device.flock && <div className="house-cell-flock">{flockDayText(i18n, device.flock)}</div>}
      <div className="house-cell-values">
        {METRICS.map((metric) => (
          <CellValue key={metric} device={device} metric={metric} />
        ))}
      </div>
    </li>
  );
}
