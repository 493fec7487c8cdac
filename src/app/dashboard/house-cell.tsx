import { useLingui } from '@lingui/react/macro';
import { Check, CloudOff, Hourglass, Minus, WifiOff } from 'lucide-react';
import type { ReactElement } from 'react';
import type { LatestReading } from '../../domain/api/summary';
import { connectionOf } from '../../domain/farm-condition';
import { concernsOf } from '../../domain/house-order';
import { bandOf } from '../../domain/limits';
import { METRICS, type Metric, UNITS } from '../../domain/metrics';
import { deviceName } from '../../i18n/device-name';
import { metricLabel } from '../../i18n/metric-text';
import { formatValue } from '../../i18n/numbers';
import { useFarmStore } from '../../ui/farm-context';
import { METRIC_ICONS } from '../../ui/metric-icons';
import { Quantity } from '../../ui/quantity';
import { StatusIcon } from '../../ui/status-icon';
import { STATUS_TONES, type Tone } from '../../ui/tone';
import { useStatusWord } from '../../widgets/device-card/status-word';
import { showDevice } from './show-device';

export interface HouseCellProps {
  device: LatestReading;
}

interface Verdict {
  tone: Tone;
  icon: ReactElement;
  text: string;
}

/** The one thing to know about a house. */
function useVerdict(device: LatestReading): Verdict {
  const { t } = useLingui();
  const statusWord = useStatusWord();
  const isLive = useFarmStore().link.value === 'live';
  const connection = connectionOf(device);
  const [concern] = concernsOf(device);
  if (!isLive) return { tone: 'unknown', icon: <CloudOff />, text: t`Out of Date` };
  if (connection === 'offline') return { tone: 'high', icon: <WifiOff />, text: t`Offline` };
  if (connection === 'waiting') return { tone: 'unknown', icon: <Hourglass />, text: t`Waiting` };
  if (concern) {
    const { metric, status } = concern;
    const tone = status === 'stale' ? 'warn' : STATUS_TONES[status];
    return { tone, icon: <StatusIcon status={status} />, text: statusWord(device, metric) };
  }
  if (!Object.values(device.statuses).includes('normal')) {
    return { tone: 'unknown', icon: <Minus />, text: t`No data` };
  }
  return { tone: 'ok', icon: <Check strokeWidth={2.5} />, text: t`Normal` };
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
      <div className="house-cell-values">
        {METRICS.map((metric) => (
          <CellValue key={metric} device={device} metric={metric} />
        ))}
      </div>
    </li>
  );
}
