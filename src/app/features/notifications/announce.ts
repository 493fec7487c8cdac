import type { I18n } from '@lingui/core';
import type { BellNotice } from '../../../domain/api/notifications';
import { languageOf } from '../../../i18n/create-i18n';
import { directionOf } from '../../../i18n/language';
import { alarmPath } from '../../base/alarm-path';
import type { Toasts } from '../../base/toasts';
import type { Chime } from './chime';
import { noticeDetail, noticeHeadline } from './notice-text';
import type { Notifications } from './notifications';
import { tryLock } from './tab-lock';

/** When twelve houses fall silent together, the bell and the banner have the rest. */
const MAX_AT_ONCE = 3;

export interface Outlets extends Notifications {
  i18n: I18n;
  toasts: Toasts;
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

async function notify(item: BellNotice, { i18n, browser, settings }: Outlets): Promise<void> {
  if (browser.permission() !== 'granted' || !(await lockFor('notification', item))) return;
  const lang = languageOf(i18n);
  await browser.show(noticeHeadline(i18n, item), {
    body: noticeDetail(i18n, item),
    tag: item.alert.id,
    lang,
    dir: directionOf(lang),
    requireInteraction: item.type === 'critical',
    silent: !(settings.current.peek().soundEnabled && (await lockFor('sound', item))),
    data: { url: alarmPath(item.alert) },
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
