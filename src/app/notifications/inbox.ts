import { computed, type ReadonlySignal } from '@preact/signals-react';
import type { Alerts } from '../../domain/api/alerts';
import type { FarmStore } from '../../store/farm-store';
import type { Resource } from '../../store/resource';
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

export function createInbox(store: FarmStore, settings: SettingsStore, marks: Marks): Inbox {
  const alerts = store.resource<Alerts>('/sensor-alerts', { limit: KEPT_NOTICES });
  const delivery = computed(() => toDelivery(settings.current.value));
  const knownUntil = computed(() =>
    store.link.value === 'live' ? store.now.value : (store.summary.value.updatedAt ?? 0),
  );

  const rows = computed(() => {
    const listed = alerts.value.data?.alerts ?? [];
    const open = store.summary.value.data?.alarms ?? [];
    const byId = new Map([...listed, ...open].map((alert) => [alert.id, alert]));
    const readOnServer = new Set(listed.filter((alert) => alert.is_read).map(({ id }) => id));
    const { read, removed } = marks.current.value;
    return noticesOf([...byId.values()], delivery.value, knownUntil.value).map((notice) => ({
      ...notice,
      isRead: readOnServer.has(notice.id) || read.includes(notice.id),
      isRemoved: removed.includes(notice.id),
    }));
  });

  function markRead(chosen: readonly Row[]): void {
    const unread = chosen.filter((row) => !row.isRead);
    marks.add('read', unread);
    const calls = unread
      .filter(({ event }) => event === 'raised')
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
