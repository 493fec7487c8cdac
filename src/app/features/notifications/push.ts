import { computed, type ReadonlySignal, signal } from '@preact/signals-react';
import { SECOND_MS } from '../../../domain/time/durations';
import type { ApiClient } from '../../../store/http/api-client';
import { toApiError } from '../../../store/http/api-error';
import { createTurns } from '../../../store/http/in-turn';
import type { AppStorage } from '../../base/browser-storage';
import type { BrowserSettings } from './browser-settings';
import type { PushBrowser, Subscription } from './push-browser';

export type PushProblem =
  | 'unsupported'
  | 'not_granted'
  | 'key_not_fetched'
  | 'key_missing'
  | 'no_answer'
  | 'refused'
  | 'not_saved';

/** The step of subscribing that failed. `cause` is what the server or the browser said. */
export class PushError extends Error {
  readonly problem: PushProblem;

  constructor(problem: PushProblem, cause?: unknown) {
    super(problem, { cause });
    this.problem = problem;
  }
}

function failingAs(problem: PushProblem): (cause: unknown) => never {
  return (cause) => {
    throw new PushError(problem, cause);
  };
}

/** With no way to its push service, a browser may never answer. */
const SUBSCRIBE_LIMIT_MS = 20 * SECOND_MS;

export interface Push {
  permission: ReadonlySignal<NotificationPermission>;
  /** The server is known to hold a subscription of this browser's. */
  isOn: ReadonlySignal<boolean>;
  hasKeyChanged: ReadonlySignal<boolean>;
  readPermission(): void;
  /** Makes a new subscription, in place of any old one. Rejects with a `PushError`. */
  turnOn(client: ApiClient): Promise<void>;
  turnOff(client: ApiClient): Promise<void>;
  /** Mends a subscription that either side has lost. Tells of a new key once. Never rejects. */
  check(client: ApiClient): Promise<'key_changed' | undefined>;
  /** For logging out. The wish for push is kept, for the next sign-in. Never rejects. */
  unbind(client: ApiClient): Promise<void>;
}

function withinLimit<T>(work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new PushError('no_answer')), SUBSCRIBE_LIMIT_MS);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

const post = (client: ApiClient, call: string, body: object): Promise<unknown> =>
  client.request(`/notifications/${call}`, { method: 'POST', body });

async function fetchKey(client: ApiClient): Promise<string> {
  const { publicKey } = await client
    .request<{ publicKey?: string }>('/notifications/vapid-key')
    .catch(failingAs('key_not_fetched'));
  if (!publicKey) throw new PushError('key_missing');
  return publicKey;
}

export function createPush(
  browser: PushBrowser,
  storage: AppStorage,
  settings: BrowserSettings,
): Push {
  const permission = signal(browser.permission());
  const isSaved = signal(false);
  const hasKeyChanged = signal(false);
  const isWanted = computed(
    () => settings.current.value.pushEnabled && permission.value === 'granted',
  );
  // So that a check in flight cannot bind the browser again after a logout.
  const inTurn = createTurns();

  async function save(client: ApiClient, subscription: Subscription): Promise<void> {
    isSaved.value = false;
    await post(client, 'subscribe', {
      subscription: subscription.toJSON(),
      userAgent: navigator.userAgent,
      timestamp: new Date().toISOString(),
    }).catch(failingAs('not_saved'));
    isSaved.value = true;
  }

  /** Either half is enough: the server drops a subscription that the push service calls dead. */
  async function drop(client: ApiClient): Promise<void> {
    const old = await browser.subscription();
    if (old) {
      const told = post(client, 'unsubscribe', { endpoint: old.endpoint });
      await Promise.any([told, withinLimit(old.unsubscribe())]).catch(() => told);
    }
    isSaved.value = false;
  }

  async function subscribe(client: ApiClient, key: string): Promise<void> {
    const subscription = await withinLimit(browser.subscribe(key).catch(failingAs('refused')));
    storage.write('vapidPublicKey', key);
    hasKeyChanged.value = false;
    await save(client, subscription);
  }

  async function turnOn(client: ApiClient): Promise<void> {
    if (browser.support !== 'supported') throw new PushError('unsupported');
    // First, while the press still counts.
    permission.value = await browser.askPermission();
    if (permission.value !== 'granted') throw new PushError('not_granted');
    await inTurn(async () => {
      const key = await fetchKey(client);
      const old = await browser.subscription();
      if (old) {
        await post(client, 'unsubscribe', { endpoint: old.endpoint }).catch(failingAs('not_saved'));
        isSaved.value = false;
        await withinLimit(old.unsubscribe());
      }
      await subscribe(client, key);
      settings.change({ pushEnabled: true });
    });
  }

  async function check(client: ApiClient): Promise<'key_changed' | undefined> {
    if (!isWanted.peek()) return;
    const key = await fetchKey(client);
    const subscription = await browser.subscription();
    if (!subscription) {
      isSaved.value = false;
      await subscribe(client, key);
      return;
    }
    const wasTold = hasKeyChanged.peek();
    hasKeyChanged.value = key !== (storage.read('vapidPublicKey') ?? key);
    if (hasKeyChanged.peek()) return wasTold ? undefined : 'key_changed';
    await post(client, 'verify', { endpoint: subscription.endpoint }).catch((cause) => {
      if (toApiError(cause).status !== 404) throw cause;
      return save(client, subscription);
    });
    isSaved.value = true;
  }

  return {
    permission,
    hasKeyChanged,
    isOn: computed(() => isWanted.value && isSaved.value && !hasKeyChanged.value),
    readPermission() {
      permission.value = browser.permission();
    },
    turnOn,
    turnOff: (client) =>
      inTurn(async () => {
        await drop(client);
        settings.change({ pushEnabled: false });
      }),
    check: (client) => inTurn(() => check(client)).catch(() => undefined),
    unbind: (client) => inTurn(() => drop(client)).catch(() => undefined),
  };
}
