import type { MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import {
  BellOff,
  Check,
  CloudOff,
  Hourglass,
  Minus,
  ThermometerSun,
  TrendingUp,
  WifiOff,
} from 'lucide-react';
import type { ReactElement } from 'react';
import type { LatestReading, Summary } from '../../../domain/api/summary';
import { connectionOf, hasHeatStress } from '../../../domain/condition/farm-condition';
import { concernsOf, worstFirst } from '../../../domain/condition/urgency';
import { isQuiet } from '../../../domain/flocks/modes';
import { bandOf } from '../../../domain/metrics/limits';
import { type ByMetric, METRICS, type Metric, UNITS } from '../../../domain/metrics/metrics';
import type { ValueStatus } from '../../../domain/metrics/status';
import { deviceName } from '../../../i18n/device-name';
import { flockDayText, quietWord } from '../../../i18n/flock-text';
import { metricLabel } from '../../../i18n/metric-text';
import { formatValue } from '../../../i18n/numbers';
import { Card } from '../../../ui/card';
import { useFarmStore } from '../../../ui/farm-context';
import { METRIC_ICONS, StatusIcon } from '../../../ui/icons';
import { Quantity } from '../../../ui/quantity';
import { STATUS_TONES, type Tone } from '../../../ui/tone';
import { useStatusWord } from '../../../widgets/device-card/use-status-word';
import { showDevice } from './show-device';

/** Beside a house's name, 'Too High' would not say what is. */
const AIR_WORDS: ByMetric<Partial<Record<ValueStatus, MessageDescriptor>>> = {
  temperature: { high: msg`Too hot`, low: msg`Too cold` },
  humidity: { high: msg`Damp`, low: msg`Dry` },
  co2: { high: msg`High CO2` },
  ammonia: { high: msg`Ammonia`, warning: msg`Ammonia` },
};

interface Verdict {
  tone: Tone;
  icon: ReactElement;
  text: string;
}

/** The one thing to know about a house. */
function useVerdict(device: LatestReading): Verdict {
  const { t, i18n } = useLingui();
  const statusWord = useStatusWord();
  const isLive = useFarmStore().link.value === 'live';
  const connection = connectionOf(device);
  const [concern] = concernsOf(device);
  if (!isLive) return { tone: 'unknown', icon: <CloudOff />, text: t`Out of Date` };
  if (isQuiet(device)) {
    return {
      tone: device.mode === 'paused' ? 'warn' : 'unknown',
      icon: <BellOff />,
      text: quietWord(i18n, device),
    };
  }
  if (connection === 'offline') return { tone: 'high', icon: <WifiOff />, text: t`Offline` };
  if (connection === 'waiting') return { tone: 'unknown', icon: <Hourglass />, text: t`Waiting` };
  if (device.rising_fast && device.statuses.temperature !== 'high') {
    return { tone: 'high', icon: <TrendingUp />, text: t`Heating up` };
  }
  if (concern) {
    const { metric, status } = concern;
    if (device.faults[metric] === 'SUSPICIOUS' && metric === 'humidity') {
      return { tone: 'warn', icon: <StatusIcon status="suspect" />, text: t`Check Sensor` };
    }
    const air = AIR_WORDS[metric][status];
    return {
      tone: status === 'stale' ? 'warn' : STATUS_TONES[status],
      icon: <StatusIcon status={status} />,
      text: air ? i18n._(air) : statusWord(device, metric),
    };
  }
  if (hasHeatStress(device)) {
    return { tone: 'warn', icon: <ThermometerSun />, text: t`Heat stress` };
  }
  if (!Object.values(device.statuses).includes('normal')) {
    return { tone: 'unknown', icon: <Minus />, text: t`No data` };
  }
  return { tone: 'ok', icon: <Check strokeWidth={2.5} />, text: t`Normal` };
}

interface HouseCellProps {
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

function HouseCell({ device }: HouseCellProps): ReactElement {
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

interface HouseGridProps {
  summary: Summary;
}

/** A screen reader gets each value's name with the value instead. */
function Legend(): ReactElement {
  const { i18n } = useLingui();
  return (
    <div className="house-grid-legend" aria-hidden="true">
      {METRICS.map((metric) => {
        const Icon = METRIC_ICONS[metric];
        return (
          <span key={metric}>
            <Icon />
            {metricLabel(i18n, metric)}
          </span>
        );
      })}
    </div>
  );
}

export function HouseGrid({ summary }: HouseGridProps): ReactElement {
  const { t } = useLingui();
  return (
    <Card
      className="house-grid"
      aria-label={t`All Houses`}
      title={t`All Houses`}
      subtitle={t`Worst first`}
      aside={<Legend />}
    >
      <ul className="house-grid-cells">
        {worstFirst(summary.latest_readings, summary.alarms).map((device) => (
          <HouseCell key={device.id} device={device} />
        ))}
      </ul>
    </Card>
  );
}
