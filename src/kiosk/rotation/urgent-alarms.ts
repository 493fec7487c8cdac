import { isLimitAlarm, LIMIT_ALARMS, WORSE_BY } from '../../domain/alarms/kinds';
import type { Alert } from '../../domain/api/alerts';
import type { LatestReading, Summary } from '../../domain/api/summary';
import { difference, type Metric } from '../../domain/metrics';
import { unansweredAlarms } from '../../widgets/alert-list/unanswered';

export interface Excess {
  metric: Metric;
  value: number;
  limit: number;
  /** How far past the limit. Zero or less while a value that came back is still near it. */
  by: number;
  side: 'above' | 'below';
}

export function deviceOf(summary: Summary, alarm: Alert): LatestReading | undefined {
  return summary.latest_readings.find(({ device_id }) => device_id === alarm.device_id);
}

/** By the last value known. Null for an alarm that is not about a limit. */
export function excessOf(alarm: Alert, device: LatestReading | undefined): Excess | null {
  if (!isLimitAlarm(alarm.alert_type)) return null;
  const { metric, side, limit: name } = LIMIT_ALARMS[alarm.alert_type];
  const value = device?.[metric] ?? alarm.value;
  const limit = device?.settings[name] ?? alarm.threshold;
  if (value === null || limit === null) return null;
  const by = side === 'above' ? difference(value, limit) : difference(limit, value);
  return { metric, value, limit, side, by };
}

/** In the steps by which an alarm counts as worse. Whole ones, so that cards do not swap on noise. */
function gravityOf(summary: Summary, alarm: Alert): number {
  const excess = excessOf(alarm, deviceOf(summary, alarm));
  if (!excess) return 0;
  return excess.by > 0 ? Math.ceil(excess.by / (WORSE_BY[excess.metric] ?? excess.by)) : -1;
}

/**
 * The critical alarms that nobody has answered. Air that is known to be bad comes first, so that a
 * network failure in fifty houses cannot bury the heat in one.
 */
export function urgentAlarms(summary: Summary): Alert[] {
  return unansweredAlarms(summary)
    .map((alarm) => ({ alarm, gravity: gravityOf(summary, alarm) }))
    .sort((a, b) => b.gravity - a.gravity)
    .map(({ alarm }) => alarm);
}
