/** What the settings make of a notice. */
import { isWanted } from '../../domain/notify/decide';
import { quietUntil } from '../../domain/notify/quiet-hours';
import { MINUTE_MS } from '../../domain/time';
import type { BellNotice } from './notices';
import { type Settings, toDelivery } from './settings/settings';

const AUTO_READ_MS = 5 * MINUTE_MS;

export const HISTORY_FILTERS = ['all', 'unread', 'critical', 'warning', 'info'] as const;

export type HistoryFilter = (typeof HISTORY_FILTERS)[number];

export interface Row extends BellNotice {
  isRead: boolean;
  isRemoved: boolean;
}

export interface Manner {
  toast: boolean;
  sound: boolean;
  /** A notification of the system's, from the page. Where push is on, the worker shows it. */
  system: boolean;
}

export interface Surroundings {
  timeZone: string;
  isPushOn: boolean;
}

/** How a new notice interrupts. The switches that govern a push govern this too. */
export function mannerOf(notice: BellNotice, settings: Settings, around: Surroundings): Manner {
  const { local, push } = settings;
  const { alert, type, at } = notice;
  const isRepeat = notice.event === 'still_offline' || notice.event === 'critical_offline';
  const event = notice.event === 'still_offline' ? 'reminder' : notice.event;
  const isHeard =
    isWanted({ event, alert }, { kind: 'person', settings: toDelivery(settings) }) &&
    !(isRepeat && alert.acknowledged_at);
  const isQuiet = type !== 'critical' && quietUntil(push.quietHours, around.timeZone, at) !== null;
  const mayWake = isHeard && !isQuiet;
  return {
    toast: isHeard && local.toastEnabled,
    sound: mayWake && local.soundEnabled,
    system: mayWake && local.connectionNotifications.enableBrowserNotifications && !around.isPushOn,
  };
}

/** What the bell counts. The history keeps the rest. */
export function currentRows(rows: readonly Row[], { local }: Settings): Row[] {
  if (!local.enabled) return [];
  return rows.filter((row) => !row.isRemoved && (row.type === 'critical' || !local.criticalOnly));
}

export function listedRows(rows: readonly Row[], settings: Settings): Row[] {
  return currentRows(rows, settings).slice(0, settings.local.maxNotifications);
}

export function rowsToAutoRead(rows: readonly Row[], { local }: Settings, now: number): Row[] {
  if (!local.autoAcknowledge) return [];
  return rows.filter(
    (row) => !row.isRead && row.type !== 'critical' && now - row.at >= AUTO_READ_MS,
  );
}

export function filterHistory(rows: readonly Row[], filter: HistoryFilter): Row[] {
  if (filter === 'all') return [...rows];
  if (filter === 'unread') return rows.filter((row) => !row.isRead);
  return rows.filter(({ type }) => (type === 'success' ? 'info' : type) === filter);
}
