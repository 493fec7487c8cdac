import type { AppStorage } from '../browser-storage';
import type { SignedIn } from '../session/create-session';
import { type Chime, createChime } from './chime';
import { createInbox, type Inbox } from './inbox';
import { createMarks } from './marks';
import { createPush, type Push } from './push/push';
import { createPushBrowser, type PushBrowser } from './push/push-browser';
import { createSettingsStore, type SettingsStore } from './settings/settings-store';
import { createSettingsSync, type SettingsSync } from './settings/settings-sync';

export interface UserNotifications {
  inbox: Inbox;
  sync: SettingsSync;
}

/** What belongs to the browser, and outlives a sign-in. */
export interface Notifications {
  settings: SettingsStore;
  browser: PushBrowser;
  push: Push;
  chime: Chime;
  openFor(signedIn: Pick<SignedIn, 'store' | 'isBasic'>, userId: string): UserNotifications;
}

export function createNotifications(storage: AppStorage): Notifications {
  const settings = createSettingsStore(storage);
  const browser = createPushBrowser();
  const marksOf = createMarks(storage);
  return {
    settings,
    browser,
    push: createPush(browser, storage, settings),
    chime: createChime(),
    openFor: ({ store, isBasic }, userId) => ({
      inbox: createInbox({ store, isBasic }, settings, marksOf(userId)),
      sync: createSettingsSync({ client: store.client, storage, settings, userId }),
    }),
  };
}
