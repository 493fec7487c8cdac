import { SOUNDED_AGAIN_REASONS } from './alarm-kinds';

export const CHANNELS = ['push', 'email', 'webhook'] as const;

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
] as const;

export type ChannelName = (typeof CHANNELS)[number];
export type NoticeEvent = (typeof NOTICE_EVENTS)[number];
export type HoldReason = (typeof HOLD_REASONS)[number];
export type SkipReason = (typeof SKIP_REASONS)[number];
export type SendProblem = (typeof SEND_PROBLEMS)[number];
