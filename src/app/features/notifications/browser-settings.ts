import { type ReadonlySignal, signal } from '@preact/signals-react';
import type { DeliverySettings } from '../../../domain/api/notifications';
import {
  CRITICAL_THRESHOLD_MINUTES,
  OFFLINE_THRESHOLD_MINUTES,
  PANEL_ROWS,
  REMINDER_INTERVAL_MINUTES,
} from '../../../domain/codes/notifications';
import { type AppStorage, readJson } from '../../base/browser-storage';

export const CHECK_INTERVALS_SECONDS = [10, 30, 60, 300] as const;
const DEFAULT_CHECK_SECONDS = 30;

/** They stay in one browser, so that muting a desk does not silence a phone. */
interface BrowserChoices {
  soundEnabled: boolean;
  toastEnabled: boolean;
  enableBrowserNotifications: boolean;
  pushEnabled: boolean;
  checkInterval: number;
}

export interface BrowserSettings {
  current: ReadonlySignal<BrowserChoices>;
  change(changes: Partial<BrowserChoices>): void;
  /** Puts the user's settings beside them, under the same two keys. The app never reads those. */
  keepCopy(settings: DeliverySettings): void;
}

/** The notification settings of this browser, alike in all its tabs. */
export function createBrowserSettings(storage: AppStorage): BrowserSettings {
  const stored = () => ({
    local: Object(readJson(storage, 'notificationSettings')),
    push: Object(readJson(storage, 'pushNotificationSettings')),
  });

  function load(): BrowserChoices {
    const { local, push } = stored();
    const isOffered = CHECK_INTERVALS_SECONDS.includes(local.checkInterval);
    return {
      soundEnabled: local.soundEnabled !== false,
      toastEnabled: local.toastEnabled !== false,
      enableBrowserNotifications:
        local.connectionNotifications?.enableBrowserNotifications !== false,
      pushEnabled: push.enabled === true,
      checkInterval: isOffered ? local.checkInterval : DEFAULT_CHECK_SECONDS,
    };
  }

  const current = signal(load());
  for (const key of ['notificationSettings', 'pushNotificationSettings'] as const) {
    storage.watch(key, () => {
      current.value = load();
    });
  }

  function save({ local, push }: ReturnType<typeof stored>, choices: BrowserChoices): void {
    const { pushEnabled, enableBrowserNotifications, ...own } = choices;
    const connectionNotifications = {
      ...local.connectionNotifications,
      enableBrowserNotifications,
    };
    storage.write(
      'notificationSettings',
      JSON.stringify({ ...local, ...own, connectionNotifications }),
    );
    storage.write('pushNotificationSettings', JSON.stringify({ ...push, enabled: pushEnabled }));
  }

  return {
    current,
    change(changes) {
      current.value = { ...current.peek(), ...changes };
      save(stored(), current.peek());
    },
    keepCopy(settings) {
      const { enabled, emailEnabled, criticalOnly, autoAcknowledge, maxNotifications } = settings;
      const { criticalAlerts, connectionAlerts, sensorAlerts, systemAlerts } = settings;
      const { connectionTimeouts, connectionNotifications, sound, vibration, quietHours } =
        settings;
      const general = { enabled, emailEnabled, criticalOnly, autoAcknowledge, maxNotifications };
      const kinds = { criticalAlerts, connectionAlerts, sensorAlerts, systemAlerts };
      const local = { ...general, connectionTimeouts, connectionNotifications };
      // Another tab may have changed a choice a moment ago.
      save({ local, push: { ...kinds, sound, vibration, quietHours } }, load());
    },
  };
}

export const NUMBER_RULES = {
  maxNotifications: { ...PANEL_ROWS, step: 1 },
  offlineThreshold: OFFLINE_THRESHOLD_MINUTES,
  reminderInterval: { ...REMINDER_INTERVAL_MINUTES, step: 1 },
  criticalThreshold: { ...CRITICAL_THRESHOLD_MINUTES, step: 1 },
};

export type NumberSettingName = keyof typeof NUMBER_RULES;

export function isAllowedNumber(name: NumberSettingName, n: number): boolean {
  const { min, max, step } = NUMBER_RULES[name];
  return n >= min && n <= max && n % step === 0;
}

export function isTimeOfDay(text: string): boolean {
  return /^([01]\d|2[0-3]):[0-5]\d$/.test(text);
}
