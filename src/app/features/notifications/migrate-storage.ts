// Gives the server what release 0.1.0 kept only in this browser.
import type { BellReadState, BellRow } from '../../../domain/api/notifications';
import { DEFAULT_DELIVERY_SETTINGS } from '../../../domain/notifications/settings';
import type { ApiClient } from '../../../store/http/api-client';
import { type AppStorage, readJson } from '../../base/browser-storage';
import { isAllowedNumber, isTimeOfDay, type NumberSettingName } from './browser-settings';

const SENT_KEY = 'farm-climate.notifications.sent';
const MIGRATED = 'all';

/** The sound values in `stored` that the server was never sent, or undefined if there are none. */
function unsentOf(defaults: object, sent: unknown, stored: unknown): object | undefined {
  const changes = Object.entries(defaults).flatMap(([name, usual]) => {
    const [before = usual, value] = [Object(sent)[name], Object(stored)[name]];
    if (typeof usual === 'object') {
      const group = unsentOf(usual, before, value);
      return group ? [[name, group]] : [];
    }
    if (typeof value !== typeof usual || value === before) return [];
    if (typeof value === 'number' && !isAllowedNumber(name as NumberSettingName, value)) return [];
    return typeof value === 'string' && !isTimeOfDay(value) ? [] : [[name, value]];
  });
  return changes.length > 0 ? Object.fromEntries(changes) : undefined;
}

/** Resolves to whether storage is free to be overwritten. Another user's settings wait for them. */
export async function migrateSettings(
  client: ApiClient,
  storage: AppStorage,
  userId: string,
): Promise<boolean> {
  if (storage.read(SENT_KEY) === MIGRATED) return true;
  const sent = Object(readJson(storage, SENT_KEY));
  if (sent.userId !== undefined && sent.userId !== userId) return false;
  const { enabled: _isPushOn, ...push } = Object(readJson(storage, 'pushNotificationSettings'));
  const stored = { ...push, ...Object(readJson(storage, 'notificationSettings')) };
  const body = unsentOf(DEFAULT_DELIVERY_SETTINGS, sent, stored);
  if (body) await client.request('/notifications/settings', { method: 'PUT', body });
  storage.write(SENT_KEY, MIGRATED);
  return true;
}

/** The read state that these rows lack. It stays in storage, for the user's other farms. */
export function unsentReadState(
  storage: AppStorage,
  userId: string,
  rows: BellRow[],
): BellReadState {
  const kept = Object(Object(readJson(storage, 'farm-climate.notifications.marks'))[userId]);
  const marked = (ids: unknown, lacks: (row: BellRow) => boolean): string[] =>
    rows
      .filter((row) => Array.isArray(ids) && ids.includes(row.id) && lacks(row))
      .map(({ id }) => id);
  return {
    read: marked(kept.read, (row) => !row.is_read),
    removed: marked(kept.removed, (row) => row.is_current || !row.is_read),
  };
}
