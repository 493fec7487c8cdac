import {
  CRITICAL_THRESHOLD_MINUTES,
  OFFLINE_THRESHOLD_MINUTES,
  PANEL_ROWS,
  REMINDER_INTERVAL_MINUTES,
} from '../../../domain/codes/notifications';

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
