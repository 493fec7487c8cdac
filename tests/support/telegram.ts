import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { Json } from './api';

export const BOT_TOKEN = '7001:AAH-secret_of_the_bot';

const refusal = (error_code: number, description: string, parameters?: object) => ({
  ok: false,
  error_code,
  description,
  parameters,
});

/** A stand-in for Telegram's Bot API on loopback, written from core.telegram.org/bots/api. */
export async function startTelegram() {
  const news = new EventEmitter().setMaxListeners(0);
  const started = new Set<number>();
  const toasts = new Map<string, string>();
  let updates: Json[] = [];
  let count = 0;
  let newestPoll: unknown;

  function post(update: object) {
    count += 1;
    updates.push({ update_id: count, ...update });
    news.emit('wake');
  }

  async function getUpdates({ offset = 0, timeout = 0 }: Json, closed: AbortSignal) {
    if (telegram.hasWebhook)
      return refusal(409, "Conflict: can't use getUpdates method while webhook is active");
    newestPoll = closed;
    news.emit('wake');
    updates = updates.filter(({ update_id }) => update_id >= offset);
    if (updates.length === 0 && timeout > 0)
      await once(news, 'wake', { signal: closed }).catch(() => {});
    if (newestPoll === closed || closed.aborted) return { ok: true, result: updates };
    telegram.conflicts += 1;
    return refusal(409, 'Conflict: terminated by other getUpdates request');
  }

  function write(method: string, fields: Json) {
    const { chat_id, text, message_id, reply_markup } = fields;
    const next = telegram.refusals.shift();
    if (next) return refusal(...next);
    if (!started.has(chat_id)) return refusal(400, 'Bad Request: chat not found');
    if (text.length > 4096) return refusal(400, 'Bad Request: message is too long');
    const button = reply_markup?.inline_keyboard[0]?.[0];
    if (Buffer.byteLength(button?.callback_data ?? '') > 64)
      return refusal(400, 'Bad Request: BUTTON_DATA_INVALID');
    if (method === 'sendMessage') {
      const message = { ...fields, button, message_id: telegram.messages.length + 1 };
      telegram.messages.push(message);
      return { ok: true, result: { message_id: message.message_id } };
    }
    const message = telegram.messages[message_id - 1];
    if (message.text === text) return refusal(400, 'Bad Request: message is not modified');
    telegram.messages[message_id - 1] = { ...fields, button };
    return { ok: true, result: { message_id } };
  }

  async function answer(path: string, fields: Json, closed: AbortSignal): Promise<Json> {
    const [, bot, method = ''] = path.split('/');
    if (bot !== `bot${BOT_TOKEN}`) return refusal(401, 'Unauthorized');
    if (method === 'getMe')
      return { ok: true, result: { id: 7001, is_bot: true, username: 'hill_farm_bot' } };
    if (method === 'getUpdates') return getUpdates(fields, closed);
    if (method === 'deleteWebhook') telegram.hasWebhook = false;
    else if (method === 'answerCallbackQuery') toasts.set(fields.callback_query_id, fields.text);
    else return write(method, fields);
    news.emit('toast');
    return { ok: true, result: true };
  }

  const server = createServer(async (request, response) => {
    const closed = new AbortController();
    response.on('close', () => closed.abort());
    const fields = await json(request).catch(() => ({}));
    if (telegram.state === 'hanging') return;
    if (telegram.state === 'down') return void response.writeHead(502).end('<h1>Bad Gateway</h1>');
    const reply = await answer(request.url ?? '', fields, closed.signal);
    response.writeHead(reply.error_code ?? 200, { 'content-type': 'application/json' });
    response.end(JSON.stringify(reply));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const telegram = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    state: 'up' as 'up' | 'down' | 'hanging',
    hasWebhook: true,
    conflicts: 0,
    /** What the next messages are refused with. */
    refusals: [] as Parameters<typeof refusal>[],
    /** As they stand, edits included. */
    messages: [] as Json[],
    inChat: (id: number): Json[] => telegram.messages.filter(({ chat_id }) => chat_id === id),
    /** A person opens a link. A group's id is negative. */
    open(link: string, id: number) {
      const code = [...new URL(link).searchParams.values()][0];
      const chat =
        id < 0
          ? { id, type: 'group', title: 'Night shift' }
          : { id, type: 'private', first_name: 'Samir' };
      started.add(id);
      post({
        message: {
          chat,
          from: { id: Math.abs(id) },
          text: `/start${id < 0 ? '@hill_farm_bot' : ''} ${code}`,
        },
      });
    },
    /** A person presses a button. Gives what the bot shows them. */
    async press({ callback_data: data }: Json, from: number) {
      const id = `press-${count}`;
      post({ callback_query: { id, from: { id: from }, data } });
      while (!toasts.has(id)) await once(news, 'toast');
      return toasts.get(id);
    },
    hangUp: () => server.closeAllConnections(),
    async close() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
  return telegram;
}

export type Telegram = Awaited<ReturnType<typeof startTelegram>>;
