/** Whether one listener is told one thing now, later or never. Nothing here sends. */
import { type AlarmKind, type AlarmStep, alarmCategory } from '../alarms/kinds';
import type { Alert } from '../api/alerts';
import type { DeliverySettings } from '../api/notifications';
import { MINUTE_MS } from '../time';
import type { HoldReason, NoticeEvent, SkipReason } from './codes';
import { quietUntil } from './quiet-hours';

/** A webhook hears everything. Only its language and its repeats follow `settings`. */
export interface Listener {
  kind: 'person' | 'webhook';
  settings: DeliverySettings;
}

export interface Notice {
  event: NoticeEvent;
  createdAt: number;
  /** The alarm as it is now. */
  alert: Alert;
  /** The alarm has sounded again since this was written. */
  isOvertaken: boolean;
  /** The listener has had an earlier message about this alarm. */
  wasTold: boolean;
}

export interface Situation {
  listener: Listener;
  hasTargets: boolean;
  timeZone: string;
  now: number;
}

/** A null reason is routine, and is left out of the alarm's timeline. */
export type Decision =
  | { action: 'send'; readyAt: number }
  | { action: 'hold'; until: number; reason: HoldReason | null }
  | { action: 'skip'; reason: SkipReason | null };

const CALLS_FOR_AN_ANSWER: NoticeEvent[] = [
  'raised',
  'worsened',
  'still_open',
  'reminder',
  'escalated',
];

export function callsForAnswer(event: NoticeEvent): boolean {
  return CALLS_FOR_AN_ANSWER.includes(event);
}

/** What a step in an alarm's life gives this listener to hear, if anything. */
export function eventFor(listener: Listener, kind: AlarmKind, step: AlarmStep): NoticeEvent | null {
  if (step === 'noted') return null;
  if (listener.kind === 'webhook' || callsForAnswer(step)) return step;
  return step === 'resolved' && kind === 'device_offline' ? step : null;
}

/** What is still to say once a notice has been dealt with. */
export function followUps({ event, alert, isOvertaken }: Notice): NoticeEvent[] {
  if (alert.resolved_at !== null || alert.severity !== 'critical') return [];
  const events: NoticeEvent[] = [];
  if (callsForAnswer(event) && !alert.acknowledged_at && !isOvertaken) events.push('reminder');
  if (event === 'raised' && alert.alert_type === 'device_offline') events.push('critical_offline');
  return events;
}

export function isCritical({ event, alert }: Pick<Notice, 'event' | 'alert'>): boolean {
  return alert.severity === 'critical' && event !== 'resolved';
}

export function hearsCritical({ enabled, criticalAlerts }: DeliverySettings): boolean {
  return enabled && criticalAlerts;
}

export function isWanted(
  notice: Pick<Notice, 'event' | 'alert'>,
  { kind, settings }: Listener,
): boolean {
  const repeats = settings.connectionNotifications;
  if (notice.event === 'reminder' && !repeats.enablePeriodicReminders) return false;
  if (notice.event === 'critical_offline' && !repeats.enableCriticalAlerts) return false;
  if (kind === 'webhook') return true;
  if (isCritical(notice)) return hearsCritical(settings);
  if (notice.event === 'resolved' && !repeats.enableReconnectionAlerts) return false;
  const category = alarmCategory(notice.alert.alert_type);
  return settings.enabled && !settings.criticalOnly && settings[`${category}Alerts`];
}

/** When this listener is to hear of a silence that became an alarm at `raisedAt`. */
export function offlineNoticeAt(listener: Listener, silentSince: number, raisedAt: number): number {
  if (listener.kind === 'webhook') return raisedAt;
  const { offlineThreshold } = listener.settings.connectionTimeouts;
  return Math.max(raisedAt, silentSince + offlineThreshold * MINUTE_MS);
}

export function silentSince({ details, timestamp }: Alert): number {
  return Date.parse(details.silent_since ?? timestamp);
}

/** A repeat that is not wanted now lies dormant, in case that changes while the alarm lasts. */
function decideRepeat(notice: Notice, { listener, hasTargets, now }: Situation): Decision {
  const { event, alert, createdAt } = notice;
  const { reminderInterval, criticalThreshold } = listener.settings.connectionNotifications;
  const intervalMs = reminderInterval * MINUTE_MS;
  const isReminder = event === 'reminder';
  const readyAt = isReminder
    ? createdAt + intervalMs
    : silentSince(alert) + criticalThreshold * MINUTE_MS;
  const isMoot = isReminder
    ? alert.acknowledged_at !== null || notice.isOvertaken || alert.severity !== 'critical'
    : readyAt <= createdAt;

  if (isMoot || alert.resolved_at !== null) return { action: 'skip', reason: null };
  if (now < readyAt) return { action: 'hold', until: readyAt, reason: null };
  if (hasTargets && isWanted(notice, listener)) return { action: 'send', readyAt };
  return { action: 'hold', until: now + intervalMs, reason: null };
}

function decideForPerson(notice: Notice, situation: Situation): Decision {
  const { event, alert, createdAt } = notice;
  const { listener, timeZone, now } = situation;
  if (event === 'resolved' && !notice.wasTold) return { action: 'skip', reason: null };
  if (!isWanted(notice, listener)) return { action: 'skip', reason: 'switched_off' };
  if (!situation.hasTargets) return { action: 'skip', reason: 'unreachable' };
  if (callsForAnswer(event) && (alert.acknowledged_at !== null || notice.isOvertaken)) {
    return { action: 'skip', reason: 'answered' };
  }

  // A system alert is over as soon as it is raised, and is news all the same.
  const isOver =
    event !== 'resolved' && alert.resolved_at && alarmCategory(alert.alert_type) !== 'system';
  if (event === 'raised' && alert.alert_type === 'device_offline') {
    if (isOver) return { action: 'skip', reason: 'ended' };
    const readyAt = offlineNoticeAt(listener, silentSince(alert), createdAt);
    if (now < readyAt) return { action: 'hold', until: readyAt, reason: 'offline_threshold' };
    return { action: 'send', readyAt };
  }
  if (!isCritical(notice)) {
    const { quietHours } = listener.settings;
    const wasHeld = quietUntil(quietHours, timeZone, createdAt) !== null;
    if (wasHeld && isOver) return { action: 'skip', reason: 'ended' };
    const until = quietUntil(quietHours, timeZone, now);
    if (until !== null) return { action: 'hold', until, reason: 'quiet_hours' };
  }
  return { action: 'send', readyAt: createdAt };
}

export function decide(notice: Notice, situation: Situation): Decision {
  const { event, alert, createdAt } = notice;
  if (event === 'reminder' || event === 'critical_offline') return decideRepeat(notice, situation);
  if (situation.listener.kind === 'webhook') return { action: 'send', readyAt: createdAt };
  // A device that was removed has not come back.
  if (event === 'resolved' && alert.resolved_reason !== 'reconnected') {
    return { action: 'skip', reason: null };
  }
  return decideForPerson(notice, situation);
}
