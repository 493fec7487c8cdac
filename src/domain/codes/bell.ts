import { SOUNDED_AGAIN_REASONS } from './alarm-kinds';

export const BELL_PATH = '/notifications/bell';

/** What the bell can say of an alarm. */
export const BELL_EVENTS = [
  'raised',
  ...SOUNDED_AGAIN_REASONS,
  'reminder',
  'still_offline',
  'critical_offline',
  'resolved',
] as const;

/** `quiet` is a toast alone. `aloud` adds a sound and a system notification. */
export const MANNERS = ['none', 'quiet', 'aloud'] as const;

export type BellEvent = (typeof BELL_EVENTS)[number];
export type Manner = (typeof MANNERS)[number];
