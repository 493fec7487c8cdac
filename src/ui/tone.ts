import type { House } from '../domain/api/houses';
import type { Severity } from '../domain/codes/alarm-kinds';
import { LIMIT_ALARMS, limitAlarmOf } from '../domain/metrics/limits';
import { type AnyMetric, factsOf } from '../domain/metrics/metrics';
import type { ValueStatus } from '../domain/metrics/status';

/** The colours that carry meaning. Set one with `data-tone`. */
export type Tone = 'accent' | 'ok' | 'warn' | 'high' | 'low' | 'unknown';

export const STATUS_TONES: Record<ValueStatus, Tone> = {
  normal: 'ok',
  warning: 'warn',
  high: 'high',
  low: 'low',
  suspect: 'warn',
  failed: 'high',
  stale: 'unknown',
  none: 'unknown',
};

export const SEVERITY_TONES: Record<Severity, Tone> = {
  critical: 'high',
  warning: 'warn',
  info: 'accent',
};

/**
 * Blue means cold or dry. Lost mains is red, or amber, like its alarm, while the generator runs.
 * A failed sensor is red only where it measures temperature.
 */
export function valueTone(
  metric: AnyMetric,
  status: ValueStatus,
  house?: Pick<House, 'values'>,
): Tone {
  if (status === 'failed' && metric !== 'temperature') return 'warn';
  if (status !== 'low' || factsOf(metric).kind !== 'contact') return STATUS_TONES[status];
  return house?.values.generator?.status === 'warning' ? 'warn' : 'high';
}

/**
 * What a value makes of its whole house, on every face. Red and blue are kept for what is critical,
 * so that damp air is not taken for heat.
 */
export function concernTone(
  metric: AnyMetric,
  status: ValueStatus,
  house?: Pick<House, 'values'>,
): Tone {
  if (status === 'stale') return metric === 'temperature' ? 'high' : 'warn';
  const kind = limitAlarmOf(metric, status);
  const isWarning = kind && LIMIT_ALARMS[kind].severity === 'warning';
  return isWarning ? 'warn' : valueTone(metric, status, house);
}
