import { MINUTE_MS } from '../time/durations';

/** A restart that arrives long after it was asked for would surprise whoever is in the house. */
export const COMMAND_LIFE_MS: number = 10 * MINUTE_MS;

export const COMMAND_STATES = ['queued', 'delivered', 'expired'] as const;

export type CommandState = (typeof COMMAND_STATES)[number];

export function commandState(isDelivered: boolean, expiresAt: number, now: number): CommandState {
  if (isDelivered) return 'delivered';
  return now < expiresAt ? 'queued' : 'expired';
}
