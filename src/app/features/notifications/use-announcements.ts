import { effect, untracked } from '@preact/signals-react';
import { useEffect } from 'react';
import { useFarmStore } from '../../../ui/farm-context';
import { useApp } from '../../base/app-context';
import { useNotifications } from './notifications';
import { announce } from './announce';
import type { Inbox } from './inbox';
import { createNews } from './news';

/** Tells of each notice as it comes, and takes back the toast of an alarm that has been answered. */
export function useAnnouncements(inbox: Inbox): void {
  const notifications = useNotifications();
  const { preferences, toasts } = useApp();
  const store = useFarmStore();

  useEffect(() => {
    let newsIn: ReturnType<typeof createNews> | undefined;
    return effect(() => {
      const summary = store.summary.value.data;
      const bell = inbox.bell.value.data;
      if (!summary) return;
      untracked(() => {
        newsIn ??= createNews(Date.parse(summary.now));
        if (bell)
          void announce(newsIn(bell), { ...notifications, i18n: preferences.i18n.value, toasts });
        for (const alarm of summary.alarms) if (alarm.acknowledged_at) toasts.withdraw(alarm.id);
      });
    });
  }, [store, inbox, notifications, preferences, toasts]);
}
