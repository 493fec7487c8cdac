/*
 * `/sw.js`: shows each push, and acts on a press of it. It has no fetch handler, so no request of
 * the app, the API, the widgets or the kiosk passes through it, and nothing old can pass for live.
 */
import type { PushMessage } from '../../../domain/api/notifications';
import { ANSWER_PATH, NOTICE_EVENTS, type NoticeEvent } from '../../../domain/codes/notifications';
import { SECOND_MS } from '../../../domain/time/durations';
import { tryLock } from './tab-lock';

interface ExtendableEvent {
  waitUntil(work: Promise<unknown>): void;
}

interface WorkerEvents {
  install: ExtendableEvent;
  activate: ExtendableEvent;
  push: ExtendableEvent & { data: { text(): string } | null };
  notificationclick: ExtendableEvent & { action: string; notification: Notification };
}

interface Tab {
  url: string;
  frameType: string;
  focus(): Promise<unknown>;
  navigate(url: string): Promise<unknown>;
}

declare const self: {
  addEventListener<T extends keyof WorkerEvents>(type: T, on: (e: WorkerEvents[T]) => void): void;
  skipWaiting(): Promise<void>;
  registration: ServiceWorkerRegistration;
  clients: {
    claim(): Promise<void>;
    matchAll(options: { type: 'window' }): Promise<Tab[]>;
    openWindow(url: string): Promise<unknown>;
  };
};

const NOT_THE_APP = /^\/(kiosk|widgets|api)(\/|$)/;
const ANSWER_LIMIT_MS = 5 * SECOND_MS;

/** Another server may send fewer fields, or plain text. */
function readMessage(text: string): Partial<PushMessage> {
  try {
    return Object(JSON.parse(text));
  } catch {
    return { body: text };
  }
}

function isAboutAlarm(event: string): event is NoticeEvent {
  return NOTICE_EVENTS.some((each) => each === event);
}

/** False when an open tab has already sounded for this, or the push has come before. */
async function maySound({ silent, tag, event, timestamp }: Partial<PushMessage>): Promise<boolean> {
  if (silent) return false;
  if (!tag || !event || !timestamp || !isAboutAlarm(event)) return true;
  return tryLock('sound', { alarmId: tag, event, at: Date.parse(timestamp) });
}

async function show(message: Partial<PushMessage>): Promise<void> {
  const { title, body, tag, lang, dir, requireInteraction, acknowledge, device_id } = message;
  const page = message.url ?? (device_id ? `/devices/${encodeURIComponent(device_id)}` : '/');
  // An iPhone shows no buttons, so a press there opens a page with one, which needs no sign-in.
  const hasButtons = 'maxActions' in Notification && Boolean(Notification.maxActions);
  const url = acknowledge && !hasButtons ? ANSWER_PATH + acknowledge.token : page;
  const options = {
    body,
    tag,
    lang,
    dir,
    requireInteraction,
    icon: '/icons/icon-192.png',
    badge: '/icons/badge-96.png',
    // Or a reminder would replace its alarm's notification unnoticed.
    renotify: Boolean(tag),
    timestamp: message.timestamp ? Date.parse(message.timestamp) : undefined,
    actions: acknowledge ? [{ action: 'acknowledge', title: acknowledge.label }] : [],
    data: { url, token: acknowledge?.token },
    ...((await maySound(message)) ? { vibrate: message.vibrate } : { silent: true }),
  };
  await self.registration.showNotification(title ?? 'Farm Climate', options);
}

async function acknowledge(token: string): Promise<boolean> {
  const answer = await fetch('/api/notifications/acknowledge', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ token }),
    signal: AbortSignal.timeout(ANSWER_LIMIT_MS),
  }).catch(() => null);
  return answer?.ok ?? false;
}

/** In a tab of the app's if there is one, and never over a wall display. */
async function open(path: string): Promise<unknown> {
  const tabs = await self.clients.matchAll({ type: 'window' });
  const tab = tabs.find(
    ({ url, frameType }) => frameType !== 'nested' && !NOT_THE_APP.test(new URL(url).pathname),
  );
  if (!tab) return self.clients.openWindow(path);
  await tab.focus().catch(() => null);
  return tab.navigate(path).catch(() => self.clients.openWindow(path));
}

async function press({ action, notification }: WorkerEvents['notificationclick']): Promise<void> {
  const { url = '/', token } = Object(notification.data);
  notification.close();
  // An answer that did not arrive must not look as if it had: the page shows the alarm still open.
  if (action !== 'acknowledge' || !(await acknowledge(token))) await open(url);
}

self.addEventListener('install', (event) => event.waitUntil(self.skipWaiting()));
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));
self.addEventListener('notificationclick', (event) => event.waitUntil(press(event)));
self.addEventListener('push', (event) => {
  event.waitUntil(show(readMessage(event.data?.text() ?? '')));
});
