/** What SMS, WhatsApp and calls share, as https://www.twilio.com/docs/usage/api describes. */

import { createHmac } from 'node:crypto';
import { z } from 'zod';
import type { TwilioAccount } from '../../../../domain/api/contacts';
import { cut, oneLine, type Words } from '../wording/message';
import type { Attempt, Channel, Failure, Result } from './channel';
import { answerOf, isSame, type NotifyConfig, type NotifyContext } from './config';
import { callService } from './post';
import { looksPublic } from './private-address';
import { loadService } from './services';

export const CALLBACK_PATH = '/twilio/';

const resourceSchema = z
  .object({
    sid: z.string(),
    status: z.union([z.string(), z.number()]),
    answered_by: z.string().nullable(),
    /** Of a message that failed after it was accepted. */
    error_code: z.union([z.string(), z.number()]).nullable(),
    /** Of a call to the API that was refused. */
    code: z.number(),
  })
  .partial();

type Resource = z.infer<typeof resourceSchema>;
type Kind = 'Messages' | 'Calls';

/** Twilio's own words are never passed on, since they can name the account. */
export async function callTwilio(
  context: NotifyContext,
  { account_sid, auth_token }: TwilioAccount,
  { path, form, signal }: { path: string; form?: Record<string, string>; signal: AbortSignal },
): Promise<Failure | { problem?: undefined; resource: Resource }> {
  const api = context.notify.twilioApiUrl ?? 'https://api.twilio.com';
  const { status, body, failure } = await callService(
    context,
    {
      url: `${api}/2010-04-01/Accounts/${account_sid}${path}.json`,
      headers: {
        authorization: `Basic ${Buffer.from(`${account_sid}:${auth_token}`).toString('base64')}`,
        'content-type': 'application/x-www-form-urlencoded',
      },
      body: form && String(new URLSearchParams(form)),
    },
    signal,
  );
  const resource = resourceSchema.safeParse(body).data;
  if (!failure) return resource ? { resource } : { problem: 'no_connection' };
  const detail = resource?.code ? `Twilio ${resource.code}` : failure.detail;
  if (status === 401) return { problem: 'bad_credentials', detail };
  return status === 400 ? { problem: 'undelivered', detail } : { ...failure, detail };
}

/** Where Twilio can call us about a delivery, if it can. */
export function callbackUrl(config: NotifyConfig, deliveryId: string): string | null {
  const { publicUrl, twilioApiUrl } = config;
  const isInReach = publicUrl && (twilioApiUrl || looksPublic(publicUrl));
  return isInReach ? publicUrl + CALLBACK_PATH + deliveryId : null;
}

/** Twilio signs some calls with the address's port, even the usual one, and some without. */
export function isFromTwilio(
  authToken: string,
  { url, form, signature }: { url: string; form: URLSearchParams; signature: string },
): boolean {
  const sorted = new URLSearchParams(form);
  sorted.sort();
  const fields = [...sorted].flat().join('');
  const { protocol, hostname, port, pathname, search } = new URL(url);
  const ports = ['', `:${port || (protocol === 'https:' ? 443 : 80)}`];
  return ports.some((shown) =>
    isSame(
      signature,
      createHmac('sha1', authToken)
        .update(`${protocol}//${hostname}${shown}${pathname}${search}${fields}`)
        .digest('base64'),
    ),
  );
}

export async function create(
  context: NotifyContext,
  kind: Kind,
  { id, target, signal }: Attempt,
  fieldsFor: (account: TwilioAccount) => Record<string, string>,
): Promise<Result> {
  const account: TwilioAccount = JSON.parse(target.secret);
  const StatusCallback = callbackUrl(context.notify, id);
  const form = {
    To: target.address,
    From: account.from,
    ...(StatusCallback && { StatusCallback }),
    ...fieldsFor(account),
  };
  const reply = await callTwilio(context, account, { path: `/${kind}`, form, signal });
  return reply.problem ? reply : { receipt: reply.resource.sid };
}

/** Null while a message or call is still on its way. */
export function resultOf({ status, answered_by, error_code }: Resource): Result | null {
  if (/^(machine|fax)/.test(answered_by ?? '')) return { problem: 'voicemail' };
  if (status === 'no-answer' || status === 'busy') return { problem: 'not_picked_up' };
  if (status === 'failed' || status === 'undelivered' || status === 'canceled') {
    const code = Number(error_code);
    return { problem: 'undelivered', detail: code ? `Twilio ${code}` : undefined };
  }
  const hasArrived = status === 'delivered' || status === 'read' || status === 'completed';
  return hasArrived || answered_by === 'human' ? {} : null;
}

/** Asking needs no public address. */
export function checkOf(kind: Kind): Channel['check'] {
  return async (context, { receipt, signal }) => {
    const { account } = await loadService(context.db, 'twilio');
    if (!account) return null;
    const path = `/${kind}/${encodeURIComponent(receipt)}`;
    const reply = await callTwilio(context, account, { path, signal });
    return reply.problem ? null : resultOf(reply.resource);
  };
}

/** On one line, with the link whole at its end. */
export function textOf(config: NotifyConfig, words: Words, id: string, maxLetters: number): string {
  const answer = answerOf(config, words, id);
  const text = cut(oneLine(`${words.title}. ${words.body}`), maxLetters);
  return answer ? `${text} ${answer.label}: ${answer.url}` : text;
}
