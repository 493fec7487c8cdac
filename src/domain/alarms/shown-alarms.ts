import type { Alert } from '../api/alerts';
import { alarmCategory, isLimitAlarm, LIMIT_ALARMS, SEVERITIES } from './kinds';

type Sortable = Pick<Alert, 'alert_type' | 'device_id' | 'severity' | 'timestamp'>;

function rank(alarm: Sortable): number {
  return alarmCategory(alarm.alert_type) === 'connection' ? -1 : SEVERITIES.indexOf(alarm.severity);
}

function isOutranked(alarm: Sortable, open: readonly Sortable[]): boolean {
  const graver = isLimitAlarm(alarm.alert_type) && LIMIT_ALARMS[alarm.alert_type].outrankedBy;
  return open.some((other) => other.alert_type === graver && other.device_id === alarm.device_id);
}

/**
 * The open alarms as a person sees them: connection first, then critical, warning and info, and
 * newest first within each. One that a graver alarm on its device speaks for is left out.
 */
export function shownAlarms<Alarm extends Sortable>(open: readonly Alarm[]): Alarm[] {
  return open
    .filter((alarm) => !isOutranked(alarm, open))
    .sort((a, b) => rank(a) - rank(b) || Date.parse(b.timestamp) - Date.parse(a.timestamp));
}
