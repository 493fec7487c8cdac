/** In what order one person's channels are tried: the free ones, then a text, then a call. */
import type { DeliverySettings } from '../api/notifications';
import { type ChannelName, PAID_CHANNELS, type PaidChannel } from '../codes/notifications';
import { MINUTE_MS } from '../time/durations';
import { callsForAnswer, isCritical, type Notice } from './decide';

/** Reminders come every few minutes, and would use up a day's cap in an hour or two. */
export const PAID_REPEAT_MS: number = 10 * MINUTE_MS;

/** From this share of its cap a farm is warned, and the rest is kept for new alarms. */
const NEAR_CAP_SHARE = 0.8;

interface Step {
  channel: ChannelName;
  hasFailed: boolean;
}

export function isPaid(channel: ChannelName): channel is PaidChannel {
  return PAID_CHANNELS.some((paid) => paid === channel);
}

export function nearCapAt(cap: number): number {
  return Math.max(1, Math.floor(cap * NEAR_CAP_SHARE));
}

export function carries(
  { channel, criticalOnly }: { channel: ChannelName; criticalOnly?: boolean },
  notice: Pick<Notice, 'event' | 'alert'>,
): boolean {
  if (isCritical(notice)) return true;
  return !criticalOnly && (channel !== 'voice' || callsForAnswer(notice.event));
}

/** Whether waiting on these steps is pointless. An e-mail wakes nobody, so it makes up for none. */
export function isStuck(steps: readonly Step[]): boolean {
  const waking = steps.filter(({ channel, hasFailed }) => hasFailed || channel !== 'email');
  return waking.length > 0 ? waking.every(({ hasFailed }) => hasFailed) : steps.length === 0;
}

/**
 * How long each step waits. No step waits for ones that are failing, and on an escalation list the
 * ladder is shortened to leave the last step time within the person's turn.
 */
export function ladderDelays(
  steps: readonly Step[],
  { smsAfterMinutes, callAfterMinutes }: DeliverySettings['ladder'],
  turnMinutes: number = Number.POSITIVE_INFINITY,
): number[] {
  const minutesOf = ({ channel }: Step): number => {
    if (!isPaid(channel)) return 0;
    return channel === 'voice' ? callAfterMinutes : smsAfterMinutes;
  };
  const planned = steps.map(minutesOf);
  const due = planned.filter((at) => isStuck(steps.filter((step) => minutesOf(step) < at)));
  const delays = planned.map((at) => Math.max(0, at - Math.max(...due)));
  const room = Math.max(turnMinutes - 1, turnMinutes / 2);
  const scale = Math.min(1, room / Math.max(...delays));
  return delays.map((minutes) => Math.round(minutes * scale * MINUTE_MS));
}
