import { HOUR_MS, MINUTE_MS } from '../../../domain/time/durations';

export interface AttemptRule {
  by: 'account' | 'address' | 'both';
  max: number;
  /** Counted from the first attempt. */
  windowMs: number;
}

const SHORT_WINDOW_MS = 5 * MINUTE_MS;

/** All but `registration` count only failures, so that a busy office is never locked out. */
export const ATTEMPT_RULES = {
  password: [
    { by: 'both', max: 10, windowMs: SHORT_WINDOW_MS },
    { by: 'address', max: 100, windowMs: SHORT_WINDOW_MS },
    // More than one address can try in an hour, so that one alone cannot lock a person out.
    { by: 'account', max: 200, windowMs: HOUR_MS },
  ],
  takenName: [{ by: 'address', max: 30, windowMs: SHORT_WINDOW_MS }],
  registration: [{ by: 'address', max: 1000, windowMs: HOUR_MS }],
  resetLink: [{ by: 'address', max: 20, windowMs: SHORT_WINDOW_MS }],
  pairingCode: [{ by: 'account', max: 10, windowMs: SHORT_WINDOW_MS }],
  serial: [{ by: 'account', max: 50, windowMs: SHORT_WINDOW_MS }],
} as const satisfies Record<string, readonly AttemptRule[]>;

export type AttemptKind = keyof typeof ATTEMPT_RULES;
