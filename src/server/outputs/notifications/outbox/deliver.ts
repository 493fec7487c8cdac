/** One attempt at one delivery: it is claimed, decided and worded afresh, sent and recorded. */

import type { Updateable } from 'kysely';
import type { SkipReason } from '../../../../domain/codes/notifications';
import { isPaid } from '../../../../domain/notifications/ladder';
import { attemptTimeoutMs, claimMs, retryAt } from '../../../../domain/notifications/retries';
import { reviewMessage } from '../../../../domain/notifications/review';
import type { Commit } from '../../../platform/db/commit';
import type { Database } from '../../../platform/db/tables';
import type { DeliveriesTable } from '../../tables';
import { attemptSend, failureIn } from '../channels/attempt';
import type { Result, Target } from '../channels/channel';
import { CHANNEL_OF } from '../channels/channels';
import type { NotifyContext } from '../channels/config';
import { hasArrived, loadPrelude, loadQueuedNotices } from '../notices/queued';
import type { Message } from '../wording/message';
import { composeNote, type Note } from '../wording/notes';
import { withinCap } from './allowance';
import { CHECK_EVERY_MS } from './follow-ups';
import { noteTo } from './notes';
import { type Delivery, findRecipient, type Recipient, wordNotices } from './recipient';
import { actOnResult } from './results';

interface Queued extends Pick<Delivery, 'number' | 'attempts'> {
  /** It goes now, whether or not it is due: a test, or one just ahead of a later alarm's message. */
  isEarly?: boolean;
}

type Unsent = { unsent: Updateable<DeliveriesTable> & Pick<Delivery, 'due_at'> };

/** The message was tried, or else `unsent` says what became of it. */
type Outcome = { result: Result; target?: Target } | Unsent;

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
      .where((eb) => (queued.isEarly ? eb('due_at', 'is not', null) : eb('due_at', '<=', now)))
      .returningAll()
      .executeTakeFirst(),
  );
}

/** Nobody pays, or is rung, to hear of an alarm that no longer needs them. */
async function whyNotWorthPaying(
  db: Database,
  { channel, message_id }: Delivery,
  { event, needsAnswer, alerts }: Message,
): Promise<SkipReason | null> {
  if (!isPaid(channel) || needsAnswer || event === 'resolved') return null;
  if (alerts.some(({ acknowledged_at }) => acknowledged_at)) return 'answered';
  const others = db.selectFrom('deliveries').select('id').where('message_id', '=', message_id);
  const isKnown = channel === 'voice' || (await others.where(hasArrived).executeTakeFirst());
  return isKnown ? 'ended' : null;
}

async function prepare(
  context: NotifyContext,
  delivery: Delivery & Queued,
  recipient: Recipient,
): Promise<Message | Note | Unsent> {
  const { topic, created_at: at, isEarly: isPrelude } = delivery;
  const { listener, farm } = recipient;
  const now = context.clock();
  if (topic) return composeNote(context, topic, { listener, farm, at, now });
  const skip = (skipped: SkipReason) => ({ unsent: { due_at: null, finished_at: now, skipped } });
  const queued = await loadQueuedNotices(context.db, delivery, listener);
  const review = reviewMessage(queued, { listener, timeZone: farm.timezone, now, isPrelude });
  if (review.action === 'hold') return { unsent: { due_at: review.until } };
  if (review.action === 'skip') return skip(review.reason);
  const message = await wordNotices(context, delivery, recipient, review.notices);
  const reason = await whyNotWorthPaying(context.db, delivery, message);
  return reason ? skip(reason) : message;
}

async function attempt(
  context: NotifyContext,
  delivery: Delivery & Queued,
  signal: AbortSignal,
): Promise<Outcome> {
  const { id, channel, topic, farm_id: farmId } = delivery;
  const recipient = await findRecipient(context, delivery);
  if (!recipient) return { result: { problem: 'removed' } };
  const message = await prepare(context, delivery, recipient);
  if ('unsent' in message) return message;

  const { target } = recipient;
  const payload = JSON.stringify(CHANNEL_OF[channel].payload(context.notify, message, id));
  const send = () => attemptSend(context, { id, target, payload, signal });
  // Word of the cap must get through it.
  const isCounted = isPaid(channel) && topic !== 'cap_near' && topic !== 'cap_reached';
  const isRoutine = message.event === 'reminder' || message.urgency !== 'critical';
  const result = await (isCounted ? withinCap(context, { farmId, isRoutine }, send) : send());
  return { target, result };
}

/** An alarm can be answered, or end, while its message is on the way. */
async function firstFollowUp({ db }: Commit, delivery: Delivery, now: number) {
  if (CHANNEL_OF[delivery.channel].check) return now + CHECK_EVERY_MS;
  const changed = await db
    .selectFrom('notices')
    .innerJoin('alarms', 'alarms.id', 'alarm_id')
    .select('alarm_id')
    .where('message_id', '=', delivery.message_id)
    .where('event', '<>', 'resolved')
    .where('kind', '<>', 'test_alarm')
    .where((eb) => eb('acknowledged_at', 'is not', null).or('resolved_at', 'is not', null))
    .executeTakeFirst();
  return changed ? now : null;
}

async function deliverOne(
  context: NotifyContext,
  queued: Queued,
  abort: AbortController,
): Promise<boolean> {
  const delivery = await claim(context, queued);
  if (!delivery) return false;
  const { number, attempts, channel } = delivery;
  const startedAt = context.clock();
  const timer = setTimeout(() => abort.abort(), attemptTimeoutMs(attempts));
  const outcome = await attempt(context, { ...queued, ...delivery }, abort.signal).catch(
    (err: unknown): Outcome => {
      context.log.error({ err }, 'A message could not be prepared');
      return { result: { problem: 'server_fault' } };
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
    const { result, target } = outcome;
    const failure = failureIn(result);
    const notBefore = failure?.retryAfterMs && now + failure.retryAfterMs;
    const tried = { number: attempts, startedAt, notBefore };
    const due_at = failure && retryAt({ ...tried, ...failure }, delivery.give_up_at);
    const receipt = (!result.problem && result.receipt) || null;
    await (failure ? ifStillOurs : row)
      .set({ due_at, finished_at: due_at === null ? now : null, skipped: null })
      .set({ problem: failure?.problem ?? null, detail: failure?.detail ?? null })
      .set({ receipt, follow_at: receipt ? await firstFollowUp(commit, delivery, now) : null })
      .execute();
    const isPending = receipt !== null && CHANNEL_OF[channel].check !== undefined;
    if (target && !isPending) await actOnResult(commit, delivery, { target, failure }, now);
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
      if (!(await deliverOne(context, { ...earlier, isEarly: true }, abort))) return;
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

/** Tries a test once and at once, so that whoever asked can be told what became of it. */
export async function deliverTest(
  context: NotifyContext,
  farmId: string,
  target: Target,
): Promise<void> {
  const now = context.clock();
  const once = { due_at: now + claimMs(1), give_up_at: now };
  const queued = await context.commit(({ db }) =>
    db
      .insertInto('deliveries')
      .values({ ...noteTo(target, { topic: 'test', farmId, now }), ...once })
      .returning(['number', 'attempts'])
      .executeTakeFirstOrThrow(),
  );
  await deliverOne(context, { ...queued, isEarly: true }, new AbortController());
}
