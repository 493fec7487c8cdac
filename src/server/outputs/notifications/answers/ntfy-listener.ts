/** Follows the topic to which an ntfy button posts, where it cannot call the server itself. */
import type { IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { MINUTE_MS, SECOND_MS } from '../../../../domain/time/durations';
import type { ContactsTable } from '../../tables';
import type { NotifyContext } from '../channels/config';
import { guardedRequest } from '../channels/post';
import { reconsiderUser } from '../notices/notices';
import { answer, findByToken } from './answer';

/** ntfy writes a line every 45 seconds. */
const MAX_SILENCE_MS = 2 * MINUTE_MS;
const MAX_LINE_LETTERS = 16_000;
/** Each try counts against the same limit as an alarm does. */
const PAUSE_MS = { first: SECOND_MS, max: MINUTE_MS };

const lineSchema = z.object({ event: z.literal('message'), message: z.string() });

type Followed = Pick<ContactsTable, 'id' | 'user_id'> & { topicUrl: string };

async function takeLines(context: NotifyContext, stream: IncomingMessage, onData: () => void) {
  let rest = '';
  for await (const chunk of stream.setEncoding('utf8')) {
    onData();
    const lines = `${rest}${chunk}`.split('\n');
    rest = lines.pop() ?? '';
    if (rest.length > MAX_LINE_LETTERS) return;
    for (const line of lines.filter(Boolean)) {
      const token = lineSchema.safeParse(JSON.parse(line)).data?.message.trim();
      const held = token && (await findByToken(context, token));
      if (held) await answer(context, held);
    }
  }
}

/** So that the screens know of a server that is out of reach before there is an alarm to send. */
function noteConnection({ commit, clock }: NotifyContext, contact: Followed, isUp: boolean) {
  return commit(async (within) => {
    const row = { target: contact.id, problem: 'no_connection' } as const;
    const { db } = within;
    const cleared = db.deleteFrom('failing_targets').where((eb) => eb.and(row));
    const marked = db
      .insertInto('failing_targets')
      .values(row)
      .onConflict((conflict) => conflict.doNothing());
    const change = isUp ? cleared.returning('target') : marked.returning('target');
    const changed = await change.executeTakeFirst();
    if (changed) await reconsiderUser(within, contact.user_id, clock());
  });
}

export async function listenToNtfy(
  context: NotifyContext,
  contact: Followed,
  stopped: AbortSignal,
): Promise<void> {
  // What was pressed while we were away counts too, and an answer taken twice does no harm.
  const url = `${contact.topicUrl}/json?since=all`;
  for (let failures = 0; !stopped.aborted; failures += 1) {
    const abort = new AbortController();
    const giveUp = (): void => abort.abort();
    const silence = setTimeout(giveUp, MAX_SILENCE_MS);
    stopped.addEventListener('abort', giveUp);
    try {
      const stream = await guardedRequest(context.notify, { url }, abort.signal).catch(() => null);
      if (stopped.aborted) return;
      if (stream || failures > 1) await noteConnection(context, contact, stream !== null);
      if (stream?.statusCode === 200) {
        const openedAt = performance.now();
        await takeLines(context, stream, () => silence.refresh()).catch(() => {});
        if (performance.now() - openedAt > PAUSE_MS.max) failures = 0;
      }
    } finally {
      giveUp();
      clearTimeout(silence);
      stopped.removeEventListener('abort', giveUp);
    }
    await sleep(Math.min(PAUSE_MS.first * 2 ** failures, PAUSE_MS.max), null, { signal: stopped });
  }
}
