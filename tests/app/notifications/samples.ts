import type { AppStorage } from '../../../src/app/browser-storage';
import {
  type Changes,
  DEFAULT_SETTINGS,
  merged,
  type Settings,
} from '../../../src/app/notifications/settings/settings';
import type { Alert } from '../../../src/domain/api/alerts';

const START = Date.parse('2026-06-10T03:00:00Z');

export const minute = (minutes: number) => START + minutes * 60_000;
export const iso = (minutes: number) => new Date(minute(minutes)).toISOString();
export const settingsWith = (changes: Changes<Settings> = {}) => merged(DEFAULT_SETTINGS, changes);

export function alarm(fields: Partial<Alert> = {}) {
  return {
    id: 'heat',
    device_id: 'house-2',
    device_name: 'House 2',
    alert_type: 'temperature_high',
    severity: 'critical',
    timestamp: iso(0),
    sounded_at: fields.timestamp ?? iso(0),
    sounded_again: null,
    details: {},
    value: null,
    resolved_at: null,
    resolved_reason: null,
    acknowledged_at: null,
    ...fields,
  } as Alert;
}

/** A silence that is noticed a minute after it starts. */
export function outage(from: number, until?: number) {
  return alarm({
    id: `outage-${from}`,
    alert_type: 'device_offline',
    timestamp: iso(from + 1),
    details: { silent_since: iso(from) },
    ...(until !== undefined && { resolved_at: iso(until), resolved_reason: 'reconnected' }),
  });
}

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
