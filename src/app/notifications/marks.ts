import { computed, type ReadonlySignal, signal } from '@preact/signals-react';
import { type AppStorage, readJson } from '../browser-storage';
import { KEPT_NOTICES } from './notices';

const KEY = 'farm-climate.notifications.marks';
/** More than are listed, because a change of settings can bring an older notice back. */
const KEPT_MARKS = 4 * KEPT_NOTICES;

type Mark = 'read' | 'removed';

/** The ids of the notices that one user has read and removed in this browser. */
export interface Marks {
  current: ReadonlySignal<Record<Mark, string[]>>;
  add(mark: Mark, notices: readonly { id: string }[]): void;
}

const listOf = (value: unknown): string[] => (Array.isArray(value) ? value : []);

export function createMarks(storage: AppStorage): (userId: string) => Marks {
  const load = (): Record<string, unknown> => Object(readJson(storage, KEY));
  const byUser = signal(load());
  storage.watch(KEY, () => {
    byUser.value = load();
  });

  return (userId) => {
    const current = computed(() => {
      const { read, removed } = Object(byUser.value[userId]);
      return { read: listOf(read), removed: listOf(removed) };
    });
    function add(mark: Mark, notices: readonly { id: string }[]): void {
      if (notices.length === 0) return;
      const ids = [...current.peek()[mark], ...notices.map(({ id }) => id)].slice(-KEPT_MARKS);
      byUser.value = { ...byUser.peek(), [userId]: { ...current.peek(), [mark]: ids } };
      storage.write(KEY, JSON.stringify(byUser.peek()));
    }
    return { current, add };
  };
}
