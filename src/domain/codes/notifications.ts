import { SOUNDED_AGAIN_REASONS } from './alarm-kinds';

/** These cost money, and go through Twilio. */
export const PAID_CHANNELS = ['sms', 'whatsapp', 'voice'] as const;

/** Those for which a person adds a contact. */
export const CONTACT_CHANNELS = ['telegram', 'ntfy', ...PAID_CHANNELS] as const;

export const CHANNELS = ['push', 'email', 'webhook', ...CONTACT_CHANNELS] as const;

/** What a message is about when it is about no alarm. */
export const NOTE_TOPICS = ['test', 'morning', 'cap_near', 'cap_reached'] as const;

export const DELIVERY_STATUSES = ['sending', 'retrying', 'delivered', 'failed'] as const;

/** Where a message's link leads. It is short, for an SMS. */
export const ANSWER_PATH = '/a/';

/** What a message can say of an alarm. */
export const NOTICE_EVENTS = [
  'raised',
  ...SOUNDED_AGAIN_REASONS,
  'reminder',
  'escalated',
  'critical_offline',
  'acknowledged',
  'resolved',
] as const;

/** Why a message is not sent yet. */
export const HOLD_REASONS = [
  'quiet_hours',
  'offline_threshold',
  'grouping',
  'others_offline',
  'ladder',
] as const;

/** Why a message will never be sent. */
export const SKIP_REASONS = [
  'switched_off',
  'unreachable',
  'answered',
  'ended',
  'joined',
  'replaced',
] as const;

/** Why an attempt to send failed. */
export const SEND_PROBLEMS = [
  'refused',
  'redirected',
  'no_answer',
  'no_connection',
  'private_address',
  'gone',
  'removed',
  'server_fault',
  'too_fast',
  'bad_credentials',
  'blocked',
  'undelivered',
  'not_picked_up',
  'voicemail',
  'cap_near',
  'cap_reached',
] as const;

export type ChannelName = (typeof CHANNELS)[number];
export type ContactChannel = (typeof CONTACT_CHANNELS)[number];
export type PaidChannel = (typeof PAID_CHANNELS)[number];
export type NoteTopic = (typeof NOTE_TOPICS)[number];
export type DeliveryStatus = (typeof DELIVERY_STATUSES)[number];
export type NoticeEvent = (typeof NOTICE_EVENTS)[number];
export type HoldReason = (typeof HOLD_REASONS)[number];
export type SkipReason = (typeof SKIP_REASONS)[number];
export type SendProblem = (typeof SEND_PROBLEMS)[number];

export const OFFLINE_THRESHOLD_MINUTES = { min: 0.5, max: 60, step: 0.5 } as const;
export const REMINDER_INTERVAL_MINUTES = { min: 1, max: 60 } as const;
export const CRITICAL_THRESHOLD_MINUTES = { min: 1, max: 1440 } as const;
export const LADDER_MINUTES = { min: 0, max: 60 } as const;
export const DAILY_CAP = { min: 1, max: 10_000, usual: 50 } as const;
export const PANEL_ROWS = { min: 5, max: 50 } as const;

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
