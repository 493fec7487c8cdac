/** The one order of urgency, for every list, banner and screen. */
import type { Alert } from '../api/alerts';
import type { HouseSensor } from '../api/houses';
import { alarmCategory, isLimitAlarm } from '../codes/alarm-kinds';
import { LIMIT_ALARMS, limitAlarmOf } from '../metrics/limits';
import { ALL_METRICS, type AnyMetric, difference, factsOf } from '../metrics/metrics';
import { isTrouble, type ValueStatus } from '../metrics/status';
import {
  connectionOf,
  hasHeatStress,
  hasSilence,
  isUnwatched,
  statusOf,
  UNKNOWN,
} from './farm-condition';
import { type ShownHouse, sensorsOf } from './shown-house';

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

export interface Urgency {
  tier: (typeof TIERS)[number];
  /** How far past a limit, in the steps by which an alarm counts as worse. */
  steps?: number;
}

type Sortable = Pick<Alert, 'alert_type' | 'house_id' | 'severity' | 'timestamp'> &
  Partial<Pick<Alert, 'value' | 'threshold' | 'sensors'>>;

export interface Excess {
  metric: AnyMetric;
  value: number;
  limit: number;
  /** How far past the limit. Zero or less while a value that came back is still near it. */
  by: number;
  side: 'above' | 'below';
  /** Whose value it is. Absent when that value is an old one. */
  sensor?: HouseSensor;
}

interface Concern {
  metric: AnyMetric;
  status: ValueStatus;
}

/** Humidity has no step of its own, and is ordered only among warnings. */
const HUMIDITY_STEP = 10;

export function compareUrgency(a: Urgency, b: Urgency): number {
  return TIERS.indexOf(a.tier) - TIERS.indexOf(b.tier) || (b.steps ?? 0) - (a.steps ?? 0);
}

/**
 * By the sensor that is furthest out. One that the alarm names counts with its last value even if it
 * has died since, or the others would make the house look well. Null if it is not about a limit.
 */
export function excessOf(
  alarm: Pick<Sortable, 'alert_type' | 'value' | 'threshold' | 'sensors'>,
  house: ShownHouse | undefined,
): Excess | null {
  if (!isLimitAlarm(alarm.alert_type)) return null;
  const { metric, side, limit: name } = LIMIT_ALARMS[alarm.alert_type];
  const sign = side === 'above' ? 1 : -1;
  const [worst] = (house ? sensorsOf(house, metric) : [])
    .flatMap((sensor) => {
      const named = alarm.sensors?.find(({ id }) => id === sensor.id);
      const value = sensor.value ?? named?.value ?? null;
      return value === null || (sensor.status === 'stale' && !named) ? [] : { ...sensor, value };
    })
    .sort((a, b) => sign * (b.value - a.value));
  const value = worst?.value ?? house?.[metric] ?? alarm.value ?? null;
  const limit = house?.settings[name] ?? alarm.threshold ?? null;
  if (value === null || limit === null) return null;
  const isCurrent = worst && worst.status !== 'stale' && worst.status !== 'failed';
  const by = difference(sign * value, sign * limit);
  return { metric, value, limit, side, by, sensor: isCurrent ? worst : undefined };
}

function ofAlarm(alarm: Omit<Sortable, 'house_id' | 'timestamp'>, house?: ShownHouse): Urgency {
  const kind = alarm.alert_type;
  const isCritical = alarm.severity === 'critical';
  if (isLimitAlarm(kind) || kind === 'temperature_rise') {
    const excess = excessOf(alarm, house);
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
  houses: readonly ShownHouse[] = [],
): Alarm[] {
  const byId = new Map(houses.map((house) => [house.house_id, house]));
  return alarms
    .map((alarm) => ({ alarm, ...ofAlarm(alarm, byId.get(alarm.house_id ?? '')) }))
    .sort(
      (a, b) =>
        compareUrgency(a, b) || Date.parse(b.alarm.timestamp) - Date.parse(a.alarm.timestamp),
    )
    .map(({ alarm }) => alarm);
}

function isOutranked(alarm: Sortable, open: readonly Sortable[]): boolean {
  const graver = isLimitAlarm(alarm.alert_type) && LIMIT_ALARMS[alarm.alert_type].outrankedBy;
  return open.some((other) => other.alert_type === graver && other.house_id === alarm.house_id);
}

/** The open alarms as a person sees them: without one that a graver alarm of its house speaks for. */
export function shownAlarms<Alarm extends Sortable>(
  open: readonly Alarm[],
  houses?: readonly ShownHouse[],
): Alarm[] {
  return byUrgency(
    open.filter((alarm) => !isOutranked(alarm, open)),
    houses,
  );
}

function ofValue(house: ShownHouse, metric: AnyMetric): Urgency {
  const status = statusOf(house, metric);
  const kind = limitAlarmOf(metric, status);
  if (kind) return ofAlarm({ alert_type: kind, severity: LIMIT_ALARMS[kind].severity }, house);
  if (!isTrouble(status)) return { tier: 'calm' };
  if (status === 'low' || status === 'warning')
    return { tier: status === 'low' ? 'power' : 'warning' };
  if (metric === 'temperature') return { tier: 'blind' };
  return { tier: status === 'suspect' ? 'doubt' : 'sensor' };
}

/** A house's values that are not normal, the most urgent first. */
export function concernsOf(house: ShownHouse): Concern[] {
  return ALL_METRICS.map((metric) => ({ metric, ...ofValue(house, metric) }))
    .filter(({ tier }) => tier !== 'calm')
    .sort(compareUrgency)
    .map(({ metric }) => ({ metric, status: statusOf(house, metric) }));
}

export function urgencyOf(house: ShownHouse): Urgency {
  if (house.mode === 'empty' && house.alarms.length === 0) return { tier: 'empty' };
  if (connectionOf(house) === 'waiting') return { tier: 'waiting' };
  const all = [
    ...house.alarms.map((alarm) => ofAlarm(alarm, house)),
    ...ALL_METRICS.map((metric) => ofValue(house, metric)),
  ];
  if (hasSilence(house)) all.push({ tier: 'blind' });
  if (isUnwatched(house)) all.push({ tier: 'doubt' });
  if (house.mode === 'paused' || house.forecast || hasHeatStress(house))
    all.push({ tier: 'warning' });
  return all.reduce((worst, each) => (compareUrgency(each, worst) < 0 ? each : worst));
}

export function isInTrouble(house: ShownHouse): boolean {
  return compareUrgency(urgencyOf(house), { tier: 'waiting' }) < 0;
}

/** Each by the most urgent thing in it. Houses that are alike keep their order. */
export function worstFirst(houses: readonly ShownHouse[]): ShownHouse[] {
  return houses
    .map((house) => ({ house, ...urgencyOf(house) }))
    .sort(compareUrgency)
    .map(({ house }) => house);
}

/** Its open alarms that neither a value's status nor its connection tells of, the most urgent first. */
export function unseenAlarms(house: ShownHouse): Alert[] {
  const inDoubt = concernsOf(house).filter(({ status }) => UNKNOWN.includes(status));
  return shownAlarms(house.alarms, [house]).filter(({ alert_type: kind, severity }) => {
    if (isLimitAlarm(kind)) return statusOf(house, LIMIT_ALARMS[kind].metric) === 'normal';
    if (kind === 'sensor_malfunction' || kind === 'critical_failure') {
      // Another value's doubt is only amber, which would understate a critical alarm.
      return !inDoubt.some(({ metric }) => severity !== 'critical' || metric === 'temperature');
    }
    return kind === 'device_offline' ? !hasSilence(house) : true;
  });
}
