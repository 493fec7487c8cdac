/** The other farms' bells are not fetched, so their critical alarms are announced from the overview. */
import { useEffect, useState } from 'react';
import type { Alert } from '../../../domain/api/alerts';
import type { BellNotice, DeliverySettings } from '../../../domain/api/notifications';
import { dueAt, hearsCritical } from '../../../domain/notifications/first-notice';
import { toIso } from '../../../domain/time/durations';
import { useApp } from '../../base/app-context';
import { pathToAlarm, useOtherFarms } from '../../base/other-farms';
import { useNotifications } from './notifications';
import { announce, createNews } from './use-announcements';

type NewsElsewhere = (
  urgent: readonly Alert[],
  settings: DeliverySettings,
  now: number,
) => BellNotice[];

export function createNewsElsewhere(openedAt: number): NewsElsewhere {
  const newsIn = createNews(openedAt);
  return (urgent, settings, now) => {
    const manner = hearsCritical(settings) ? 'aloud' : 'none';
    const reminders = urgent.flatMap((alert): BellNotice | [] => {
      const event = alert.sounded_again ?? 'raised';
      const at = dueAt(alert, settings);
      if (at > now) return [];
      return { id: `${alert.id}:${event}`, event, type: 'critical', at: toIso(at), alert, manner };
    });
    return newsIn({ rows: [], reminders }).map((notice) =>
      notice.event === 'raised' ? notice : { ...notice, at: toIso(now) },
    );
  };
}

interface AnnounceProps {
  settings: DeliverySettings;
  /** By the server's clock. Alarms from before it are no news. */
  openedAt: string;
}

/** @useSignals since it has no JSX */
export function AnnounceElsewhere({ settings, openedAt }: AnnounceProps): null {
  const notifications = useNotifications();
  const { session, preferences, toasts } = useApp();
  const { farms, urgent } = useOtherFarms();
  const now = session.current.value?.overview.summary.value.data?.now;
  const [newsIn] = useState(() => createNewsElsewhere(Date.parse(openedAt)));

  useEffect(() => {
    if (!now) return;
    void announce(newsIn(urgent, settings, Date.parse(now)), {
      ...notifications,
      i18n: preferences.i18n.peek(),
      toasts,
      pathOf: (alarm) => pathToAlarm(alarm, farms),
    });
    for (const alarm of farms.flatMap(({ alarms }) => alarms))
      if (alarm.acknowledged_at) toasts.withdraw(alarm.id);
  });
  return null;
}
