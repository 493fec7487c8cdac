import type { I18n } from '@lingui/core';
import { effect, untracked } from '@preact/signals-react';
import { useEffect } from 'react';
import type { Alert } from '../../../domain/api/alerts';
import type { Bell, BellNotice } from '../../../domain/api/notifications';
import { languageOf } from '../../../i18n/create-i18n';
import { directionOf } from '../../../i18n/language';
import { useFarmStore } from '../../../ui/farm-context';
import { useApp } from '../../base/app-context';
import { alarmPath } from '../../base/paths';
import type { Toasts } from '../../base/toasts';
import type { Chime } from './chime';
import type { Inbox } from './inbox';
import { noticeDetail, noticeHeadline } from './notice-text';
import { type Notifications, useNotifications } from './notifications';
import { tryLock } from './tab-lock';

/** When twelve houses fall silent together, the bell and the banner have the rest. */
const MAX_AT_ONCE = 3;

interface Outlets extends Notifications {
  i18n: I18n;
  toasts: Toasts;
  pathOf: (alarm: Alert) => string;
}

const lockFor = (
  what: 'sound' | 'notification',
  { alert, event, at }: BellNotice,
): Promise<boolean> => tryLock(what, { alarmId: alert.id, event, at: Date.parse(at) });

async function sound(items: BellNotice[], chime: Chime): Promise<void> {
  // A tab that may not sound leaves the lock to one that may.
  if (items.length === 0 || !(await chime.wake())) return;
  const wins = await Promise.all(items.map((item) => lockFor('sound', item)));
  const gravest = items[wins.indexOf(true)];
  if (gravest) chime.play(gravest.type === 'critical' ? 'alarm' : 'notice');
}

async function notify(
  item: BellNotice,
  { i18n, browser, settings, pathOf }: Outlets,
): Promise<void> {
  if (browser.permission() !== 'granted' || !(await lockFor('notification', item))) return;
  const lang = languageOf(i18n);
  await browser.show(noticeHeadline(i18n, item), {
    body: noticeDetail(i18n, item),
    tag: item.alert.id,
    lang,
    dir: directionOf(lang),
    requireInteraction: item.type === 'critical',
    silent: !(settings.current.peek().soundEnabled && (await lockFor('sound', item))),
    data: { url: pathOf(item.alert) },
  });
}

/** A toast in every tab; a sound and a system notification from only one. */
export async function announce(news: readonly BellNotice[], outlets: Outlets): Promise<void> {
  const { i18n, toasts, chime, settings, push } = outlets;
  const { toastEnabled, soundEnabled, enableBrowserNotifications } = settings.current.peek();
  const rank = (item: BellNotice): number => Number(item.type !== 'critical');
  const gravestFirst = [...news].sort((a, b) => rank(a) - rank(b));
  const aloud = gravestFirst.filter(({ manner }) => manner === 'aloud');

  for (const item of toastEnabled ? gravestFirst.slice(0, MAX_AT_ONCE) : []) {
    const message = `${noticeHeadline(i18n, item)}. ${noticeDetail(i18n, item)}`.trim();
    toasts.add(message, item.type, undefined, item.alert.id);
  }
  if (soundEnabled) await sound(aloud, chime);
  // Where push is on, the worker shows them.
  if (!enableBrowserNotifications || push.isOn.peek()) return;
  await Promise.allSettled(aloud.slice(0, MAX_AT_ONCE).map((item) => notify(item, outlets)));
}

/** Gives, for each answer, what is to be announced: one notice an alarm, and nothing twice. */
export function createNews(
  openedAt: number,
): (bell: Pick<Bell, 'rows' | 'reminders'>) => BellNotice[] {
  let met: Set<string> | undefined;

  return ({ rows, reminders }) => {
    const isNew = ({ id, at }: BellNotice): boolean =>
      met ? !met.has(id) : Date.parse(at) > openedAt;
    const news = [...rows.filter((row) => !row.is_read), ...reminders].filter(
      (notice) => notice.manner !== 'none' && isNew(notice),
    );
    met = new Set([...rows, ...reminders].map(({ id }) => id));
    return news.filter(
      (notice) => news.find(({ alert }) => alert.id === notice.alert.id) === notice,
    );
  };
}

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
          void announce(newsIn(bell), {
            ...notifications,
            i18n: preferences.i18n.value,
            toasts,
            pathOf: alarmPath,
          });
        for (const alarm of summary.alarms) if (alarm.acknowledged_at) toasts.withdraw(alarm.id);
      });
    });
  }, [store, inbox, notifications, preferences, toasts]);
}
