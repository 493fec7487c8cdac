/**
 * One user's bell in one farm. A row is written once, by the settings of its time, and only the
 * cap takes it away. Whoever changes the settings must catch the log up first.
 */

import type { Alert } from '../api/alerts';
import type { BellNotice, BellReadState, DeliverySettings } from '../api/notifications';
import { alarmCategory, type SoundedAgainReason } from '../codes/alarm-kinds';
import type { BellEvent } from '../codes/notifications';
import { shownAlarms } from '../condition/urgency';
import { HOUR_MS, MINUTE_MS } from '../time/durations';
import { dueAt, silentSince } from './first-notice';

export const MAX_ROWS = 50;
/** Leaves room for news on a farm with many houses that stay silent. */
const MAX_HELD_ROWS = 40;
const STILL_OFFLINE_EVERY_MS = 10 * MINUTE_MS;
export const AUTO_READ_MS: number = 5 * MINUTE_MS;

export interface LogEntry {
  id: string;
  alarmId: string;
  event: BellEvent;
  at: number;
  isRead?: boolean;
  isRemoved?: boolean;
}

interface Progress {
  /** Null while the user's offline threshold puts it off. */
  toldAt: number | null;
  /** How many of its soundings have been dealt with. */
  soundings: number;
}

export interface BellLog {
  /** Open alarms first, by urgency, and then newest first. */
  entries: LogEntry[];
  /** The alarms that were open at `caughtUpAt`. */
  open: Record<string, Progress>;
  caughtUpAt: number;
}

export const EMPTY_LOG: BellLog = { entries: [], open: {}, caughtUpAt: 0 };

export interface Sounding {
  event: SoundedAgainReason;
  at: number;
}

export interface BellFacts {
  /** Holds each alarm that the log names, and each new one, oldest first. */
  alerts: ReadonlyMap<string, Alert>;
  /** The alarms that the log has not met. */
  newIds: readonly string[];
  /** Each time that an alarm has sounded again, oldest first. */
  soundings?: ReadonlyMap<string, readonly Sounding[]>;
  settings: DeliverySettings;
  now: number;
}

export function entryFor({ id: alarmId }: Alert, event: BellEvent, at: number): LogEntry {
  return { id: event === 'raised' ? alarmId : `${alarmId}:${event}:${at}`, alarmId, event, at };
}

export function typeOf(event: BellEvent, alert: Alert): BellNotice['type'] {
  return event === 'resolved' ? 'success' : alert.severity;
}

export function isAutoRead(
  { event, isRead }: LogEntry,
  alert: Alert,
  settings: DeliverySettings,
): boolean {
  return settings.autoAcknowledge && !isRead && typeOf(event, alert) !== 'critical';
}

/** An outage is told again each ten minutes for an hour, and each hour after that. */
export function nextRepeatAt(outage: Alert, after: number): number {
  const since = silentSince(outage);
  const silenceMs = Math.max(0, after - since);
  const everyMs = silenceMs < HOUR_MS ? STILL_OFFLINE_EVERY_MS : HOUR_MS;
  return since + (Math.floor(silenceMs / everyMs) + 1) * everyMs;
}

function outageEntries(outage: Alert, settings: DeliverySettings, from: number, end: number) {
  const wants = settings.connectionNotifications;
  const entries: LogEntry[] = [];
  const start = Math.max(from, end - MAX_ROWS * HOUR_MS);
  for (let at = nextRepeatAt(outage, start); at <= end; at = nextRepeatAt(outage, at)) {
    const isLong = at - silentSince(outage) > HOUR_MS;
    if (isLong ? wants.enableCriticalAlerts : wants.enablePeriodicReminders) {
      entries.push(entryFor(outage, isLong ? 'critical_offline' : 'still_offline', at));
    }
  }
  if (outage.resolved_reason === 'reconnected' && wants.enableReconnectionAlerts) {
    // It may be dated before a row that was written while its readings were on their way.
    entries.push(entryFor(outage, 'resolved', Math.max(from, end)));
  }
  return entries;
}

/** What one alarm adds to the log, oldest first. */
function follow(alert: Alert, log: BellLog, facts: BellFacts) {
  const { settings, now } = facts;
  const before = log.open[alert.id];
  const from = before ? Math.min(log.caughtUpAt, now) : 0;
  const end = alert.resolved_at ? Date.parse(alert.resolved_at) : now;
  const soundings = facts.soundings?.get(alert.id) ?? [];
  const added: LogEntry[] = [];

  let toldAt = before?.toldAt ?? null;
  if (toldAt === null) {
    // A threshold that was lowered tells from then on, and not in the past.
    const start = Math.max(dueAt(alert, settings), from);
    const isPutOff = start > Date.parse(alert.timestamp) && start > end;
    if (isPutOff) return { added, progress: { toldAt, soundings: soundings.length } };
    toldAt = start;
    added.push(entryFor(alert, 'raised', start));
  }
  for (const { event, at } of soundings.slice(before?.soundings)) {
    if (alert.alert_type !== 'device_offline' || at >= toldAt)
      added.push(entryFor(alert, event, at));
  }
  toldAt = Math.min(toldAt, now);
  if (alert.alert_type === 'device_offline') {
    added.push(...outageEntries(alert, settings, Math.max(toldAt, from), end));
  }
  return { added, progress: { toldAt, soundings: soundings.length } };
}

/** The newest entry of each open alarm is held at the top, where no flood pushes it out. */
function capped(newestFirst: readonly LogEntry[], open: readonly Alert[]): LogEntry[] {
  const newest = new Map([...newestFirst].reverse().map((entry) => [entry.alarmId, entry]));
  const isNeverDropped = ({ severity, alert_type }: Alert): boolean =>
    severity === 'critical' && alarmCategory(alert_type) !== 'connection';
  const held = shownAlarms(open.filter(({ id }) => newest.has(id)))
    .filter((alert, place) => place < MAX_HELD_ROWS || isNeverDropped(alert))
    .flatMap(({ id }) => newest.get(id) ?? []);
  return [...new Set([...held, ...newestFirst])].slice(0, MAX_ROWS);
}

/** Adds all that has happened since the log was last caught up. */
export function catchUp(log: BellLog, facts: BellFacts): BellLog {
  const { alerts, settings, now } = facts;
  const followed = new Set([...Object.keys(log.open), ...facts.newIds]);
  const open: BellLog['open'] = {};
  const added: LogEntry[] = [];
  for (const alert of alerts.values()) {
    if (!followed.has(alert.id)) continue;
    const step = follow(alert, log, facts);
    added.push(...step.added);
    if (!alert.resolved_at) open[alert.id] = step.progress;
  }

  const known = new Set(log.entries.map(({ id }) => id));
  const entries = [...added.filter(({ id }) => !known.has(id)).reverse(), ...log.entries]
    .flatMap((entry) => {
      const alert = alerts.get(entry.alarmId);
      if (!alert) return [];
      // After the clock is put back, rows from the future would stay the newest for ever.
      const at = Math.min(entry.at, now);
      const isRead =
        entry.isRead ||
        (entry.event === 'raised' && alert.is_read) ||
        (isAutoRead(entry, alert, settings) && now - at >= AUTO_READ_MS);
      return { ...entry, at, isRead };
    })
    .sort((a, b) => b.at - a.at);
  const openAlerts = [...alerts.values()].filter(({ id }) => id in open);
  return { entries: capped(entries, openAlerts), open, caughtUpAt: now };
}

/** An id that the log does not hold is passed over: the cap may just have taken its row. */
export function withReadState(log: BellLog, { read = [], removed = [] }: BellReadState): BellLog {
  const entries = log.entries.map((entry) => {
    if (removed.includes(entry.id)) return { ...entry, isRead: true, isRemoved: true };
    return read.includes(entry.id) ? { ...entry, isRead: true } : entry;
  });
  return { ...log, entries };
}
