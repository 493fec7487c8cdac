/** As https://core.telegram.org/bots/api describes. */
import { z } from 'zod';
import { readRetryAfter } from '../../../../domain/notifications/retries';
import { cut, type Words } from '../wording/message';
import { type Channel, contactTargets, type Failure } from './channel';
import { answerOf, type NotifyConfig, type NotifyContext } from './config';
import { callService } from './post';

/** A message holds 4,096 UTF-16 units, and a letter can take two. */
const MAX_LETTERS = { title: 200, body: 1800 };
const ICONS = { critical: '🚨 ', warning: '⚠️ ', calm: '' };

export interface Bot {
  token: string;
  username: string;
}

const replySchema = z.object({
  ok: z.boolean(),
  result: z.unknown().optional(),
  description: z.string().default(''),
  parameters: z
    .object({ retry_after: z.number(), migrate_to_chat_id: z.number() })
    .partial()
    .default({}),
});

/** Telegram's own words are never passed on: a proxy's could repeat the address, with the token. */
export async function callBot(
  context: NotifyContext,
  { token, method, signal }: { token: string; method: string; signal: AbortSignal },
  fields: object,
): Promise<Failure | { problem?: undefined; result: unknown }> {
  const url = `${context.notify.telegramApiUrl ?? 'https://api.telegram.org'}/bot${token}/${method}`;
  const call = (more: object) => {
    const body = JSON.stringify({ ...fields, ...more });
    return callService(
      context,
      { url, headers: { 'content-type': 'application/json' }, body },
      signal,
    );
  };
  const first = await call({});
  // A group gets a new id when it grows into a supergroup.
  const chat_id = replySchema.safeParse(first.body).data?.parameters.migrate_to_chat_id;
  const { status, body, failure } = chat_id ? await call({ chat_id }) : first;
  const reply = replySchema.safeParse(body).data;
  const detail = `HTTP ${status}`;
  if (!reply) return { problem: 'no_connection', detail };
  if (reply.ok || reply.description.includes('not modified')) return { result: reply.result };
  if (status === 401 || status === 404) return { problem: 'bad_credentials', detail };
  if (status === 403 || reply.description.includes('chat not found')) {
    return { problem: 'blocked', detail };
  }
  const retryAfterMs = readRetryAfter(reply.parameters.retry_after, 0) ?? failure?.retryAfterMs;
  return { problem: failure?.problem ?? 'refused', detail, retryAfterMs };
}

/** It has no `parse_mode`, so no name can be markup. */
function payload(config: NotifyConfig, words: Words, id: string): object {
  const title = ICONS[words.urgency] + cut(words.title, MAX_LETTERS.title);
  const answer = answerOf(config, words, id);
  const buttons = answer ? [[{ text: answer.label, callback_data: answer.token }]] : [];
  return {
    text: `${title}\n${cut(words.body, MAX_LETTERS.body)}`,
    entities: [{ type: 'bold', offset: 0, length: title.length }],
    link_preview_options: { is_disabled: true },
    reply_markup: { inline_keyboard: buttons },
  };
}

export const telegram: Channel = {
  // A bot may send 30 messages a second.
  concurrency: 12,
  canReword: true,
  targets: contactTargets('telegram'),
  payload,
  async send(context, { target, payload: json, signal, receipt }) {
    const { token }: Bot = JSON.parse(target.secret);
    const method = receipt ? 'editMessageText' : 'sendMessage';
    const place = { chat_id: Number(target.address), message_id: Number(receipt) || undefined };
    const reply = await callBot(
      context,
      { token, method, signal },
      { ...JSON.parse(json), ...place },
    );
    if (reply.problem) return reply;
    const sent = z.object({ message_id: z.number() }).safeParse(reply.result).data;
    return { receipt: sent && String(sent.message_id) };
  },
};
