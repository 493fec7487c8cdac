import { type ReadonlySignal, signal } from '@preact/signals-react';
import { type AppStorage, readJson } from '../../browser-storage';
import { type Changes, changesBetween, DEFAULT_SETTINGS, merged, type Settings } from './settings';

const KEYS = { local: 'notificationSettings', push: 'pushNotificationSettings' } as const;

export interface SettingsStore {
  current: ReadonlySignal<Settings>;
  change(changes: Changes<Settings>): void;
}

/** The notification settings of this browser, alike in all its tabs. */
export function createSettingsStore(storage: AppStorage): SettingsStore {
  const load = (): Settings =>
    merged(DEFAULT_SETTINGS, {
      local: readJson(storage, KEYS.local),
      push: readJson(storage, KEYS.push),
    });
  const current = signal(load());
  for (const key of Object.values(KEYS)) {
    storage.watch(key, () => {
      current.value = load();
    });
  }

  function change(changes: Changes<Settings>): void {
    const next = merged(current.peek(), changes);
    if (!changesBetween(current.peek(), next)) return;
    current.value = next;
    storage.write(KEYS.local, JSON.stringify(next.local));
    storage.write(KEYS.push, JSON.stringify(next.push));
  }

  return { current, change };
}
