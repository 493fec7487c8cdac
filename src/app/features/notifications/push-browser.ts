/** All that the page asks of the browser's worker, push and notification interfaces. */
import { MINUTE_MS } from '../../../domain/time/durations';

const UPDATE_CHECK_MS = 30 * MINUTE_MS;

/** An iPhone has push only in an app on its Home Screen. */
type PushSupport = 'supported' | 'needs_https' | 'needs_install' | 'unsupported';

export type Subscription = Pick<PushSubscription, 'endpoint' | 'toJSON' | 'unsubscribe'>;

export interface PushBrowser {
  support: PushSupport;
  permission(): NotificationPermission;
  askPermission(): Promise<NotificationPermission>;
  subscription(): Promise<Subscription | null>;
  subscribe(publicKey: string): Promise<Subscription>;
  show(title: string, options: NotificationOptions): Promise<void>;
  /** Installs the worker, and tells when a later release's takes its place. */
  install(onUpdate: () => void): Promise<void>;
}

function findSupport(): PushSupport {
  if (!isSecureContext) return 'needs_https';
  const has = 'serviceWorker' in navigator && 'PushManager' in window && 'Notification' in window;
  if (has) return 'supported';
  // Only Apple's phones and tablets have this property.
  return Object(navigator).standalone === false ? 'needs_install' : 'unsupported';
}

function keyBytes(base64url: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64url.replace(/-/g, '+').replace(/_/g, '/'));
  return Uint8Array.from(text, (letter) => letter.charCodeAt(0));
}

const register = (): Promise<ServiceWorkerRegistration> =>
  navigator.serviceWorker.register('/sw.js', { scope: '/' });

const registered = async (): Promise<ServiceWorkerRegistration | undefined> =>
  navigator.serviceWorker?.getRegistration('/');

async function install(onUpdate: () => void): Promise<void> {
  // Only a build has the worker.
  if (!import.meta.env.PROD || !('serviceWorker' in navigator)) return;
  const registration = await register();
  registration.addEventListener('updatefound', () => {
    const { active, installing } = registration;
    installing?.addEventListener('statechange', () => {
      if (active && installing.state === 'installed') onUpdate();
    });
  });
  // A browser looks for a new worker when a page is opened, and this one may stay open for weeks.
  setInterval(() => registration.update().catch(() => null), UPDATE_CHECK_MS);
}

export function createPushBrowser(): PushBrowser {
  return {
    support: findSupport(),
    permission: () => ('Notification' in window ? Notification.permission : 'default'),
    askPermission: () => Notification.requestPermission(),
    subscription: async () => (await registered())?.pushManager?.getSubscription() ?? null,
    async subscribe(publicKey) {
      await register();
      const { pushManager } = await navigator.serviceWorker.ready;
      const applicationServerKey = keyBytes(publicKey);
      return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
    },
    async show(title, options) {
      const all = { icon: '/icons/icon-192.png', renotify: true, ...options };
      await (await registered())?.showNotification(title, all);
    },
    // Without a worker the app still runs, and turning push on says what is wrong.
    install: (onUpdate) => install(onUpdate).catch(() => undefined),
  };
}
