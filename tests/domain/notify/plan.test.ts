import { expect, it } from 'vitest';
import type { Alert } from '../../../src/domain/api/alerts';
import { planMessages } from '../../../src/domain/notify/plan';
import { DEFAULT_DELIVERY_SETTINGS } from '../../../src/domain/notify/settings';

const NOW = Date.UTC(2026, 0, 1);
const SITUATION = {
  listener: { kind: 'person', settings: DEFAULT_DELIVERY_SETTINGS },
  hasTargets: true,
  timeZone: 'UTC',
  now: NOW,
} as const;

const OFFLINE = {
  alert_type: 'device_offline',
  severity: 'critical',
  device_id: 'house-1',
  timestamp: new Date(NOW).toISOString(),
  details: { silent_since: new Date(NOW - 60_000).toISOString() },
  acknowledged_at: null,
  resolved_at: null,
} as Alert;
const BACK = {
  ...OFFLINE,
  resolved_at: OFFLINE.timestamp,
  resolved_reason: 'reconnected',
} as Alert;

it.each([
  ['raised', OFFLINE],
  ['resolved', BACK],
] as const)(
  'an offline alarm that is %s waits for other houses, never for its own',
  (event, alert) => {
    const notice = { event, alert, createdAt: NOW, isOvertaken: false, wasTold: true };
    const messagesBeside = (device_id: string) =>
      planMessages([notice], SITUATION, {
        overdue: [{ device_id, silentSince: NOW - 60_000, alarmAt: NOW }],
        offline: [{ device_id, raised_at: NOW }],
      }).messages;

    expect(messagesBeside('house-2')).toEqual([]);
    expect(messagesBeside('house-1')).toEqual([[notice]]);
  },
);
