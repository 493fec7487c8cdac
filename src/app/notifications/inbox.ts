import { computed, type ReadonlySignal } from '@preact/signals-react';
import type { Alert, Alerts } from '../../domain/api/alerts';
import type { Resource } from '../../store/resource';
import type { SignedIn } from '../session/create-session';
import { withEnded } from './ended-alarms';
import type { Marks } from './marks';
import { currentRows, type Row } from './notice-rules';
import { KEPT_NOTICES, noticesOf } from './notices';
import { toDelivery } from './settings/settings';
import type { SettingsStore } from './settings/settings-store';

export interface Inbox {
  /** The server's list, which adds the ended alarms to the summary's open ones. */
  alerts: ReadonlySignal<Resource<Alerts>>;
  /** The server's time, which stands still while it does not answer. */
  knownUntil: ReadonlySignal<number>;
  rows: ReadonlySignal<Row[]>;
  unreadCount: ReadonlySignal<number>;
  markRead(rows: readonly Row[]): void;
  /** Takes them off the first tab, and marks them read. */
  remove(rows: readonly Row[]): void;
}

export function createInbox(
  { store, isBasic }: Pick<SignedIn, 'store' | 'isBasic'>,
  settings: SettingsStore,
  marks: Marks,
): Inbox {
  const alerts = store.resource<Alerts>('/sensor-alerts', { limit: KEPT_NOTICES });
  const delivery = computed(() => toDelivery(settings.current.value));
  const knownUntil = computed(() =>
    store.link.value === 'live' ? store.now.value : (store.summary.value.updatedAt ?? 0),
  );

  let seenHere: Alert[] = [];
  const known = computed(() => {
    const summary = store.summary.value.data;
    if (!summary) return [];
    if (isBasic.value) {
      seenHere = withEnded(seenHere, summary);
      return seenHere;
    }
    const listed = alerts.value.data?.alerts ?? [];
    const read = new Set(listed.filter((alert) => alert.is_read).map(({ id }) => id));
    const open = summary.alarms.map((alarm) => ({ ...alarm, is_read: read.has(alarm.id) }));
    return [...new Map([...listed, ...open].map((alert) => [alert.id, alert])).values()];
  });

  const rows = computed(() => {
    const { read, removed } = marks.current.value;
    return noticesOf(known.value, delivery.value, knownUntil.value).map((notice) => ({
      ...notice,
      isRead: (notice.event === 'raised' && notice.alert.is_read) || read.includes(notice.id),
      isRemoved: removed.includes(notice.id),
    }));
  });

  function markRead(chosen: readonly Row[]): void {
    const unread = chosen.filter((row) => !row.isRead);
    marks.add('read', unread);
    const calls = unread
      .filter(({ event }) => event === 'raised' && !isBasic.peek())
      .map(({ alert }) =>
        store.client.request(`/sensor-alerts/${alert.id}/read`, { method: 'PUT' }),
      );
    // If the server misses it, the alert is still read in this browser.
    if (calls.length > 0) void Promise.allSettled(calls).then(store.refresh);
  }

  return {
    alerts,
    knownUntil,
    rows,
    unreadCount: computed(
      () => currentRows(rows.value, settings.current.value).filter((row) => !row.isRead).length,
    ),
    markRead,
    remove(chosen) {
      markRead(chosen);
      marks.add('removed', chosen);
    },
  };
}
