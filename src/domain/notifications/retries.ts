import type { NoticeEvent, SendProblem } from '../codes/notifications';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../time/durations';

const FIRST_WAIT_MS = 2 * SECOND_MS;
const MAX_WAIT_MS = 5 * MINUTE_MS;
const FIRST_TIMEOUT_MS = 7 * SECOND_MS;
const LATER_TIMEOUT_MS = 30 * SECOND_MS;
const CLAIM_MARGIN_MS = 2 * SECOND_MS;
const MAX_RETRY_AFTER_MS = HOUR_MS;
export const PAST_TRYING: readonly SendProblem[] = [
  'gone',
  'removed',
  'private_address',
  'blocked',
  'undelivered',
  'cap_near',
  'cap_reached',
];

/** The first is short, so that even a receiver that hangs is tried again within ten seconds. */
export function attemptTimeoutMs(attempt: number): number {
  return attempt === 1 ? FIRST_TIMEOUT_MS : LATER_TIMEOUT_MS;
}

/** How long an attempt keeps other servers off, should its own die without a word. */
export function claimMs(attempt: number): number {
  return attemptTimeoutMs(attempt) + CLAIM_MARGIN_MS;
}

/** A repeat is soon replaced by the next, so that an outage does not end in a flood of them. */
export function keepTryingMs(event: NoticeEvent): number {
  return event === 'reminder' || event === 'escalated' ? MAX_WAIT_MS : DAY_MS;
}

/** What a `Retry-After` asks for, in seconds or as a date. A wild one must not end the tries. */
export function readRetryAfter(value: unknown, now: number): number | undefined {
  const text = String(value);
  const waitMs = /^\d+$/.test(text) ? Number(text) * SECOND_MS : Date.parse(text) - now;
  return waitMs > 0 ? Math.min(waitMs, MAX_RETRY_AFTER_MS) : undefined;
}

export function backOffMs(failures: number): number {
  return Math.min(FIRST_WAIT_MS * 2 ** (failures - 1), MAX_WAIT_MS);
}

/** When to try again after a failed attempt, or null to give up. */
export function retryAt(
  attempt: { number: number; startedAt: number; problem: SendProblem; notBefore?: number },
  giveUpAt: number,
): number | null {
  const at = Math.max(attempt.startedAt + backOffMs(attempt.number), attempt.notBefore ?? 0);
  return PAST_TRYING.includes(attempt.problem) || at > giveUpAt ? null : at;
}
