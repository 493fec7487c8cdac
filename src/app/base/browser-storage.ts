import type { AdapterStorageKey } from '../../store/adapting-client';
import { parseJson } from '../../store/http/parse-json';

/** The first six are the original app's. Any other starts with `farm-climate.`. */
type StorageKey =
  | 'token'
  | 'theme'
  | 'preferred-language'
  | 'vapidPublicKey'
  | 'notificationSettings'
  | 'pushNotificationSettings'
  | 'farm-climate.farm'
  | AdapterStorageKey
  | 'farm-climate.notifications.sent'
  | 'farm-climate.notifications.marks';

export interface AppStorage {
  read(key: StorageKey): string | null;
  /** Null removes the key. */
  write(key: StorageKey, value: string | null): void;
  /** Tells of a change made in another tab, for as long as the page lives. */
  watch(key: StorageKey, onChange: (value: string | null) => void): void;
}

/** Local storage that never throws: where it is blocked, the app works but forgets. */
export function browserStorage(): AppStorage {
  return {
    read(key) {
      try {
        return localStorage.getItem(key);
      } catch {
        return null;
      }
    },
    write(key, value) {
      try {
        if (value === null) localStorage.removeItem(key);
        else localStorage.setItem(key, value);
      } catch {
        // The value still holds in memory until the page closes.
      }
    },
    watch(key, onChange) {
      addEventListener('storage', (event) => {
        // A null key means that all of the storage was cleared.
        if (event.key === key || event.key === null) onChange(event.newValue);
      });
    },
  };
}

/** Undefined for what is absent or is not JSON. */
export function readJson(storage: AppStorage, key: StorageKey): unknown {
  return parseJson(storage.read(key) ?? '');
}
