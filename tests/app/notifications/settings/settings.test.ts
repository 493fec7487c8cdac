import { expect, it } from 'vitest';
import { createSettingsStore } from '../../../../src/app/notifications/settings/settings-store';
import { memoryStorage, settingsWith } from '../samples';

it('starts with the usual settings, and keeps a change under the two storage keys', () => {
  const stored: Record<string, string> = {};
  createSettingsStore(memoryStorage(stored)).change({ local: { soundEnabled: false } });
  expect(JSON.parse(stored.notificationSettings)).toEqual({
    enabled: true,
    soundEnabled: false,
    toastEnabled: true,
    emailEnabled: true,
    criticalOnly: false,
    checkInterval: 30,
    autoAcknowledge: false,
    maxNotifications: 10,
    connectionTimeouts: { offlineThreshold: 1 },
    connectionNotifications: {
      enableBrowserNotifications: true,
      enablePeriodicReminders: true,
      reminderInterval: 5,
      enableCriticalAlerts: true,
      criticalThreshold: 30,
      enableReconnectionAlerts: true,
    },
  });
  expect(JSON.parse(stored.pushNotificationSettings)).toEqual({
    enabled: false,
    criticalAlerts: true,
    connectionAlerts: true,
    sensorAlerts: true,
    systemAlerts: false,
    sound: true,
    vibration: true,
    quietHours: { enabled: false, start: '22:00', end: '07:00' },
  });
});

it('takes the good parts of damaged settings, and the usual for the rest', () => {
  const notificationSettings = JSON.stringify({
    enabled: 0,
    criticalOnly: true,
    checkInterval: 1,
    maxNotifications: 51,
    connectionTimeouts: { offlineThreshold: 0.7 },
    connectionNotifications: null,
  });
  const storage = memoryStorage({ notificationSettings, pushNotificationSettings: '{"sou' });
  expect(createSettingsStore(storage).current.value).toEqual(
    settingsWith({ local: { criticalOnly: true } }),
  );
});
