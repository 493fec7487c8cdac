/** The one order of urgency, for every list, banner and screen. */
import type { Alert } from '../api/alerts';
import type { LatestReading } from '../api/summary';
import { alarmCategory, isLimitAlarm } from '../codes/alarm-kinds';
import { LIMIT_ALARM_KINDS, LIMIT_ALARMS } from '../metrics/limits';
import {
  type AnyMetric,
  difference,
  factsOf,
  isMetric,
  METRICS,
  type Metric,
} from '../metrics/metrics';
import type { ValueStatus } from '../metrics/status';
import { connectionOf, hasHeatStress } from './farm-condition';

const TIERS = [
  'air',
  'power',
  'blind',
  'sensor',
  'warning',
  'doubt',
  'waiting',
  'calm',
  'empty',
] as const;

interface Urgency {
  tier: (typeof TIERS)[number];
  /** How far past a limit, in the steps by which an alarm counts as worse. */
  steps?: number;
}

type Sortable = Pick<Alert, 'alert_type' | 'device_id' | 'severity' | 'timestamp'> &
  Partial<Pick<Alert, 'value' | 'threshold'>>;

export interface Excess {
  metric: AnyMetric;
  value: number;
  limit: number;
  /** How far past the limit. Zero or less while a value that came back is still near it. */
  by: number;
  side: 'above' | 'below';
}

interface Concern {
  metric: Metric;
  status: ValueStatus;
}

/** Humidity has no step of its own, and is ordered only among warnings. */
const HUMIDITY_STEP = 10;

function compare(a: Urgency, b: Urgency): number {
  return TIERS.indexOf(a.tier) - TIERS.indexOf(b.tier) || (b.steps ?? 0) - (a.steps ?? 0);
}

/** By the last value known. Null for an alarm that is not about a limit. */
export function excessOf(
  alarm: Pick<Sortable, 'alert_type' | 'value' | 'threshold'>,
  device: LatestReading | undefined,
): Excess | null {
  if (!isLimitAlarm(alarm.alert_type)) return null;
  const { metric, side, limit: name } = LIMIT_ALARMS[alarm.alert_type];
  const value = (isMetric(metric) ? device?.[metric] : null) ?? alarm.value ?? null;
  const limit = device?.settings[name] ?? alarm.threshold ?? null;
  if (value === null || limit === null) return null;
  const by = side === 'above' ? difference(value, limit) : difference(limit, value);
  return { metric, value, limit, side, by };
}

function ofAlarm(
  alarm: Omit<Sortable, 'device_id' | 'timestamp'>,
  device?: LatestReading,
): Urgency {
  const kind = alarm.alert_type;
  const isCritical = alarm.severity === 'critical';
  if (isLimitAlarm(kind) || kind === 'temperature_rise') {
    const excess = excessOf(alarm, device);
    const steps = excess ? excess.by / (factsOf(excess.metric).worseBy ?? HUMIDITY_STEP) : 0;
    return { tier: isCritical ? 'air' : 'warning', steps };
  }
  if (kind === 'power_lost') return { tier: 'power', steps: Number(isCritical) };
  if (kind === 'water_stopped') return { tier: 'power' };
  if (kind === 'battery_low' || kind === 'water_high' || kind === 'water_low')
    return { tier: 'warning' };
  if (alarmCategory(kind) === 'system') return { tier: 'doubt' };
  return { tier: isCritical ? 'blind' : 'sensor' };
}

/**
 * Bad air first, by how far past its limit it is; then lost power; then silence and failed sensors; then warnings.
 * The newest leads among equals.
 */
export function byUrgency<Alarm extends Sortable>(
  alarms: readonly Alarm[],
  devices: readonly LatestReading[] = [],
): Alarm[] {
  const byId = new Map(devices.map((device) => [device.device_id, device]));
  return alarms
    .map((alarm) => ({ alarm, ...ofAlarm(alarm, byId.get(alarm.device_id ?? '')) }))
    .sort((a, b) => compare(a, b) || Date.parse(b.alarm.timestamp) - Date.parse(a.alarm.timestamp))
    .map(({ alarm }) => alarm);
}

function isOutranked(alarm: Sortable, open: readonly Sortable[]): boolean {
  const graver = isLimitAlarm(alarm.alert_type) && LIMIT_ALARMS[alarm.alert_type].outrankedBy;
  return open.some((other) => other.alert_type === graver && other.device_id === alarm.device_id);
}

/** The open alarms as a person sees them: without one that a graver alarm on its device speaks for. */
export function shownAlarms<Alarm extends Sortable>(
  open: readonly Alarm[],
  devices?: readonly LatestReading[],
): Alarm[] {
  return byUrgency(
    open.filter((alarm) => !isOutranked(alarm, open)),
    devices,
  );
}

function ofValue(house: LatestReading, metric: Metric): Urgency {
  const status = house.statuses[metric];
  const kind = LIMIT_ALARM_KINDS.find((each) => each === `${metric}_${status}`);
  if (kind) return ofAlarm({ alert_type: kind, severity: LIMIT_ALARMS[kind].severity }, house);
  if (status === 'normal' || status === 'none') return { tier: 'calm' };
  if (metric === 'temperature') return { tier: 'blind' };
  return { tier: status === 'suspect' ? 'doubt' : 'sensor' };
}

/** A house's values that are not normal, the most urgent first. */
export function concernsOf(house: LatestReading): Concern[] {
  return METRICS.map((metric) => ({ metric, ...ofValue(house, metric) }))
    .filter(({ tier }) => tier !== 'calm')
    .sort(compare)
    .map(({ metric }) => ({ metric, status: house.statuses[metric] }));
}

function ofHouse(house: LatestReading, alarms: readonly Sortable[]): Urgency {
  if (house.mode === 'empty') return { tier: 'empty' };
  const connection = connectionOf(house);
  if (connection === 'waiting') return { tier: 'waiting' };
  const own = alarms.filter(({ device_id }) => device_id === house.device_id);
  const all = [
    ...own.map((alarm) => ofAlarm(alarm, house)),
    ...METRICS.map((metric) => ofValue(house, metric)),
  ];
  if (connection === 'offline') all.push({ tier: 'blind' });
  if (house.mode === 'paused' || hasHeatStress(house)) all.push({ tier: 'warning' });
  return all.reduce((worst, each) => (compare(each, worst) < 0 ? each : worst));
}

/** Each by the most urgent thing in it. Houses that are alike keep their order. */
export function worstFirst(
  houses: readonly LatestReading[],
  alarms: readonly Sortable[],
): LatestReading[] {
  return houses
    .map((house) => ({ house, ...ofHouse(house, alarms) }))
    .sort(compare)
    .map(({ house }) => house);
}
