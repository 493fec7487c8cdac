import { useLingui } from '@lingui/react/macro';
import {
  BellOff,
  Hourglass,
  ThermometerSun,
  TrendingDown,
  TrendingUp,
  TriangleAlert,
  WifiOff,
} from 'lucide-react';
import {
  connectionOf,
  hasHeatStress,
  isUnwatched,
  UNKNOWN,
} from '../../domain/condition/farm-condition';
import type { ShownHouse } from '../../domain/condition/shown-house';
import { concernsOf, unseenAlarms } from '../../domain/condition/urgency';
import { isQuiet } from '../../domain/flocks/modes';
import { limitAlarmOf } from '../../domain/metrics/limits';
import { type AnyMetric, METRICS } from '../../domain/metrics/metrics';
import { alarmTitle } from '../../i18n/alarm-text';
import { quietWord } from '../../i18n/flock-text';
import { forecastText } from '../../i18n/forecast-text';
import { metricLabel } from '../../i18n/metric-text';
import { useFarmStore } from '../../ui/farm-context';
import { StatusIcon } from '../../ui/icons';
import { concernTone, SEVERITY_TONES } from '../../ui/tone';
import { useStatusWord } from '../device-card/use-status-word';
import type { TileState } from './tile';

export interface HouseState extends TileState {
  /** Empty while there is nothing to say. */
  text: string;
  /** Temperature, unless another value is further wrong. */
  lead: AnyMetric;
}

type Finding = Omit<HouseState, 'lead'> & { lead?: AnyMetric };

function useFindings(house: ShownHouse): Finding[] {
  const { t, i18n } = useLingui();
  const statusWord = useStatusWord();
  const concerns = concernsOf(house);
  const found: Finding[] = [];

  for (const { metric, status } of concerns) {
    const alert_type = limitAlarmOf(metric, status);
    if (!alert_type) continue;
    const isHeat = metric === 'temperature';
    const text = isHeat ? statusWord(house, metric) : alarmTitle(i18n, { alert_type });
    const icon = <StatusIcon status={status} />;
    found.push({ tone: concernTone(metric, status), look: 'filled', icon, text, lead: metric });
  }
  for (const alarm of unseenAlarms(house)) {
    const tone = SEVERITY_TONES[alarm.severity];
    const look = tone === 'accent' || alarm.alert_type === 'battery_low' ? 'edged' : 'filled';
    const text = alarm.details.generator ? t`On generator power` : alarmTitle(i18n, alarm);
    found.push({ tone, look, icon: <TriangleAlert />, text });
  }
  const [silent, total] = [house.silent.length, house.devices.length];
  if (silent > 0 && !isQuiet(house)) {
    const text = t`${silent} of ${total} offline`;
    found.push({ tone: 'high', look: 'edged', icon: <WifiOff />, text });
  }
  if (house.forecast) {
    const icon = house.forecast.side === 'high' ? <TrendingUp /> : <TrendingDown />;
    found.push({ tone: 'warn', look: 'filled', icon, text: forecastText(i18n, house.forecast) });
  }
  for (const { metric, status } of concerns) {
    if (limitAlarmOf(metric, status)) continue;
    const isBlind = metric === 'temperature' && status !== 'suspect' && UNKNOWN.includes(status);
    const word = statusWord(house, metric);
    found.push({
      tone: concernTone(metric, status, house),
      look: isBlind ? 'hatched' : 'edged',
      icon: <StatusIcon status={status} />,
      text: metric === 'temperature' ? word : `${metricLabel(i18n, metric)}: ${word}`,
    });
  }
  if (hasHeatStress(house)) {
    found.push({ tone: 'warn', look: 'edged', icon: <ThermometerSun />, text: t`Heat stress` });
  }
  if (isUnwatched(house)) {
    found.push({
      tone: 'warn',
      look: 'edged',
      icon: <BellOff />,
      text: t`No sensor raises alarms`,
    });
  }
  return found;
}

/** The one thing to say of a house, for those who see it from across a room. */
export function useHouseState(house: ShownHouse): HouseState {
  const { t, i18n } = useLingui();
  const isLive = useFarmStore().link.value === 'live';
  const findings = useFindings(house);
  const lead = METRICS.find((metric) => house[metric] !== undefined) ?? 'temperature';
  const quiet = quietWord(i18n, house);
  const unknown = { lead, tone: 'unknown', look: 'hatched' } as const;

  if (!isLive) return { ...unknown, icon: <StatusIcon status="stale" />, text: t`Out of Date` };
  if (connectionOf(house) === 'waiting') {
    return { ...unknown, look: 'calm', icon: <Hourglass />, text: t`No readings yet` };
  }
  if (!house.online) {
    const offline = { ...unknown, icon: <WifiOff />, text: quiet || t`Disconnected` };
    return quiet ? offline : { ...offline, tone: 'high' };
  }
  const worst = findings.find(({ tone }) => tone === 'high' || tone === 'low') ?? findings[0];
  if (worst) return { lead, ...worst, ...(quiet && { icon: <BellOff /> }) };
  if (house.mode === 'paused') {
    return { lead, tone: 'warn', look: 'edged', icon: <BellOff />, text: quiet };
  }
  if (quiet) return { ...unknown, look: 'calm', icon: <BellOff />, text: quiet };
  return { lead, tone: 'ok', look: 'calm', icon: <StatusIcon status="normal" />, text: '' };
}
