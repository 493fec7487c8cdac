/** One attempt at one delivery: it is claimed, decided and worded afresh, sent and recorded. */

import type { Selectable, Updateable } from 'kysely';
import { attemptTimeoutMs, claimMs, retryAt } from '../../../../domain/notifications/retries';
import { reviewMessage } from '../../../../domain/notifications/review';
import { loadFarm } from '../../../people/farms/farms';
import type { DeliveriesTable } from '../../tables';
import { attemptSend, noteResult } from '../channels/attempt';
import type { Failure, Target } from '../channels/channel';
import { CHANNEL_OF } from '../channels/channels';
import type { NotifyContext } from '../channels/config';
import { audienceOf } from '../notices/audience';
import { loadPrelude, loadQueuedNotices, loadSurroundings } from '../notices/queued';
import { composeMessage } from '../wording/message';

type Delivery = Selectable<DeliveriesTable>;

interface Queued extends Pick<Delivery, 'number' | 'attempts'> {
  /** It goes just ahead of a later alarm's message, whether or not it is due. */
  isPrelude?: boolean;
}

/** The message was tried, or else `unsent` says what became of it. */
type Outcome =
  | { failure: Failure | null; target?: Target }
  | { unsent: Updateable<DeliveriesTable> & Pick<Delivery, 'due_at'> };

/** Of several servers one wins. Should it die, the delivery falls due again by itself. */
function claim(context: NotifyContext, queued: Queued): Promise<Delivery | undefined> {
  const now = context.clock();
  const attempts = queued.attempts + 1;
  return context.commit(({ db }) =>
    db
      .updateTable('deliveries')
      .set({ attempts, due_at: now + claimMs(attempts) })
      .where('number', '=', queued.number)
      .where('attempts', '=', queued.attempts)
      .where((eb) => (queued.isPrelude ? eb('due_at', 'is not', null) : eb('due_at', '<=', now)))
      .returningAll()
      .executeTakeFirst(),
  );
}

async function attempt(
  context: NotifyContext,
  delivery: Delivery & Queued,
  signal: AbortSignal,
): Promise<Outcome> {
  const { db, notify } = context;
  const { id, farm_id, created_at: at, isPrelude } = delivery;
  const now = context.clock();
  const channel = CHANNEL_OF[delivery.channel];
  const audience = await audienceOf(db, farm_id, now);
  const target = (await channel.targets(context, audience)).find(
    ({ id }) => id === delivery.target,
  );
  const listener = audience.find(({ id }) => id === target?.listener);
  if (!target || !listener) return { failure: { problem: 'removed' } };

  const { farm } = await loadFarm(context, farm_id);
  const queued = await loadQueuedNotices(db, delivery, listener);
  const review = reviewMessage(queued, { listener, timeZone: farm.timezone, now, isPrelude });
  if (review.action === 'hold') return { unsent: { due_at: review.until } };
  if (review.action === 'skip') {
    return { unsent: { due_at: null, finished_at: now, skipped: review.reason } };
  }
  const { notices } = review;
  const surroundings = await loadSurroundings(db, farm_id, notices, now).catch((err: unknown) => {
    // Another device's damaged row must not keep this alarm from being told.
    context.log.error({ err }, 'A message goes without its latest facts');
    return {};
  });
  const message = composeMessage(notices, surroundings, { listener, farm, at, now });
  const payload = JSON.stringify(channel.payload(notify, message, id));
  return { target, failure: await attemptSend(context, { id, target, payload, signal }) };
}

async function deliverOne(
  context: NotifyContext,
  queued: Queued,
  abort: AbortController,
): Promise<boolean> {
  const delivery = await claim(context, queued);
  if (!delivery) return false;
  const { number, attempts, farm_id } = delivery;
  const startedAt = context.clock();
  const timer = setTimeout(() => abort.abort(), attemptTimeoutMs(attempts));
  const outcome = await attempt(context, { ...queued, ...delivery }, abort.signal).catch(
    (err: unknown): Outcome => {
      context.log.error({ err }, 'A message could not be prepared');
      return { failure: { problem: 'server_fault' } };
    },
  );
  clearTimeout(timer);

  return context.commit(async (commit) => {
    const now = context.clock();
    const row = commit.db.updateTable('deliveries').where('number', '=', number);
    // A late failure must not undo what a newer attempt did. A late success still counts.
    const ifStillOurs = row.where('attempts', '=', attempts).where('finished_at', 'is', null);
    if ('unsent' in outcome) {
      await ifStillOurs.set({ ...outcome.unsent, attempts: queued.attempts }).execute();
      return outcome.unsent.due_at === null;
    }
    const { failure, target } = outcome;
    const due_at =
      failure && retryAt({ number: attempts, startedAt, ...failure }, delivery.give_up_at);
    const result = { problem: failure?.problem ?? null, detail: failure?.detail ?? null };
    await (failure ? ifStillOurs : row)
      .set({ due_at, finished_at: due_at === null ? now : null, skipped: null, ...result })
      .execute();
    if (target) await noteResult(commit, farm_id, target, failure, now);
    return due_at === null;
  });
}

/** It gets one try and a few seconds in all, so that an old message cannot hold up a new alarm. */
async function sendPrelude(
  context: NotifyContext,
  queued: Queued,
  signal: AbortSignal,
): Promise<void> {
  const prelude = await loadPrelude(context.db, queued);
  if (prelude.length === 0) return;
  const abort = new AbortController();
  const stop = (): void => abort.abort();
  const timer = setTimeout(stop, attemptTimeoutMs(1));
  signal.addEventListener('abort', stop);
  try {
    for (const earlier of prelude) {
      if (abort.signal.aborted) return;
      if (!(await deliverOne(context, { ...earlier, isPrelude: true }, abort))) return;
    }
  } finally {
    clearTimeout(timer);
  }
}

/** Says whether the delivery is now finished, in one way or another. */
export async function deliver(
  context: NotifyContext,
  { number, attempts, channel }: Pick<Delivery, 'number' | 'attempts' | 'channel'>,
  abort: AbortController,
): Promise<boolean> {
  // A webhook keeps its own list, so it hears an alarm end before the same one starts again.
  if (channel === 'webhook') await sendPrelude(context, { number, attempts }, abort.signal);
  return !abort.signal.aborted && deliverOne(context, { number, attempts }, abort);
}
