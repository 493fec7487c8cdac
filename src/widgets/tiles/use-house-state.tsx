import type { I18n } from '@lingui/core';
import { msg } from '@lingui/core/macro';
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
  statusOf,
  UNKNOWN,
} from '../../domain/condition/farm-condition';
import type { ShownHouse } from '../../domain/condition/shown-house';
import { concernsOf, unseenAlarms } from '../../domain/condition/urgency';
import { isQuiet } from '../../domain/flocks/modes';
import { limitAlarmOf } from '../../domain/metrics/limits';
import { ALL_METRICS, type AnyMetric, isMetric } from '../../domain/metrics/metrics';
import { isTrouble } from '../../domain/metrics/status';
import { alarmTitle } from '../../i18n/alarm-text';
import { quietWord } from '../../i18n/flock-text';
import { forecastText } from '../../i18n/forecast-text';
import { metricLabel } from '../../i18n/metric-text';
import { useFarmStore } from '../../ui/farm-context';
import { StatusIcon } from '../../ui/icons';
import { concernTone, SEVERITY_TONES } from '../../ui/tone';
import { useStatusWord } from '../device-card/use-status-word';
import { hasValue } from '../device-card/written-value';
import type { TileState } from './tile';

export interface HouseState extends TileState {
  /** Empty while there is nothing to say. */
  text: string;
  /** Temperature, unless another value is further wrong. */
  lead: AnyMetric;
  /** What is said is that `lead` is past a limit. */
  isPastLimit?: boolean;
}

type Finding = Omit<HouseState, 'lead'> & { lead?: AnyMetric };

type StatusWord = ReturnType<typeof useStatusWord>;

function findingsOf(i18n: I18n, statusWord: StatusWord, house: ShownHouse): Finding[] {
  const concerns = concernsOf(house);
  const found: Finding[] = [];

  for (const { metric, status } of concerns) {
    const alert_type = limitAlarmOf(metric, status);
    if (!alert_type) continue;
    const isHeat = metric === 'temperature';
    const text = isHeat ? statusWord(house, metric) : alarmTitle(i18n, { alert_type });
    const icon = <StatusIcon status={status} />;
    const tone = concernTone(metric, status);
    found.push({ tone, look: 'filled', icon, text, lead: metric, isPastLimit: true });
  }
  for (const alarm of unseenAlarms(house)) {
    const tone = SEVERITY_TONES[alarm.severity];
    const look = tone === 'accent' || alarm.alert_type === 'battery_low' ? 'edged' : 'filled';
    const text = alarm.details.generator
      ? i18n._(msg`On generator power`)
      : alarmTitle(i18n, alarm);
    found.push({ tone, look, icon: <TriangleAlert />, text });
  }
  const [silent, total] = [house.silent.length, house.devices.length];
  if (silent > 0 && !isQuiet(house)) {
    const text = i18n._(msg`${silent} of ${total} offline`);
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
    found.push({
      tone: 'warn',
      look: 'edged',
      icon: <ThermometerSun />,
      text: i18n._(msg`Heat stress`),
    });
  }
  if (isUnwatched(house)) {
    found.push({
      tone: 'warn',
      look: 'edged',
      icon: <BellOff />,
      text: i18n._(msg`No sensor raises alarms`),
    });
  }
  return found;
}

/** The air's first value. A house with only meters and contacts is led by one of those. */
function usualLead(house: ShownHouse): AnyMetric {
  const measured = ALL_METRICS.filter((metric) => house[metric] !== undefined);
  const known = measured.filter((metric) => hasValue(house, metric));
  const wrong = known.find((metric) => isTrouble(statusOf(house, metric)));
  return measured.find(isMetric) ?? wrong ?? known[0] ?? measured[0] ?? 'temperature';
}

/** Whether a value has trouble of its own. A stale one is only greyed. */
export function isMarked(house: ShownHouse, metric: AnyMetric): boolean {
  const status = statusOf(house, metric);
  return isTrouble(status) && status !== 'stale';
}

/** Neither litres nor "On" says what it is, as degrees do. The words for its own trouble name it. */
export function needsLabel(house: ShownHouse, lead: AnyMetric): boolean {
  return !isMetric(lead) && !isMarked(house, lead);
}

function stateOf(
  i18n: I18n,
  statusWord: StatusWord,
  isLive: boolean,
  house: ShownHouse,
): HouseState {
  const lead = usualLead(house);
  const quiet = quietWord(i18n, house);
  // Probes are washed or unplugged between flocks, and only a frost alarm is then trouble.
  const isIdle = house.mode === 'empty' && house.alarms.length === 0;
  const unknown = { lead, tone: 'unknown', look: 'hatched' } as const;

  if (!isLive)
    return { ...unknown, icon: <StatusIcon status="stale" />, text: i18n._(msg`Out of Date`) };
  if (connectionOf(house) === 'waiting') {
    return { ...unknown, look: 'calm', icon: <Hourglass />, text: i18n._(msg`No readings yet`) };
  }
  if (!house.online) {
    const offline = { ...unknown, icon: <WifiOff />, text: i18n._(msg`Disconnected`) };
    if (!quiet || house.alarms.length > 0) return { ...offline, tone: 'high' };
    return { ...offline, tone: isIdle ? 'unknown' : 'warn', text: quiet };
  }
  const findings = isIdle ? [] : findingsOf(i18n, statusWord, house);
  const worst = findings.find(({ tone }) => tone === 'high' || tone === 'low') ?? findings[0];
  if (worst) return { lead, ...worst, ...(quiet && { icon: <BellOff /> }) };
  if (house.mode === 'paused') {
    return { lead, tone: 'warn', look: 'edged', icon: <BellOff />, text: quiet };
  }
  if (quiet) return { ...unknown, look: 'calm', icon: <BellOff />, text: quiet };
  return { lead, tone: 'ok', look: 'calm', icon: <StatusIcon status="normal" />, text: '' };
}

/** Gives the one thing to say of a house, on every face. */
export function useHouseStates(): (house: ShownHouse) => HouseState {
  const { i18n } = useLingui();
  const statusWord = useStatusWord();
  const isLive = useFarmStore().link.value === 'live';
  return (house) => stateOf(i18n, statusWord, isLive, house);
}

export function useHouseState(house: ShownHouse): HouseState {
  return useHouseStates()(house);
}
