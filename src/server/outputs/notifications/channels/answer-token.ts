import { createHmac, timingSafeEqual } from 'node:crypto';
import type { NotifyConfig } from './config';

/** Lets whoever got one delivery acknowledge its alarms, and do nothing else. */
export function answerToken({ answerKey }: NotifyConfig, deliveryId: string): string {
  return `${deliveryId}.${createHmac('sha256', answerKey).update(deliveryId).digest('base64url')}`;
}

/** The delivery's id, or null for a token that we did not make. */
export function readAnswerToken(config: NotifyConfig, token: string): string | null {
  const [deliveryId = ''] = token.split('.');
  const given = Buffer.from(token);
  const expected = Buffer.from(answerToken(config, deliveryId));
  return given.length === expected.length && timingSafeEqual(given, expected) ? deliveryId : null;
}
