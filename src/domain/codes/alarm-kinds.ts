import { LIMIT_ALARM_KINDS, LIMIT_ALARMS, type LimitAlarmKind } from '../metrics/limits';
import type { AnyMetric } from '../metrics/metrics';

export const ALARM_KINDS = [
  ...LIMIT_ALARM_KINDS,
  'temperature_rise',
  'power_lost',
  'water_stopped',
  'water_high',
  'water_low',
  'battery_low',
  'device_offline',
  'connection_lost',
  'sensor_malfunction',
  'system_error',
  'critical_failure',
  'test_alarm',
] as const;

/** These are one device's. The others are its house's, or the farm's. */
export const DEVICE_ALARM_KINDS: readonly AlarmKind[] = [
  'device_offline',
  'sensor_malfunction',
  'critical_failure',
  'battery_low',
];

export const SEVERITIES = ['critical', 'warning', 'info'] as const;

export const RESOLVED_REASONS = [
  'back_inside',
  'stayed_inside',
  'stopped_rising',
  'limits_changed',
  'house_quiet',
  'not_fitted',
  'device_removed',
  'reconnected',
  'power_returned',
  'water_usual',
  'sensor_recovered',
  'server_returned',
  'test_sent',
] as const;

export const SOUNDED_AGAIN_REASONS = ['worsened', 'still_open'] as const;

/** What can happen in an alarm's life. */
export const ALARM_STEPS = [
  'raised',
  'acknowledged',
  'noted',
  ...SOUNDED_AGAIN_REASONS,
  'resolved',
] as const;

export type AlarmKind = (typeof ALARM_KINDS)[number];
export type Severity = (typeof SEVERITIES)[number];
export type ResolvedReason = (typeof RESOLVED_REASONS)[number];
export type SoundedAgainReason = (typeof SOUNDED_AGAIN_REASONS)[number];
export type AlarmStep = (typeof ALARM_STEPS)[number];
type AlarmCategory = 'connection' | 'sensor' | 'system';

export function isLimitAlarm(kind: AlarmKind): kind is LimitAlarmKind {
  return kind in LIMIT_ALARMS;
}

const ALARM_METRICS: Partial<Record<AlarmKind, AnyMetric>> = {
  temperature_rise: 'temperature',
  power_lost: 'mains',
  water_stopped: 'water',
  water_high: 'water',
  water_low: 'water',
};

/** The metric whose values raise it, if one does. */
export function alarmMetric(kind: AlarmKind): AnyMetric | undefined {
  return isLimitAlarm(kind) ? LIMIT_ALARMS[kind].metric : ALARM_METRICS[kind];
}

export function alarmCategory(kind: AlarmKind): AlarmCategory {
  if (kind === 'device_offline' || kind === 'connection_lost') return 'connection';
  return kind === 'system_error' || kind === 'test_alarm' ? 'system' : 'sensor';
}

export const MAX_ALARM_DELAY_SECONDS = 3600;

/** A limit that is nearer still is said to be within this. */
export const MIN_FORECAST_MINUTES = 5;
