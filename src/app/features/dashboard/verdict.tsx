import type { I18n, MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import {
  BellOff,
  Check,
  CloudOff,
  Hourglass,
  ThermometerSun,
  TrendingDown,
  TrendingUp,
  TriangleAlert,
  WifiOff,
} from 'lucide-react';
import type { ReactElement } from 'react';
import {
  connectionOf,
  hasHeatStress,
  hasSilence,
  isUnwatched,
} from '../../../domain/condition/farm-condition';
import type { ShownHouse } from '../../../domain/condition/shown-house';
import { concernsOf, unseenAlarms } from '../../../domain/condition/urgency';
import { isQuiet } from '../../../domain/flocks/modes';
import { type ByMetric, isMetric } from '../../../domain/metrics/metrics';
import type { ValueStatus } from '../../../domain/metrics/status';
import { alarmTitle } from '../../../i18n/alarm-text';
import { quietWord } from '../../../i18n/flock-text';
import { forecastText } from '../../../i18n/forecast-text';
import { metricLabel } from '../../../i18n/metric-text';
import { StatusIcon } from '../../../ui/icons';
import { concernTone, SEVERITY_TONES, type Tone } from '../../../ui/tone';
import type { useStatusWord } from '../../../widgets/device-card/use-status-word';

/** Beside a house's name, 'Too High' would not say what is. */
const AIR_WORDS: ByMetric<Partial<Record<ValueStatus, MessageDescriptor>>> = {
  temperature: { high: msg`Too hot`, low: msg`Too cold` },
  humidity: { high: msg`Damp`, low: msg`Dry` },
  co2: { high: msg`High CO2` },
  ammonia: { high: msg`Ammonia`, warning: msg`Ammonia` },
};

export interface Verdict {
  tone: Tone;
  icon: ReactElement;
  text: string;
}

/** The one thing to know about a house. */
export function verdictOf(
  i18n: I18n,
  statusWord: ReturnType<typeof useStatusWord>,
  isLive: boolean,
  device: ShownHouse,
): Verdict {
  const connection = connectionOf(device);
  const [concern] = concernsOf(device);
  const [unseen] = unseenAlarms(device);
  const ofAlarm = unseen && {
    tone: SEVERITY_TONES[unseen.severity],
    icon: <TriangleAlert />,
    text: alarmTitle(i18n, unseen),
  };
  if (!isLive) return { tone: 'unknown', icon: <CloudOff />, text: i18n._(msg`Out of Date`) };
  if (isQuiet(device) && device.alarms.length === 0) {
    return {
      tone: device.mode === 'paused' ? 'warn' : 'unknown',
      icon: <BellOff />,
      text: quietWord(i18n, device),
    };
  }
  if (connection === 'offline')
    return { tone: 'high', icon: <WifiOff />, text: i18n._(msg`Offline`) };
  if (connection === 'waiting')
    return { tone: 'unknown', icon: <Hourglass />, text: i18n._(msg`Waiting`) };
  if (device.rising_fast && device.statuses.temperature !== 'high') {
    return { tone: 'high', icon: <TrendingUp />, text: i18n._(msg`Heating up`) };
  }
  const isAirBad =
    concern &&
    isMetric(concern.metric) &&
    ['high', 'low'].includes(concern.status) &&
    concern.metric !== 'humidity';
  if (!isAirBad && ofAlarm?.tone === 'high') return ofAlarm;
  if (!isAirBad && hasSilence(device))
    return { tone: 'high', icon: <WifiOff />, text: i18n._(msg`Partly offline`) };
  if (concern) {
    const { metric, status } = concern;
    if (metric === 'humidity' && device.faults[metric] === 'SUSPICIOUS') {
      return {
        tone: 'warn',
        icon: <StatusIcon status="suspect" />,
        text: i18n._(msg`Check Sensor`),
      };
    }
    const air = isMetric(metric) && AIR_WORDS[metric][status];
    const what = metric === 'temperature' ? '' : `${metricLabel(i18n, metric)}: `;
    return {
      tone: concernTone(metric, status, device),
      icon: <StatusIcon status={status} />,
      text: air ? i18n._(air) : what + statusWord(device, metric),
    };
  }
  if (ofAlarm) return ofAlarm;
  if (device.forecast) {
    const icon = device.forecast.side === 'high' ? <TrendingUp /> : <TrendingDown />;
    return { tone: 'warn', icon, text: forecastText(i18n, device.forecast) };
  }
  if (hasHeatStress(device)) {
    return { tone: 'warn', icon: <ThermometerSun />, text: i18n._(msg`Heat stress`) };
  }
  if (isUnwatched(device)) {
    return { tone: 'warn', icon: <BellOff />, text: i18n._(msg`No sensor raises alarms`) };
  }
  return { tone: 'ok', icon: <Check strokeWidth={2.5} />, text: i18n._(msg`Normal`) };
}
