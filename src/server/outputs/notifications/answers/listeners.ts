/** Keeps open the connections by which answers come to a server that cannot be called. */
import { randomUUID } from 'node:crypto';
import { SECOND_MS } from '../../../../domain/time/durations';
import { repeat } from '../../../platform/runtime/repeat';
import type { NotifyContext } from '../channels/config';
import { answersTopicOf } from '../channels/ntfy';
import { listenToNtfy } from './ntfy-listener';
import { giveUpListening, listenToTelegram, tokenToListenWith } from './telegram-listener';

const LOOK_EVERY_MS = SECOND_MS / 2;

type Listen = (stopped: AbortSignal) => Promise<void>;

/** `isAlone`: no other server can share the database. Gives the function that stops them. */
export function startListeners(context: NotifyContext, isAlone: boolean): () => Promise<void> {
  const { db, notify, log } = context;
  const server = { id: randomUUID(), isAlone };
  const running = new Map<string, { abort: AbortController; ended: Promise<unknown> }>();

  async function loadWanted(): Promise<Map<string, Listen>> {
    const wanted = new Map<string, Listen>();
    const token = await tokenToListenWith(context, server);
    if (token) wanted.set(token, (stopped) => listenToTelegram(context, token, stopped));
    const topics = db.selectFrom('contacts').selectAll().where('channel', '=', 'ntfy');
    for (const contact of await topics.execute()) {
      const topicUrl = answersTopicOf(notify, contact.address);
      if (!topicUrl) continue;
      wanted.set(contact.id, (stopped) => listenToNtfy(context, { ...contact, topicUrl }, stopped));
    }
    return wanted;
  }

  /** One that has ended by a fault is started again here. */
  async function look(): Promise<void> {
    const wanted = await loadWanted();
    for (const [key, { abort }] of running) if (!wanted.has(key)) abort.abort();
    for (const [key, listen] of wanted) {
      if (running.has(key)) continue;
      const abort = new AbortController();
      const ended = listen(abort.signal)
        .catch((err: unknown) => abort.signal.aborted || log.warn({ err }, 'An answer must wait'))
        .finally(() => running.delete(key));
      running.set(key, { abort, ended });
    }
  }

  const looks = repeat(LOOK_EVERY_MS, look, (err) => log.warn({ err }, 'Answers cannot be taken'));

  return async () => {
    await looks.stop();
    const all = [...running.values()];
    for (const { abort } of all) abort.abort();
    await Promise.all(all.map(({ ended }) => ended));
    // Should this fail, the lease runs out by itself.
    if (!isAlone && all.length > 0) await giveUpListening(context, server.id).catch(() => {});
  };
}
