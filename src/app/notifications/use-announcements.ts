import { effect, untracked } from '@preact/signals-react';
import { useEffect } from 'react';
import { useFarmStore } from '../../ui/farm-context';
import { unansweredAlarms } from '../../widgets/alert-list/unanswered';
import { useApp } from '../app-context';
import { announce } from './announce';
import type { Inbox } from './inbox';
import { createNews } from './news';
import { mannerOf, rowsToAutoRead } from './notice-rules';
import { remindersOf } from './notices';
import { toDelivery } from './settings/settings';

/**
 * Tells of each notice as it falls due, takes back the toast of an alarm that someone has answered,
 * and marks old notices read for a user who wants that.
 */
export function useAnnouncements(inbox: Inbox): void {
  const { notifications, preferences, toasts } = useApp();
  const store = useFarmStore();

  useEffect(() => {
    const { settings, push, chime, browser } = notifications;
    const newsIn = createNews();
    return effect(() => {
      const summary = store.summary.value.data;
      if (!summary || store.link.value !== 'live') return;
      const now = inbox.knownUntil.value;
      const rows = inbox.rows.value;
      const chosen = settings.current.value;
      untracked(() => {
        const reminders = remindersOf(unansweredAlarms(summary), toDelivery(chosen), now);
        const around = { timeZone: summary.farm.timezone, isPushOn: push.isOn.value };
        const news = newsIn([...reminders, ...rows], now).map((notice) => ({
          ...notice,
          ...mannerOf(notice, chosen, around),
        }));
        void announce(news, { i18n: preferences.i18n.value, toasts, chime, browser });
        for (const alarm of summary.alarms) if (alarm.acknowledged_at) toasts.withdraw(alarm.id);
        inbox.markRead(rowsToAutoRead(rows, chosen, now));
      });
    });
  }, [store, inbox, notifications, preferences, toasts]);
}
