import { type BrowserContext, expect, type Page, type Worker } from '@playwright/test';
import type { Json } from '../support/api';
import { startBuiltServer } from '../support/built-server';
import { newBrowserKeys } from '../support/push-service';
import { startReceiver } from '../support/receiver';
import { test as base } from './fixtures';

/** Only the browser maker's push service is replaced: by one on loopback, which the test reads. */
async function standInForPushService(context: BrowserContext) {
  const service = await startReceiver();
  const { keys, decrypt } = newBrowserKeys();
  await context.addInitScript(
    (json) => {
      if (!('PushManager' in window)) return;
      const subscription = {
        endpoint: json.endpoint,
        toJSON: () => json,
        unsubscribe: async () => localStorage.removeItem('test-subscribed'),
      };
      Object.assign(PushManager.prototype, {
        getSubscription: async () => localStorage.getItem('test-subscribed') && subscription,
        async subscribe() {
          localStorage.setItem('test-subscribed', 'yes');
          return subscription;
        },
      });
    },
    { endpoint: service.url, keys },
  );

  /** Waits for the server's next push, and gives it decrypted. */
  async function next(): Promise<Json> {
    await expect.poll(() => service.requests.length).toBeGreaterThan(0);
    return decrypt(service.requests.splice(0, 1)[0].body);
  }
  return { endpoint: service.url, next, close: service.close };
}

export const test = base.extend<{ pushService: Awaited<ReturnType<typeof standInForPushService>> }>(
  {
    sharedServer: [
      async ({}, use) => {
        const server = await startBuiltServer({ env: { FARM_ALLOW_PRIVATE_TARGETS: 'true' } });
        await use(async () => server);
        await server.close();
      },
      { scope: 'worker' },
    ],
    pushService: async ({ context }, use) => {
      await context.grantPermissions(['notifications']);
      const service = await standInForPushService(context);
      await use(service);
      await service.close();
    },
  },
);

export async function appWorker(context: BrowserContext): Promise<Worker> {
  return context.serviceWorkers()[0] ?? context.waitForEvent('serviceworker');
}

/** Hands a push to the real worker, as the browser's push service would. */
export async function deliver(page: Page, message: Json) {
  const devtools = await page.context().newCDPSession(page);
  const found = new Promise<string>((resolve) => {
    devtools.on('ServiceWorker.workerRegistrationUpdated', ({ registrations: [first] }) => {
      if (first) resolve(first.registrationId);
    });
  });
  await devtools.send('ServiceWorker.enable');
  await devtools.send('ServiceWorker.deliverPushMessage', {
    origin: new URL(page.url()).origin,
    registrationId: await found,
    data: JSON.stringify(message),
  });
  await devtools.detach();
}

/** Records what the worker has shown. Asking the browser too early would make it forget one. */
export function watchNotifications(worker: Worker) {
  return worker.evaluate(() => {
    const scope: Json = self;
    const show = scope.registration.showNotification.bind(scope.registration);
    scope.shown = 0;
    scope.registration.showNotification = async (...args: unknown[]) => {
      await show(...args);
      scope.shown += 1;
    };
  });
}

/** The system's notifications, once the worker has shown `count` in all. */
export async function notificationsAfter(worker: Worker, count: number): Promise<Json[]> {
  await expect.poll(() => worker.evaluate(() => (self as Json).shown)).toBe(count);
  return worker.evaluate(async () => {
    const all: Json[] = await (self as Json).registration.getNotifications();
    return all.map(({ title, body, silent, requireInteraction, actions }) => {
      const buttons = actions.map((action: Json) => action.title);
      return { title, body, silent, requireInteraction, buttons };
    });
  });
}

/** No protocol presses a system notification, so the worker is sent the event of a press. */
export function pressNotification(worker: Worker, action = '') {
  return worker.evaluate(async (action) => {
    const scope: Json = self;
    const [notification] = await scope.registration.getNotifications();
    const event = new scope.NotificationEvent('notificationclick', { notification, action });
    await new Promise((waitUntil) => scope.dispatchEvent(Object.assign(event, { waitUntil })));
  }, action);
}

/** Counts the tones that a page really starts. */
export function countSounds(context: BrowserContext) {
  return context.addInitScript(() => {
    const { start } = OscillatorNode.prototype;
    const page: Json = window;
    page.sounds = 0;
    OscillatorNode.prototype.start = function (when) {
      page.sounds += 1;
      start.call(this, when);
    };
  });
}
