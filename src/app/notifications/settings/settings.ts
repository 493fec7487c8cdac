/** The two stored objects of settings, and the part of them that the server needs. */
import type { DeliverySettings } from '../../../domain/api/notifications';
import {
  CRITICAL_THRESHOLD_MINUTES,
  DEFAULT_DELIVERY_SETTINGS as DELIVERY,
  OFFLINE_THRESHOLD_MINUTES,
  REMINDER_INTERVAL_MINUTES,
} from '../../../domain/notify/settings';
import type { Language } from '../../../i18n/language';

export const CHECK_INTERVALS_SECONDS = [10, 30, 60, 300] as const;

export const NUMBER_RULES = {
  maxNotifications: { min: 5, max: 50, step: 1 },
  offlineThreshold: OFFLINE_THRESHOLD_MINUTES,
  reminderInterval: { ...REMINDER_INTERVAL_MINUTES, step: 1 },
  criticalThreshold: { ...CRITICAL_THRESHOLD_MINUTES, step: 1 },
};

export type NumberSettingName = keyof typeof NUMBER_RULES;

const DEFAULT_LOCAL = {
  /** Off, the user hears nothing anywhere. */
  enabled: true,
  soundEnabled: true,
  toastEnabled: true,
  emailEnabled: DELIVERY.emailEnabled,
  criticalOnly: DELIVERY.criticalOnly,
  checkInterval: 30,
  autoAcknowledge: false,
  maxNotifications: 10,
  connectionTimeouts: DELIVERY.connectionTimeouts,
  connectionNotifications: {
    ...DELIVERY.connectionNotifications,
    enableBrowserNotifications: true,
  },
};

const DEFAULT_PUSH = {
  /** Push to this one browser. Turning it off at a desk must not silence a phone. */
  enabled: false,
  criticalAlerts: DELIVERY.criticalAlerts,
  connectionAlerts: DELIVERY.connectionAlerts,
  sensorAlerts: DELIVERY.sensorAlerts,
  systemAlerts: DELIVERY.systemAlerts,
  sound: DELIVERY.sound,
  vibration: DELIVERY.vibration,
  quietHours: DELIVERY.quietHours,
};

export const DEFAULT_SETTINGS = { local: DEFAULT_LOCAL, push: DEFAULT_PUSH };

export type Settings = typeof DEFAULT_SETTINGS;
export type Changes<T> = {
  [Name in keyof T]?: T[Name] extends object ? Changes<T[Name]> : T[Name];
};

export function isAllowedNumber(name: NumberSettingName, n: number): boolean {
  const { min, max, step } = NUMBER_RULES[name];
  return n >= min && n <= max && n % step === 0;
}

function isAllowed(name: string, value: unknown): boolean {
  if (name in NUMBER_RULES) return isAllowedNumber(name as NumberSettingName, Number(value));
  if (name === 'checkInterval') return CHECK_INTERVALS_SECONDS.some((each) => each === value);
  if (name === 'start' || name === 'end') return /^([01]\d|2[0-3]):[0-5]\d$/.test(String(value));
  return true;
}

/** `base`, with those of the changes that have a place in it and are allowed there. */
export function merged<T extends object>(base: T, changes: unknown): T {
  const entries = Object.entries(base).map(([name, value]) => {
    const given: unknown = Object(changes)[name];
    if (typeof value === 'object') return [name, merged(value, given)];
    return [name, typeof given === typeof value && isAllowed(name, given) ? given : value];
  });
  return Object.fromEntries(entries);
}

/** What turns `from` into `to`, or undefined if they are alike. */
export function changesBetween<T extends object>(from: T, to: T): Changes<T> | undefined {
  const entries = Object.entries(to).flatMap(([name, value]) => {
    const before = Object(from)[name];
    const change = typeof value === 'object' ? changesBetween(before, value) : value;
    return change === undefined || change === before ? [] : [[name, change]];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function toDelivery({ local, push }: Settings, language: Language = 'en'): DeliverySettings {
  return merged(DELIVERY, { ...push, ...local, language });
}

export function fromDelivery(delivery: DeliverySettings): Changes<Settings> {
  const { enabled, ...forPush } = delivery;
  return { local: delivery, push: forPush };
}
