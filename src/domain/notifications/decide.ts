/** Whether one listener is told one thing now, later or never. Nothing here sends. */

import type { Alert } from '../api/alerts';
import type { DeliverySettings } from '../api/notifications';
import { type AlarmKind, type AlarmStep, alarmCategory } from '../codes/alarm-kinds';
import type { HoldReason, NoticeEvent, SkipReason } from '../codes/notifications';
import { MINUTE_MS } from '../time/durations';
import { dueAt, hearsCritical, silentSince } from './first-notice';
import { quietUntil } from './quiet-hours';

/**
 * A webhook hears everything: only its language and its repeats follow `settings`. A chat's group
 * hears what a person would, and is on no escalation list.
 */
export interface Listener {
  kind: 'person' | 'group' | 'webhook';
  settings: DeliverySettings;
}

export interface Notice {
  event: NoticeEvent;
  createdAt: number;
  /** The alarm as it is now. */
  alert: Alert;
  /** The alarm has sounded again since this was written. */
  isOvertaken: boolean;
  /** It joined an outage that somebody had already answered. */
  isCovered?: boolean;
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
  | { action: 'join'; messageId: string }
  | { action: 'skip'; reason: SkipReason | null };

/** The events that ask a listener for an answer, other than by repeating. */
export const FIRST_CALLS: readonly NoticeEvent[] = [
  'raised',
  'worsened',
  'still_open',
  'escalated',
];

export function callsForAnswer(event: NoticeEvent): boolean {
  return event === 'reminder' || FIRST_CALLS.includes(event);
}

/** A system alert is over as soon as it is raised, and is news all the same. */
export function hasEnded(alert: Alert): boolean {
  return alert.resolved_at !== null && alarmCategory(alert.alert_type) !== 'system';
}

/** Why the alarm no longer calls for this notice's answer, if it does not. */
export function whyOvertaken({ event, alert, isOvertaken }: Notice): 'ended' | 'answered' | null {
  if (hasEnded(alert)) return 'ended';
  // The length of a silence is the same news in whichever sounding.
  const isAnswered =
    alert.acknowledged_at !== null || (isOvertaken && event !== 'critical_offline');
  return isAnswered ? 'answered' : null;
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

export function isWanted(
  notice: Pick<Notice, 'event' | 'alert'> & Partial<Pick<Notice, 'wasTold'>>,
  { kind, settings }: Listener,
): boolean {
  const repeats = settings.connectionNotifications;
  // To someone who has heard nothing yet, a reminder is no repeat.
  const isRepeat = notice.event === 'reminder' && notice.wasTold !== false;
  if (isRepeat && !repeats.enablePeriodicReminders) return false;
  if (notice.event === 'critical_offline' && !repeats.enableCriticalAlerts) return false;
  if (kind === 'webhook') return true;
  if (isCritical(notice)) return hearsCritical(settings);
  if (notice.event === 'resolved' && !repeats.enableReconnectionAlerts) return false;
  const category = alarmCategory(notice.alert.alert_type);
  return settings.enabled && !settings.criticalOnly && settings[`${category}Alerts`];
}

function repeatAt({ event, alert, createdAt, wasTold }: Notice, listener: Listener): number {
  const { reminderInterval, criticalThreshold } = listener.settings.connectionNotifications;
  if (event === 'critical_offline') return silentSince(alert) + criticalThreshold * MINUTE_MS;
  if (wasTold) return createdAt + reminderInterval * MINUTE_MS;
  // Whoever has not heard of the alarm at all is not kept waiting.
  return listener.kind === 'webhook' ? createdAt : dueAt(alert, listener.settings, createdAt);
}

/** A repeat that is not wanted now lies dormant, in case that changes while the alarm lasts. */
function decideRepeat(notice: Notice, { listener, hasTargets, now }: Situation): Decision {
  const { event, alert, createdAt } = notice;
  const readyAt = repeatAt(notice, listener);
  const isMoot = event === 'reminder' ? alert.severity !== 'critical' : readyAt <= createdAt;
  if (isMoot || whyOvertaken(notice)) return { action: 'skip', reason: null };
  if (now < readyAt) return { action: 'hold', until: readyAt, reason: null };
  if (hasTargets && !notice.isCovered && isWanted(notice, listener)) {
    return { action: 'send', readyAt };
  }
  const { reminderInterval } = listener.settings.connectionNotifications;
  return { action: 'hold', until: now + reminderInterval * MINUTE_MS, reason: null };
}

function decideForPerson(notice: Notice, situation: Situation): Decision {
  const { event, alert, createdAt } = notice;
  const { listener, timeZone, now } = situation;
  if (event === 'resolved' && !notice.wasTold) return { action: 'skip', reason: null };
  if (!isWanted(notice, listener)) return { action: 'skip', reason: 'switched_off' };
  if (!situation.hasTargets) return { action: 'skip', reason: 'unreachable' };
  if (callsForAnswer(event) && (notice.isCovered || whyOvertaken(notice) === 'answered')) {
    return { action: 'skip', reason: 'answered' };
  }

  const isOver = event !== 'resolved' && hasEnded(alert);
  if (event === 'raised' && alert.alert_type === 'device_offline') {
    if (isOver) return { action: 'skip', reason: 'ended' };
    const readyAt = dueAt(alert, listener.settings, createdAt);
    if (now < readyAt) return { action: 'hold', until: readyAt, reason: 'offline_threshold' };
    return { action: 'send', readyAt };
  }
  if (!isCritical(notice)) {
    if (isOver) return { action: 'skip', reason: 'ended' };
    const until = quietUntil(listener.settings.quietHours, timeZone, now);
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
