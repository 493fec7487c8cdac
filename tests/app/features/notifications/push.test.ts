// @vitest-environment happy-dom
import { afterEach, expect, it, vi } from 'vitest';
import { createBrowserSettings } from '../../../../src/app/features/notifications/browser-settings';
import { createPush } from '../../../../src/app/features/notifications/push';
import type {
  PushBrowser,
  Subscription,
} from '../../../../src/app/features/notifications/push-browser';
import { pushErrorText } from '../../../../src/app/features/notifications/push-switch';
import { loadAppMessages } from '../../../../src/i18n/app-messages';
import { createI18n } from '../../../../src/i18n/create-i18n';
import type { ApiClient } from '../../../../src/store/http/api-client';
import { ApiError } from '../../../../src/store/http/api-error';
import type { Json } from '../../../support/api';
import { memoryStorage } from './samples';

const i18n = createI18n('en', await loadAppMessages('en'));

afterEach(() => vi.useRealTimers());

/** A browser and a server whose keys, answers and subscriptions the test can spoil. */
function setUp() {
  const world = {
    key: 'first-key',
    permission: 'granted' as NotificationPermission,
    failing: '',
    held: null as Subscription | null,
    saved: new Set<string>(),
  };
  const browser = {
    support: 'supported',
    permission: () => world.permission,
    askPermission: async () => world.permission,
    subscription: async () => world.held,
    async subscribe(key) {
      if (world.failing === 'service') await new Promise(() => {});
      const unsubscribe = async () => {
        world.held = null;
        return true;
      };
      world.held = { endpoint: key, toJSON: () => ({ endpoint: key }), unsubscribe };
      return world.held;
    },
  } as PushBrowser;
  const client = {
    async request(path: string, { body }: Json = {}) {
      const call = path.replace('/notifications/', '');
      if (call === world.failing) throw new ApiError(500, 'server_error', '');
      if (call === 'subscribe') world.saved.add(body.subscription.endpoint);
      if (call === 'unsubscribe') world.saved.delete(body.endpoint);
      if (call === 'verify' && !world.saved.has(body.endpoint)) throw new ApiError(404, '', '');
      return { publicKey: world.key };
    },
  } as ApiClient;
  const storage = memoryStorage();
  return {
    world,
    client,
    storage,
    push: createPush(browser, storage, createBrowserSettings(storage)),
  };
}

async function subscribed() {
  const all = setUp();
  await all.push.turnOn(all.client);
  expect(all.push.isOn.value).toBe(true);
  return all;
}

it.each([
  [{ permission: 'denied' }, 'Notification permission not granted'],
  [{ failing: 'vapid-key' }, 'Failed to fetch VAPID public key'],
  [{ key: '' }, 'Missing VAPID public key'],
  [{ failing: 'subscribe' }, 'Failed to save subscription'],
  [{ failing: 'service' }, 'push service did not answer'],
])('with %j, stays off and says why within 20 seconds', async (fault, words) => {
  vi.useFakeTimers();
  const { world, client, push } = setUp();
  Object.assign(world, fault);
  const said = push.turnOn(client).catch((error) => pushErrorText(i18n, error));
  await vi.advanceTimersByTimeAsync(20_000);
  expect(await said).toContain(words);
  expect(push.isOn.value).toBe(false);
});

it('warns once of a new key, and is off until subscribed again', async () => {
  const { world, client, storage, push } = await subscribed();
  world.key = 'second-key';
  expect([await push.check(client), await push.check(client)]).toEqual(['key_changed', undefined]);
  expect(push.isOn.value).toBe(false);
  await push.turnOn(client);
  expect([...world.saved]).toEqual(['second-key']);
  expect(storage.read('vapidPublicKey')).toBe('second-key');
  expect(push.isOn.value).toBe(true);
});

it('mends a subscription that the server or the browser has lost', async () => {
  const { world, client, push } = await subscribed();
  world.saved.clear();
  await push.check(client);
  expect(world.saved.size).toBe(1);
  world.held = null;
  await push.check(client);
  expect(world.held).not.toBeNull();
});

it('stays off once turned off, and counts as off once permission is taken away', async () => {
  const { world, client, push } = await subscribed();
  world.permission = 'denied';
  push.readPermission();
  expect(push.isOn.value).toBe(false);
  world.permission = 'granted';
  push.readPermission();
  await push.turnOff(client);
  await push.check(client);
  expect([world.held, world.saved.size]).toEqual([null, 0]);
});

it('ends the subscription at logout, though a check is running and the server fails', async () => {
  const { world, client, push } = await subscribed();
  world.held = null;
  world.failing = 'unsubscribe';
  await Promise.all([push.check(client), push.unbind(client)]);
  expect(world.held).toBeNull();
});
