import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { lookup } from 'node:dns/promises';
import { msg } from '@lingui/core/macro';
import { generateVAPIDKeys } from 'web-push';
import { ANSWER_PATH } from '../../../../domain/codes/notifications';
import type { Context } from '../../../platform/context';
import { sharedSecret } from '../../../platform/db/secrets';
import type { Database } from '../../../platform/db/tables';
import type { Words } from '../wording/message';

export interface NotifyOptions {
  publicUrl?: string;
  smtpUrl?: string;
  smtpFrom?: string;
  heartbeatUrl?: string;
  allowPrivateTargets?: boolean;
  telegramApiUrl?: string;
  twilioApiUrl?: string;
  /** Gives a name's addresses. By default, the system's resolver. */
  resolveHost?: (name: string) => Promise<string[]>;
}

export interface NotifyConfig extends NotifyOptions {
  resolveHost: (name: string) => Promise<string[]>;
  vapid: { publicKey: string; privateKey: string };
  /** Signs the tokens with which a notification is acknowledged. */
  answerKey: string;
  /** Where a message's link leads: the public address, or else ours on the farm's network. */
  linkUrl: string;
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
    telegramApiUrl: options.telegramApiUrl,
    twilioApiUrl: options.twilioApiUrl,
    linkUrl: publicUrl ?? '',
    resolveHost: options.resolveHost ?? resolveBySystem,
    vapid: JSON.parse(vapid),
    answerKey: await sharedSecret(db, 'answer', () => randomBytes(32).toString('hex')),
  };
}

const ID_LETTERS = 22;
const SIGNATURE_LETTERS = 20;

/**
 * Lets whoever got one delivery acknowledge its alarms, and do nothing else. It fits a Telegram
 * button's 64 bytes, and ends in no mark that a phone would leave out of a link.
 */
function answerToken({ answerKey }: NotifyConfig, deliveryId: string): string {
  const id = Buffer.from(deliveryId.replaceAll('-', ''), 'hex').toString('base64url');
  return id + createHmac('sha256', answerKey).update(id).digest('hex').slice(0, SIGNATURE_LETTERS);
}

/** The delivery's id, or null for a token that we did not make. */
export function readAnswerToken(config: NotifyConfig, token: string): string | null {
  const deliveryId = Buffer.from(token.slice(0, ID_LETTERS), 'base64url')
    .toString('hex')
    .replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  return isSame(token, answerToken(config, deliveryId)) ? deliveryId : null;
}

/** In a time that tells nothing of how much was right. */
export function isSame(given: string, expected: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(expected)];
  return a.length === b.length && timingSafeEqual(a, b);
}

export interface Answer {
  label: string;
  token: string;
  url: string;
}

/** The means to acknowledge, for a message that carries them. */
export function answerOf(config: NotifyConfig, words: Words, deliveryId: string): Answer | null {
  if (!words.isAnswerable) return null;
  const token = answerToken(config, deliveryId);
  const label = words.i18n._(msg`Acknowledge`);
  return { label, token, url: config.linkUrl + ANSWER_PATH + token };
}
