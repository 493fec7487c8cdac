/** Sends the deliveries that are due. Each target has a lane of its own, so none waits on another. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Selectable } from 'kysely';
import type { ChannelName } from '../../domain/notify/codes';
import { attemptTimeoutMs, claimMs, retryAt } from '../../domain/notify/retries';
import type { Context } from '../context';
import { attemptSend, findTarget, noteResult } from './attempt';
import type { Failure } from './channels/channel';
import { CHANNEL_OF } from './channels/channels';
import type { DeliveriesTable } from './tables';

const STOP_GRACE_MS = 2000;

type Delivery = Selectable<DeliveriesTable>;

export interface Sender {
  /** Opens a lane for each target that has something due. It does not wait for them. */
  start(): Promise<void>;
  /** Settles when the lanes that are open now have closed. */
  settled(): Promise<void>;
  stop(): Promise<void>;
}

/** Of several servers one wins. Should it die, the delivery falls due again by itself. */
async function claimNext(context: Context, target: string): Promise<Delivery | undefined> {
  const now = context.clock();
  const next = await context.db
    .selectFrom('deliveries')
    .select(['number', 'attempts'])
    .where('target', '=', target)
    .where('due_at', '<=', now)
    .orderBy('due_at')
    .orderBy('number')
    .limit(1)
    .executeTakeFirst();
  if (!next) return undefined;
  const attempts = next.attempts + 1;
  return context.commit(({ db }) =>
    db
      .updateTable('deliveries')
      .set({ attempts, due_at: now + claimMs(attempts) })
      .where('number', '=', next.number)
      .where('attempts', '=', next.attempts)
      .where('due_at', '<=', now)
      .returningAll()
      .executeTakeFirst(),
  );
}

async function deliver(
  context: Context,
  delivery: Delivery,
  abort: AbortController,
): Promise<void> {
  const { id, payload, attempts, farm_id } = delivery;
  const startedAt = context.clock();
  const target = await findTarget(context, farm_id, delivery.target);
  const timer = setTimeout(() => abort.abort(), attemptTimeoutMs(attempts));
  const failure: Failure | null = target
    ? await attemptSend(context, { id, target, payload, signal: abort.signal })
    : { problem: 'removed' };
  clearTimeout(timer);

  const due_at =
    failure && retryAt({ number: attempts, startedAt, ...failure }, delivery.give_up_at);
  const finished_at = due_at === null ? context.clock() : null;
  await context.commit(async (commit) => {
    const update = commit.db
      .updateTable('deliveries')
      .set({
        due_at,
        finished_at,
        problem: failure?.problem ?? null,
        detail: failure?.detail ?? null,
      })
      .where('number', '=', delivery.number);
    // A late failure must not undo what a newer attempt did. A late success still counts.
    await (failure
      ? update.where('attempts', '=', attempts).where('finished_at', 'is', null)
      : update
    ).execute();
    if (target) await noteResult(commit, farm_id, target, failure, context.clock());
  });
}

export function createSender(context: Context): Sender {
  const lanes = new Map<string, { channel: ChannelName; closed: Promise<void> }>();
  const attempts = new Set<AbortController>();
  let isStopped = false;

  async function runLane(target: string): Promise<void> {
    while (!isStopped) {
      const abort = new AbortController();
      attempts.add(abort);
      try {
        const delivery = await claimNext(context, target);
        if (!delivery) return;
        await deliver(context, delivery, abort);
      } finally {
        attempts.delete(abort);
      }
    }
  }

  async function start(): Promise<void> {
    const due = await context.db
      .selectFrom('deliveries')
      .select(['target', 'channel'])
      .where('due_at', '<=', context.clock())
      .orderBy('due_at')
      .execute();
    const open = { push: 0, email: 0, webhook: 0 };
    for (const { channel } of lanes.values()) open[channel] += 1;
    for (const { target, channel } of due) {
      if (lanes.has(target) || open[channel] >= CHANNEL_OF[channel].mostAtOnce) continue;
      open[channel] += 1;
      const closed = runLane(target)
        .catch((error: unknown) => context.log.error({ err: error }, 'A delivery was not recorded'))
        .finally(() => lanes.delete(target));
      lanes.set(target, { channel, closed });
    }
  }

  async function settled(): Promise<void> {
    await Promise.all([...lanes.values()].map(({ closed }) => closed));
  }

  /** An attempt that is cut short may have arrived, and would be sent twice: let it end first. */
  async function stop(): Promise<void> {
    isStopped = true;
    await Promise.race([settled(), sleep(STOP_GRACE_MS, null, { ref: false })]);
    for (const attempt of attempts) attempt.abort();
    await settled();
  }

  return { start, settled, stop };
}
