import { batch, computed, effect, type ReadonlySignal, signal } from '@preact/signals-react';
import type { Bell, BellReadState, BellRow } from '../../../domain/api/notifications';
import { BELL_PATH } from '../../../domain/codes/notifications';
import { type DeliveryChanges, withChanges } from '../../../domain/notifications/settings';
import type { FarmStore } from '../../../store/farm-store';
import { type ApiError, toApiError } from '../../../store/http/api-error';
import { createTurns } from '../../../store/http/in-turn';
import { failed, loaded, pending, type Resource } from '../../../store/resource';
import type { AppStorage } from '../../base/browser-storage';
import type { BrowserSettings } from './browser-settings';
import { migrateSettings, unsentReadState } from './migrate-storage';

/** The server's bell. A change shows at once, and is taken back if it cannot be saved. */
export interface Inbox {
  bell: ReadonlySignal<Resource<Bell>>;
  /** Keeps it current until the function that it gives is called. */
  follow(): () => void;
  markRead(rows: readonly BellRow[]): void;
  /** Takes them off the first tab, and marks them read. */
  remove(rows: readonly BellRow[]): void;
  changeSettings(changes: DeliveryChanges): void;
}

export interface InboxParts {
  store: FarmStore;
  storage: AppStorage;
  settings: BrowserSettings;
  userId: string;
  onUnsaved: (error: ApiError) => void;
}

type Edit = (bell: Bell) => Bell;

export function createInbox({ store, storage, settings, userId, onUnsaved }: InboxParts): Inbox {
  const { client } = store;
  const answer = signal(pending<Bell>());
  const edits = signal<Edit[]>([]);
  const inTurn = createTurns();
  let isQueued = false;

  async function fetchBell(): Promise<Resource<Bell>> {
    const mayCopy = await migrateSettings(client, storage, userId).catch(() => false);
    try {
      const bell = await client.request<Bell>(BELL_PATH);
      if (mayCopy) settings.keepCopy(bell.settings);
      if (!answer.peek().data) mark(unsentReadState(storage, userId, bell.rows));
      return loaded(bell, store.now.peek());
    } catch (cause) {
      return failed(answer.peek(), toApiError(cause));
    }
  }

  function refresh(): void {
    if (isQueued) return;
    isQueued = true;
    void inTurn(async () => {
      isQueued = false;
      answer.value = await fetchBell();
    });
  }

  function save(path: string, body: object, edit: Edit): void {
    edits.value = [...edits.peek(), edit];
    void inTurn(async () => {
      await client.request(path, { method: 'PUT', body }).catch((cause) => {
        const error = toApiError(cause);
        if (error.code !== 'cancelled') onUnsaved(error);
      });
      const fetched = await fetchBell();
      batch(() => {
        answer.value = fetched;
        edits.value = edits.peek().slice(1);
      });
    });
  }

  function mark({ read = [], removed = [] }: BellReadState): void {
    if (read.length + removed.length === 0) return;
    const marked = (row: BellRow): BellRow => {
      if (removed.includes(row.id)) return { ...row, is_read: true, is_current: false };
      return read.includes(row.id) ? { ...row, is_read: true } : row;
    };
    save(BELL_PATH, { read, removed }, (bell) => ({ ...bell, rows: bell.rows.map(marked) }));
  }

  // A shared resource may wait five seconds, which is too long for an alarm's sound.
  const summary = computed(() => store.summary.value.data ?? store.summary.value.error);
  const isDue = computed(() => store.now.value >= Date.parse(answer.value.data?.next_at ?? ''));

  return {
    bell: computed(() => {
      const { data } = answer.value;
      return {
        ...answer.value,
        data: data && edits.value.reduce((bell, edit) => edit(bell), data),
      };
    }),
    follow() {
      let asked: unknown;
      return effect(() => {
        const isLive = store.link.value === 'live';
        const hasNews = isDue.value || summary.value !== asked;
        asked = summary.value;
        if (hasNews && (isLive || !answer.peek().data)) refresh();
      });
    },
    markRead: (rows) => mark({ read: rows.filter((row) => !row.is_read).map(({ id }) => id) }),
    remove: (rows) => mark({ removed: rows.map(({ id }) => id) }),
    changeSettings: (changes) =>
      save('/notifications/settings', changes, (bell) => ({
        ...bell,
        settings: withChanges(bell.settings, changes),
      })),
  };
}
