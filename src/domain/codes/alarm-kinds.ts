import type { LimitName } from '../metrics/limits';
import type { Metric } from '../metrics/metrics';

export const LIMIT_ALARM_KINDS = [
  'temperature_high',
  'temperature_low',
  'humidity_high',
  'humidity_low',
  'co2_high',
  'ammonia_high',
  'ammonia_warning',
] as const;

export const ALARM_KINDS = [
  ...LIMIT_ALARM_KINDS,
  'temperature_rise',
  'device_offline',
  'connection_lost',
  'sensor_malfunction',
  'system_error',
  'critical_failure',
  'test_alarm',
] as const;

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

export type LimitAlarmKind = (typeof LIMIT_ALARM_KINDS)[number];
export type AlarmKind = (typeof ALARM_KINDS)[number];
export type Severity = (typeof SEVERITIES)[number];
export type ResolvedReason = (typeof RESOLVED_REASONS)[number];
export type SoundedAgainReason = (typeof SOUNDED_AGAIN_REASONS)[number];
export type AlarmStep = (typeof ALARM_STEPS)[number];
type AlarmCategory = 'connection' | 'sensor' | 'system';

interface LimitAlarmRule {
  metric: Metric;
  limit: LimitName;
  side: 'above' | 'below';
  severity: Severity;
  /** A graver alarm on the same metric, which speaks for this one while it is open. */
  outrankedBy?: LimitAlarmKind;
}

/** The rule for an alert's severity. */
export const LIMIT_ALARMS: Record<LimitAlarmKind, LimitAlarmRule> = {
  temperature_high: {
    metric: 'temperature',
    limit: 'temperatureHigh',
    side: 'above',
    severity: 'critical',
  },
  temperature_low: {
    metric: 'temperature',
    limit: 'temperatureLow',
    side: 'below',
    severity: 'critical',
  },
  humidity_high: { metric: 'humidity', limit: 'humidityHigh', side: 'above', severity: 'warning' },
  humidity_low: { metric: 'humidity', limit: 'humidityLow', side: 'below', severity: 'warning' },
  co2_high: { metric: 'co2', limit: 'co2High', side: 'above', severity: 'critical' },
  ammonia_high: { metric: 'ammonia', limit: 'ammoniaHigh', side: 'above', severity: 'critical' },
  ammonia_warning: {
    metric: 'ammonia',
    limit: 'ammoniaWarning',
    side: 'above',
    severity: 'warning',
    outrankedBy: 'ammonia_high',
  },
};

/** How much further a value must go for its alarm to count as worse. */
export const WORSE_BY: Partial<Record<Metric, number>> = { temperature: 2, co2: 1000, ammonia: 10 };

export function isLimitAlarm(kind: AlarmKind): kind is LimitAlarmKind {
  return kind in LIMIT_ALARMS;
}

export function alarmCategory(kind: AlarmKind): AlarmCategory {
  if (kind === 'device_offline' || kind === 'connection_lost') return 'connection';
  return kind === 'system_error' || kind === 'test_alarm' ? 'system' : 'sensor';
}

export const MAX_ALARM_DELAY_SECONDS = 3600;
