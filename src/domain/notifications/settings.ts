import type { DeliverySettings } from '../api/notifications';

export const DEFAULT_DELIVERY_SETTINGS: DeliverySettings = {
  language: 'en',
  enabled: true,
  criticalAlerts: true,
  connectionAlerts: true,
  sensorAlerts: true,
  systemAlerts: false,
  sound: true,
  vibration: true,
  quietHours: { enabled: false, start: '22:00', end: '07:00' },
  emailEnabled: true,
  criticalOnly: false,
  autoAcknowledge: false,
  maxNotifications: 10,
  connectionTimeouts: { offlineThreshold: 1 },
  connectionNotifications: {
    enablePeriodicReminders: true,
    reminderInterval: 5,
    enableCriticalAlerts: true,
    criticalThreshold: 30,
    enableReconnectionAlerts: true,
  },
  ladder: { smsAfterMinutes: 2, callAfterMinutes: 4 },
  morning: { enabled: false, time: '07:00' },
};

export type DeliveryChanges = {
  [Name in keyof DeliverySettings]?: Partial<DeliverySettings[Name]>;
};

/** What is not named stays as it is, inside a group too. */
export function withChanges<Settings extends DeliverySettings>(
  settings: Settings,
  changes: DeliveryChanges,
): Settings {
  return {
    ...settings,
    ...changes,
    quietHours: { ...settings.quietHours, ...changes.quietHours },
    connectionTimeouts: { ...settings.connectionTimeouts, ...changes.connectionTimeouts },
    connectionNotifications: {
      ...settings.connectionNotifications,
      ...changes.connectionNotifications,
    },
    ladder: { ...settings.ladder, ...changes.ladder },
    morning: { ...settings.morning, ...changes.morning },
  };
}
