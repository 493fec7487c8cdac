import { type Context, createContext, useContext } from 'react';
import type { AppStorage } from '../../base/browser-storage';
import { type BrowserSettings, createBrowserSettings } from './browser-settings';
import { type Chime, createChime } from './chime';
import { createInbox, type Inbox, type InboxParts } from './inbox';
import { createPush, type Push } from './push';
import { createPushBrowser, type PushBrowser } from './push-browser';

/** What belongs to the browser, and outlives a sign-in. */
export interface Notifications {
  settings: BrowserSettings;
  browser: PushBrowser;
  push: Push;
  chime: Chime;
  openInbox(parts: Omit<InboxParts, 'storage' | 'settings'>): Inbox;
}

export function createNotifications(storage: AppStorage): Notifications {
  const settings = createBrowserSettings(storage);
  const browser = createPushBrowser();
  return {
    settings,
    browser,
    push: createPush(browser, storage, settings),
    chime: createChime(),
    openInbox: (parts) => createInbox({ ...parts, storage, settings }),
  };
}

export const NotificationsContext: Context<Notifications | null> =
  createContext<Notifications | null>(null);

export function useNotifications(): Notifications {
  const notifications = useContext(NotificationsContext);
  if (!notifications) throw new Error('This component must be inside the App.');
  return notifications;
}
