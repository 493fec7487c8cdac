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
  TriangleAlert,
  WifiOff,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { connectionOf, hasHeatStress, hasSilence } from '../../../domain/condition/farm-condition';
import type { ShownHouse } from '../../../domain/condition/shown-house';
import { concernsOf, unseenAlarms } from '../../../domain/condition/urgency';
import { isQuiet } from '../../../domain/flocks/modes';
import { bandOf } from '../../../domain/metrics/limits';
import {
  type ByMetric,
  isMetric,
  METRICS,
  type Metric,
  UNITS,
} from '../../../domain/metrics/metrics';
import type { ValueStatus } from '../../../domain/metrics/status';
import { alarmTitle } from '../../../i18n/alarm-text';
import { deviceName } from '../../../i18n/device-name';
import { flockDayText, quietWord } from '../../../i18n/flock-text';
import { metricLabel } from '../../../i18n/metric-text';
import { formatValue } from '../../../i18n/numbers';
import { Card } from '../../../ui/card';
import { useFarmStore } from '../../../ui/farm-context';
import { METRIC_ICONS, StatusIcon } from '../../../ui/icons';
import { Quantity } from '../../../ui/quantity';
import { SEVERITY_TONES, type Tone, valueTone } from '../../../ui/tone';
import { valueMarks } from '../../../widgets/device-card/metric-tile';
import { useStatusWord } from '../../../widgets/device-card/use-status-word';
import { showHouse } from './show-house';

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
function useVerdict(device: ShownHouse): Verdict {
  const { t, i18n } = useLingui();
  const statusWord = useStatusWord();
  const isLive = useFarmStore().link.value === 'live';
  const connection = connectionOf(device);
  const [concern] = concernsOf(device);
  const [unseen] = unseenAlarms(device);
  const ofAlarm = unseen && {
    tone: SEVERITY_TONES[unseen.severity],
    icon: <TriangleAlert />,
    text: alarmTitle(i18n, unseen),
  };
  if (!isLive) return { tone: 'unknown', icon: <CloudOff />, text: t`Out of Date` };
  if (isQuiet(device) && device.alarms.length === 0) {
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
  const isAirBad =
    concern &&
    isMetric(concern.metric) &&
    ['high', 'low'].includes(concern.status) &&
    concern.metric !== 'humidity';
  if (!isAirBad && ofAlarm?.tone === 'high') return ofAlarm;
  if (!isAirBad && hasSilence(device))
    return { tone: 'high', icon: <WifiOff />, text: t`Partly offline` };
  if (concern) {
    const { metric, status } = concern;
    if (metric === 'humidity' && device.faults[metric] === 'SUSPICIOUS') {
      return { tone: 'warn', icon: <StatusIcon status="suspect" />, text: t`Check Sensor` };
    }
    const air = isMetric(metric) && AIR_WORDS[metric][status];
    const what = isMetric(metric) ? '' : `${metricLabel(i18n, metric)}: `;
    return {
      tone: status === 'stale' ? 'warn' : valueTone(metric, status),
      icon: <StatusIcon status={status} />,
      text: air ? i18n._(air) : what + statusWord(device, metric),
    };
  }
  if (ofAlarm) return ofAlarm;
  if (hasHeatStress(device)) {
    return { tone: 'warn', icon: <ThermometerSun />, text: t`Heat stress` };
  }
  if (!Object.values(device.statuses).includes('normal')) {
    return { tone: 'unknown', icon: <Minus />, text: t`No data` };
  }
  return { tone: 'ok', icon: <Check strokeWidth={2.5} />, text: t`Normal` };
}

interface HouseCellProps {
  device: ShownHouse;
}

function CellValue({ device, metric }: HouseCellProps & { metric: Metric }): ReactElement {
  const { i18n } = useLingui();
  const statusWord = useStatusWord();
  const value = device[metric];
  const limits = Object.values(bandOf(metric, device.settings));
  const label = `${metricLabel(i18n, metric)}: ${statusWord(device, metric)}`;
  const Icon = METRIC_ICONS[metric];
  return (
    <div className="house-cell-value" title={label} {...valueMarks(device, metric)}>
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
      <button type="button" className="house-cell-name" onClick={() => showHouse(device.house_id)}>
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
  /** Worst first. */
  houses: readonly ShownHouse[];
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

export function HouseGrid({ houses }: HouseGridProps): ReactElement {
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
        {houses.map((device) => (
          <HouseCell key={device.house_id} device={device} />
        ))}
      </ul>
    </Card>
  );
}
