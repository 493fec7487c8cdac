import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { lookup } from 'node:dns/promises';
import { generateVAPIDKeys } from 'web-push';
import type { Context } from '../../../platform/context';
import { sharedSecret } from '../../../platform/db/secrets';
import type { Database } from '../../../platform/db/tables';

export interface NotifyOptions {
  publicUrl?: string;
  smtpUrl?: string;
  smtpFrom?: string;
  heartbeatUrl?: string;
  allowPrivateTargets?: boolean;
  /** Gives a name's addresses. By default, the system's resolver. */
  resolveHost?: (name: string) => Promise<string[]>;
}

export interface NotifyConfig extends NotifyOptions {
  resolveHost: (name: string) => Promise<string[]>;
  vapid: { publicKey: string; privateKey: string };
  /** Signs the tokens with which a notification is acknowledged. */
  answerKey: string;
}

export interface NotifyContext extends Context {
  notify: NotifyConfig;
}

async function resolveBySystem(name: string): Promise<string[]> {
  return (await lookup(name, { all: true })).map(({ address }) => address);
}

export async function loadNotifyConfig(
  db: Database,
  options: NotifyOptions,
): Promise<NotifyConfig> {
  const { publicUrl, smtpUrl, smtpFrom, heartbeatUrl, allowPrivateTargets } = options;
  const vapid = await sharedSecret(db, 'vapid', () => JSON.stringify(generateVAPIDKeys()));
  return {
    publicUrl,
    smtpUrl,
    smtpFrom,
    heartbeatUrl,
    allowPrivateTargets,
    resolveHost: options.resolveHost ?? resolveBySystem,
    vapid: JSON.parse(vapid),
    answerKey: await sharedSecret(db, 'answer', () => randomBytes(32).toString('hex')),
  };
}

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
