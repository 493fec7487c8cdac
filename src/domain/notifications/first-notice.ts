/** Whether and when a listener first hears of an alarm. The app's first load holds only this much. */

import type { Alert } from '../api/alerts';
import type { DeliverySettings } from '../api/notifications';
import { MINUTE_MS } from '../time/durations';

export function hearsCritical({ enabled, criticalAlerts }: DeliverySettings): boolean {
  return enabled && criticalAlerts;
}

export function silentSince({ details, timestamp }: Alert): number {
  return Date.parse(details.silent_since ?? timestamp);
}

/** When a person is to hear of an alarm raised at `raisedAt`. Their offline threshold can put that off. */
export function dueAt(
  alert: Alert,
  { connectionTimeouts }: DeliverySettings,
  raisedAt: number = Date.parse(alert.timestamp),
): number {
  if (alert.alert_type !== 'device_offline') return raisedAt;
  return Math.max(raisedAt, silentSince(alert) + connectionTimeouts.offlineThreshold * MINUTE_MS);
}
