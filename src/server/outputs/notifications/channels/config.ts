import { randomBytes } from 'node:crypto';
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
