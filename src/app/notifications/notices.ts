/**
 * The bell keeps no list of its own. Its notices follow from the server's alarms and the time, so
 * every tab has the same ones, and a notice's id names the event that it tells of.
 */
import type { Severity } from '../../domain/alarms/kinds';
import type { Alert } from '../../domain/api/alerts';
import type { DeliverySettings } from '../../domain/api/notifications';
import type { NoticeEvent } from '../../domain/notify/codes';
import { offlineNoticeAt, silentSince } from '../../domain/notify/decide';
import { HOUR_MS, MINUTE_MS } from '../../domain/time';

export const KEPT_NOTICES = 50;
const STILL_OFFLINE_MINUTES = [10, 20, 30, 40, 50, 60];
const FIRST_CRITICAL_OFFLINE_HOUR = 2;

export interface BellNotice {
  id: string;
  event: Exclude<NoticeEvent, 'acknowledged' | 'escalated'> | 'still_offline';
  type: Severity | 'success';
  at: number;
  alert: Alert;
}

function notice(alert: Alert, event: BellNotice['event'], at: number): BellNotice {
  const id = event === 'raised' ? alert.id : `${alert.id}:${event}:${at}`;
  return { id, event, at, alert, type: event === 'resolved' ? 'success' : alert.severity };
}

/** When this user is first told. Their offline threshold can put that off. */
function toldAt(alert: Alert, settings: DeliverySettings): number {
  const raisedAt = Date.parse(alert.timestamp);
  if (alert.alert_type !== 'device_offline') return raisedAt;
  return offlineNoticeAt({ kind: 'person', settings }, silentSince(alert), raisedAt);
}

function outageNotices(alert: Alert, settings: DeliverySettings, end: number): BellNotice[] {
  const wants = settings.connectionNotifications;
  const since = silentSince(alert);
  const still = STILL_OFFLINE_MINUTES.map((minutes) => since + minutes * MINUTE_MS);
  const lastHour = Math.floor((end - since) / HOUR_MS);
  const count = Math.min(lastHour - FIRST_CRITICAL_OFFLINE_HOUR + 1, KEPT_NOTICES);
  const critical = Array.from({ length: count }, (_, back) => since + (lastHour - back) * HOUR_MS);
  const isBack = alert.resolved_reason === 'reconnected' && wants.enableReconnectionAlerts;
  return [
    ...(wants.enablePeriodicReminders ? still : []).map((at) => notice(alert, 'still_offline', at)),
    ...(wants.enableCriticalAlerts ? critical : []).map((at) =>
      notice(alert, 'critical_offline', at),
    ),
    ...(isBack ? [notice(alert, 'resolved', end)] : []),
  ];
}

function noticesOfAlarm(alert: Alert, settings: DeliverySettings, now: number): BellNotice[] {
  const start = toldAt(alert, settings);
  const end = alert.resolved_at ? Date.parse(alert.resolved_at) : now;
  const isPutOff = start > Date.parse(alert.timestamp);
  if (isPutOff && start > end) return [];

  const later = alert.alert_type === 'device_offline' ? outageNotices(alert, settings, end) : [];
  if (alert.sounded_again) {
    later.push(notice(alert, alert.sounded_again, Date.parse(alert.sounded_at)));
  }
  return [notice(alert, 'raised', start), ...later.filter(({ at }) => at > start && at <= end)];
}

/** Newest first. */
export function noticesOf(
  alerts: readonly Alert[],
  settings: DeliverySettings,
  now: number,
): BellNotice[] {
  return alerts
    .flatMap((alert) => noticesOfAlarm(alert, settings, now))
    .sort((a, b) => b.at - a.at)
    .slice(0, KEPT_NOTICES);
}

/** The latest repeat of each alarm that awaits an answer. It sounds, but adds no row. */
export function remindersOf(
  unanswered: readonly Alert[],
  settings: DeliverySettings,
  now: number,
): BellNotice[] {
  const intervalMs = settings.connectionNotifications.reminderInterval * MINUTE_MS;
  return unanswered.flatMap((alert) => {
    const start = Math.max(toldAt(alert, settings), Date.parse(alert.sounded_at));
    const repeats = Math.floor((now - start) / intervalMs);
    return repeats > 0 ? notice(alert, 'reminder', start + repeats * intervalMs) : [];
  });
}
