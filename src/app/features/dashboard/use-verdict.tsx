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
import type { LatestReading } from '../../../domain/api/summary';
import { connectionOf, hasHeatStress } from '../../../domain/condition/farm-condition';
import { concernsOf } from '../../../domain/condition/urgency';
import { isQuiet } from '../../../domain/flocks/modes';
import type { ByMetric } from '../../../domain/metrics/metrics';
import type { ValueStatus } from '../../../domain/metrics/status';
import { quietWord } from '../../../i18n/flock-text';
import { useFarmStore } from '../../../ui/farm-context';
import { StatusIcon } from '../../../ui/status-icon';
import { STATUS_TONES, type Tone } from '../../../ui/tone';
import { useStatusWord } from '../../../widgets/device-card/use-status-word';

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
export function useVerdict(device: LatestReading): Verdict {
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
