/** Goes back to messages that a service has accepted: to reword them, or to learn their fate. */
import { attemptTimeoutMs, claimMs } from '../../../../domain/notifications/retries';
import { DAY_MS, SECOND_MS } from '../../../../domain/time/durations';
import { attemptSend, failureIn, orFailure } from '../channels/attempt';
import type { Result, Target } from '../channels/channel';
import { CHANNEL_OF } from '../channels/channels';
import type { NotifyContext } from '../channels/config';
import { type Delivery, findRecipient, type Recipient, reword } from './recipient';
import { actOnResult } from './results';

export const CHECK_EVERY_MS: number = 5 * SECOND_MS;
/** Many networks never report a text's arrival. By then it has been accepted, and has not failed. */
const CHECK_FOR_MS = 90 * SECOND_MS;
/** A group takes 20 messages a minute, and a new alarm must find room among them. */
const REWORDS = { max: 3, everyMs: 20 * SECOND_MS };
const BATCH_SIZE = 200;

/** Says whether `follow_at` was still as it had been read. Of several servers one wins. */
async function putOff({ commit }: NotifyContext, delivery: Delivery, follow_at: number | null) {
  const moved = await commit(({ db }) =>
    db
      .updateTable('deliveries')
      .set({ follow_at })
      .where('number', '=', delivery.number)
      .where('follow_at', '=', delivery.follow_at)
      .returning('number')
      .executeTakeFirst(),
  );
  return moved !== undefined;
}

/** Records the fate of a paid message or call, once. A code has no target yet. */
export function settle(
  context: NotifyContext,
  delivery: Delivery,
  target: Target | undefined,
  result: Result,
): Promise<void> {
  const failure = failureIn(result);
  return context.commit(async (commit) => {
    const settled = await commit.db
      .updateTable('deliveries')
      .set({ follow_at: null, problem: failure?.problem ?? null, detail: failure?.detail ?? null })
      .where('number', '=', delivery.number)
      .where('follow_at', 'is not', null)
      .returning('number')
      .executeTakeFirst();
    if (!settled) return;
    if (target) await actOnResult(commit, delivery, { target, failure }, context.clock());
    commit.touchFarm(delivery.farm_id);
  });
}

/** Gives when to try again, or null. */
async function sendRewording(
  context: NotifyContext,
  delivery: Delivery,
  recipient: Recipient,
  signal: AbortSignal,
): Promise<number | null> {
  const { id, channel, receipt, created_at } = delivery;
  const message = await reword(context, delivery, recipient);
  if (!message || !receipt) return null;
  const payload = JSON.stringify(CHANNEL_OF[channel].payload(context.notify, message, id));
  const { target } = recipient;
  const failure = failureIn(await attemptSend(context, { id, target, payload, signal, receipt }));
  // A 400 is for a message that the person has deleted.
  const mayPass = failure && failure.problem !== 'blocked' && failure.detail !== 'HTTP 400';
  const now = context.clock();
  return mayPass && now - created_at < DAY_MS
    ? now + (failure.retryAfterMs ?? REWORDS.everyMs)
    : null;
}

async function follow(context: NotifyContext, due: Delivery, stopped: AbortSignal): Promise<void> {
  const delivery = { ...due, follow_at: context.clock() + claimMs(1) };
  if (!(await putOff(context, due, delivery.follow_at))) return;
  const recipient = await findRecipient(context, delivery);
  const { check } = CHANNEL_OF[delivery.channel];
  const signal = AbortSignal.any([stopped, AbortSignal.timeout(attemptTimeoutMs(1))]);
  if (!check) {
    const again = recipient && (await sendRewording(context, delivery, recipient, signal));
    await putOff(context, delivery, again);
    return;
  }
  const sent = { receipt: delivery.receipt ?? '', signal };
  const asked = await orFailure(context, signal, async () => ({
    fate: await check(context, sent),
  }));
  const isOverdue = Math.abs(context.clock() - (delivery.finished_at ?? 0)) >= CHECK_FOR_MS;
  const fate = 'fate' in asked ? asked.fate : null;
  if (fate || isOverdue) await settle(context, delivery, recipient?.target, fate ?? {});
  else await putOff(context, delivery, context.clock() + CHECK_EVERY_MS);
}

/** Each target's in turn, the newest first, and no target waits on another. */
export async function followUp(context: NotifyContext, stopped: AbortSignal): Promise<void> {
  const now = context.clock();
  const due = await context.db
    .selectFrom('deliveries')
    .selectAll()
    .where('follow_at', '<=', now)
    .orderBy('follow_at')
    .limit(BATCH_SIZE)
    .execute();
  due.sort((a, b) => b.number - a.number);
  const turns = [...new Set(due.map(({ target }) => target))].map(async (id) => {
    for (const [place, delivery] of due.filter(({ target }) => target === id).entries()) {
      if (stopped.aborted) return;
      const round = CHANNEL_OF[delivery.channel].canReword ? Math.floor(place / REWORDS.max) : 0;
      if (round === 0) await follow(context, delivery, stopped);
      else await putOff(context, delivery, now + round * REWORDS.everyMs);
    }
  });
  for (const turn of await Promise.allSettled(turns)) {
    if (turn.status === 'rejected') throw turn.reason;
  }
}
