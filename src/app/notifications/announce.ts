import type { I18n } from '@lingui/core';
import { languageOf } from '../../i18n/create-i18n';
import { directionOf } from '../../i18n/language';
import { alarmPath } from '../alarms/alarm-path';
import type { Toasts } from '../toasts/toasts';
import type { Chime } from './chime';
import { claim } from './claims';
import type { Manner } from './notice-rules';
import { noticeDetail, noticeHeadline } from './notice-text';
import type { BellNotice } from './notices';
import type { PushBrowser } from './push/push-browser';

/** When twelve houses fall silent together, the bell and the banner have the rest. */
const MOST_AT_ONCE = 3;

export interface Outlets {
  i18n: I18n;
  toasts: Toasts;
  chime: Chime;
  browser: PushBrowser;
}

type Item = BellNotice & Manner;

const claimFor = (what: 'sound' | 'notification', { alert, event, at }: Item): Promise<boolean> =>
  claim(what, { alarmId: alert.id, event, at });

async function sound(items: Item[], chime: Chime): Promise<void> {
  // A tab that may not sound leaves the claim to one that may.
  if (items.length === 0 || !(await chime.wake())) return;
  const wins = await Promise.all(items.map((item) => claimFor('sound', item)));
  const gravest = items[wins.indexOf(true)];
  if (gravest) chime.play(gravest.type === 'critical' ? 'alarm' : 'notice');
}

async function notify(item: Item, { i18n, browser }: Outlets): Promise<void> {
  if (browser.permission() !== 'granted' || !(await claimFor('notification', item))) return;
  const lang = languageOf(i18n);
  await browser.show(noticeHeadline(i18n, item), {
    body: noticeDetail(i18n, item),
    tag: item.alert.id,
    lang,
    dir: directionOf(lang),
    requireInteraction: item.type === 'critical',
    silent: !(item.sound && (await claimFor('sound', item))),
    data: { url: alarmPath(item.alert) },
  });
}

/** A toast in every tab; a sound and a system notification from only one. */
export async function announce(news: readonly Item[], outlets: Outlets): Promise<void> {
  const { i18n, toasts, chime } = outlets;
  const rank = (item: Item): number => Number(item.type !== 'critical');
  const those = (way: keyof Manner): Item[] =>
    news.filter((item) => item[way]).sort((a, b) => rank(a) - rank(b));

  for (const item of those('toast').slice(0, MOST_AT_ONCE)) {
    const message = `${noticeHeadline(i18n, item)}. ${noticeDetail(i18n, item)}`.trim();
    toasts.add(message, item.type, undefined, item.alert.id);
  }
  await sound(those('sound'), chime);
  const shown = those('system').slice(0, MOST_AT_ONCE);
  await Promise.allSettled(shown.map((item) => notify(item, outlets)));
}
