/** What a page is told of a bell that has been caught up. */

import type { Alert } from '../api/alerts';
import type { Bell, BellNotice } from '../api/notifications';
import type { Manner } from '../codes/notifications';
import { shownAlarms } from '../condition/urgency';
import { MINUTE_MS, SECOND_MS, toIso } from '../time/durations';
import {
  AUTO_READ_MS,
  type BellFacts,
  type BellLog,
  entryFor,
  isAutoRead,
  type LogEntry,
  MAX_ROWS,
  nextRepeatAt,
  typeOf,
} from './bell-log';
import { isWanted } from './decide';
import { dueAt } from './first-notice';
import { quietUntil } from './quiet-hours';

/** What fell due longer ago, while the computer slept, is left to the bell and the banner. */
const FRESH_MS = 5 * MINUTE_MS;
/** However many houses are silent, time alone does not make a page ask more often. */
const MIN_WAIT_MS = 2 * SECOND_MS;

interface BellSituation extends Pick<BellFacts, 'alerts' | 'now'> {
  settings: Bell['settings'];
  timeZone: string;
}

/** The switches that govern a push govern this too. */
function mannerOf(
  entry: LogEntry,
  alert: Alert,
  { settings, timeZone, now }: BellSituation,
): Manner {
  // An alarm starts at its reading's time, which can be hours before anyone could know of it.
  const isFresh = now - entry.at <= FRESH_MS || (entry.event === 'raised' && !alert.resolved_at);
  const isAnswered = entry.event !== 'resolved' && alert.acknowledged_at !== null;
  const event = entry.event === 'still_offline' ? 'reminder' : entry.event;
  if (!isFresh || isAnswered || !isWanted({ event, alert }, { kind: 'person', settings })) {
    return 'none';
  }
  const isCritical = typeOf(entry.event, alert) === 'critical';
  return isCritical || quietUntil(settings.quietHours, timeZone, now) === null ? 'aloud' : 'quiet';
}

function toNotice(entry: LogEntry, alert: Alert, situation: BellSituation): BellNotice {
  const { id, event, at } = entry;
  const manner = mannerOf(entry, alert, situation);
  return { id, event, type: typeOf(event, alert), at: toIso(at), alert, manner };
}

export function describeBell(log: BellLog, situation: BellSituation): Bell {
  const { alerts, settings, now } = situation;
  const reminderMs = settings.connectionNotifications.reminderInterval * MINUTE_MS;
  const reminders: BellNotice[] = [];
  let nextAt = Number.POSITIVE_INFINITY;
  const expectChange = (at: number): void => {
    nextAt = Math.min(nextAt, Math.max(at, now + MIN_WAIT_MS));
  };

  for (const alert of shownAlarms(Object.keys(log.open).flatMap((id) => alerts.get(id) ?? []))) {
    const toldAt = log.open[alert.id]?.toldAt ?? null;
    if (toldAt === null) {
      expectChange(dueAt(alert, settings));
      continue;
    }
    if (alert.alert_type === 'device_offline') expectChange(nextRepeatAt(alert, now));
    if (alert.severity !== 'critical' || alert.acknowledged_at) continue;
    const soundedAt = Date.parse(alert.sounded_at);
    const start = soundedAt > now ? toldAt : Math.max(toldAt, soundedAt);
    const lastAt = now - ((now - start) % reminderMs);
    if (lastAt > start)
      reminders.push(toNotice(entryFor(alert, 'reminder', lastAt), alert, situation));
    expectChange(lastAt + reminderMs);
  }

  const rows = log.entries.flatMap((entry) => {
    const alert = alerts.get(entry.alarmId);
    if (!alert) return [];
    if (isAutoRead(entry, alert, settings)) expectChange(entry.at + AUTO_READ_MS);
    const notice = toNotice(entry, alert, situation);
    const isShown = settings.enabled && (notice.type === 'critical' || !settings.criticalOnly);
    return { ...notice, is_read: entry.isRead ?? false, is_current: isShown && !entry.isRemoved };
  });

  return {
    rows,
    reminders: reminders.filter(({ manner }) => manner !== 'none').slice(0, MAX_ROWS),
    next_at: Number.isFinite(nextAt) ? toIso(nextAt) : null,
    settings,
  };
}
