import type { AppStorage } from '../../../../src/app/base/browser-storage';

export function memoryStorage(stored: Record<string, string> = {}) {
  const storage: AppStorage = {
    read: (key) => stored[key] ?? null,
    write(key, value) {
      if (value === null) delete stored[key];
      else stored[key] = value;
    },
    watch() {},
  };
  return storage;
}
