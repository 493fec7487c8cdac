/** Asks Telegram for what people have done, which needs no public address. */
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { SendProblem } from '../../../../domain/codes/notifications';
import { attemptTimeoutMs } from '../../../../domain/notifications/retries';
import { SECOND_MS } from '../../../../domain/time/durations';
import { isStorageFailure } from '../../../platform/db/failures';
import { orFailure } from '../channels/attempt';
import type { NotifyContext } from '../channels/config';
import { loadService, reconsiderContacts, selectChats } from '../channels/services';
import { callBot } from '../channels/telegram';
import { takeUpdate } from './telegram-updates';

const HOLD_SECONDS = 20;
const PAUSE_MS = { idle: 200, failed: 2 * SECOND_MS };
const LEASE_MS = 15 * SECOND_MS;

const updatesSchema = z.array(z.looseObject({ update_id: z.number() })).catch([]);

/**
 * The bot's token, if this server is the one to listen: Telegram serves one at a time. A lease that
 * runs too far ahead is from before the clock was set back.
 */
export async function tokenToListenWith(
  { db, commit, clock }: NotifyContext,
  server: { id: string; isAlone: boolean },
): Promise<string | undefined> {
  const { account, listener, listens_until: until = null } = await loadService(db, 'telegram');
  if (!account || server.isAlone) return account?.token;
  const leftMs = (until ?? 0) - clock();
  const isHeld = leftMs > 0 && leftMs <= 2 * LEASE_MS;
  if (isHeld && listener !== server.id) return undefined;
  if (isHeld && leftMs > LEASE_MS / 2) return account.token;
  const taken = await commit((within) =>
    within.db
      .updateTable('services')
      .set({ listener: server.id, listens_until: clock() + LEASE_MS })
      .where('name', '=', 'telegram')
      .where('listens_until', until === null ? 'is' : '=', until)
      .returning('name')
      .executeTakeFirst(),
  );
  return taken && account.token;
}

export function giveUpListening({ commit }: NotifyContext, serverId: string): Promise<unknown> {
  return commit(({ db }) =>
    db
      .updateTable('services')
      .set({ listener: null, listens_until: null })
      .where('listener', '=', serverId)
      .execute(),
  );
}

/** This is how the screens know that alarms cannot leave, before there is one to send. */
async function noteProblem(context: NotifyContext, problem: SendProblem | null): Promise<void> {
  if (((await loadService(context.db, 'telegram')).problem ?? null) === problem) return;
  context.log.warn(problem ? `Telegram fails: ${problem}` : 'Telegram works again');
  await context.commit(async (commit) => {
    await reconsiderContacts(commit, context.clock());
    await commit.db
      .updateTable('services')
      .set({ problem })
      .where('name', '=', 'telegram')
      .execute();
    if (problem) return;
    // Or a chat whose last message fell in the outage would be passed over by the next alarm.
    await commit.db
      .deleteFrom('failing_targets')
      .where('problem', 'in', ['no_connection', 'no_answer'])
      .where('target', 'in', selectChats(commit.db))
      .execute();
  });
}

export async function listenToTelegram(
  context: NotifyContext,
  token: string,
  stopped: AbortSignal,
): Promise<void> {
  async function call(method: string, fields: object, holdMs = 0) {
    const abort = new AbortController();
    const giveUp = (): void => abort.abort();
    const timer = setTimeout(giveUp, holdMs + attemptTimeoutMs(1));
    stopped.addEventListener('abort', giveUp);
    const bot = { token, method, signal: abort.signal };
    const reply = await orFailure(context, abort.signal, () => callBot(context, bot, fields));
    clearTimeout(timer);
    stopped.removeEventListener('abort', giveUp);
    return reply;
  }

  // An offset only confirms what was taken. It is not kept, since ids start anew after a quiet week.
  let offset: number | undefined;
  let failures = 0;
  for (let timeout = 0; !stopped.aborted; ) {
    const asked = { offset, timeout, allowed_updates: ['message', 'callback_query'] };
    const reply = await call('getUpdates', asked, timeout * SECOND_MS);
    if (stopped.aborted) return;
    failures = reply.problem ? failures + 1 : 0;
    timeout = reply.problem ? 0 : HOLD_SECONDS;
    if (reply.problem) {
      // Only a conflict is a refusal that leaves sending unharmed.
      const isDown = reply.problem === 'refused' && reply.detail !== 'HTTP 409';
      if (failures > 1) await noteProblem(context, isDown ? 'no_connection' : reply.problem);
      await sleep(reply.retryAfterMs ?? PAUSE_MS.failed, null, { signal: stopped });
      continue;
    }
    await noteProblem(context, null);
    offset = undefined;
    for (const update of updatesSchema.parse(reply.result)) {
      const inReturn = await takeUpdate(context, update).catch((err: unknown) => {
        // With the database away it is asked for again. Any other must not block all that follow.
        if (isStorageFailure(err)) throw err;
        context.log.error({ err }, 'A message from Telegram was not understood');
        return null;
      });
      // Not waited for, so that one slow chat holds up nobody's answer.
      if (inReturn) void call(inReturn.method, inReturn.fields);
      offset = update.update_id + 1;
    }
    if (offset === undefined) await sleep(PAUSE_MS.idle, null, { signal: stopped });
  }
}
