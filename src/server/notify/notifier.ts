import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../../domain/time';
import type { Context } from '../context';
import { endExpiredMemberships } from '../team/members';
import { dispatchFarm, farmsWithDueNotices } from './dispatch';
import { createSender } from './sender';

const PASS_EVERY_MS = 200;
const HEARTBEAT_TIMEOUT_MS = 10 * SECOND_MS;
const KEEP_MESSAGES_MS = 90 * DAY_MS;

/** Empties the outbox. It runs apart from the watchdog, so that sending never delays an alarm. */
export interface Notifier {
  /** Settles when all that is due now has been tried. */
  flush(): Promise<void>;
  isWorking(): boolean;
  stop(): Promise<void>;
}

/** Gives a function that does `work` when the last time was at least `everyMs` ago. */
function atMostEvery(
  everyMs: number,
  work: (now: number) => Promise<void>,
): (now: number) => Promise<void> {
  let doneAt = Number.NEGATIVE_INFINITY;
  return async (now) => {
    if (Math.abs(now - doneAt) < everyMs) return;
    doneAt = now;
    await work(now);
  };
}

/** The operator chose this address, so it may be a private one. */
async function callHeartbeat({ notify, log }: Context, stopped: AbortSignal): Promise<void> {
  if (!notify.heartbeatUrl) return;
  try {
    const signal = AbortSignal.any([stopped, AbortSignal.timeout(HEARTBEAT_TIMEOUT_MS)]);
    const answer = await fetch(notify.heartbeatUrl, { signal });
    await answer.body?.cancel();
    if (!answer.ok) log.warn(`The heartbeat address answered ${answer.status}`);
  } catch {
    if (!stopped.aborted) log.warn('The heartbeat address cannot be reached');
  }
}

function forgetOldMessages({ commit }: Context, now: number): Promise<void> {
  return commit(async ({ db }) => {
    for (const table of ['notices', 'deliveries'] as const) {
      const old = db.deleteFrom(table).where('created_at', '<', now - KEEP_MESSAGES_MS);
      await old.where('due_at', 'is', null).execute();
    }
    await db
      .deleteFrom('escalation_steps')
      .where('at', '<', now - KEEP_MESSAGES_MS)
      .execute();
  });
}

export function startNotifier(context: Context, isWatching: () => boolean): Notifier {
  const sender = createSender(context);
  const stopped = new AbortController();
  const tidy = atMostEvery(6 * HOUR_MS, (now) => forgetOldMessages(context, now));
  const beat = atMostEvery(MINUTE_MS, () => callHeartbeat(context, stopped.signal));
  let isFailing = false;
  let passes = Promise.resolve();
  let timer = setTimeout(tick);

  async function pass(): Promise<void> {
    const now = context.clock();
    const errors: unknown[] = [];
    await endExpiredMemberships(context, now).catch((error: unknown) => errors.push(error));
    for (const farmId of await farmsWithDueNotices(context.db, now)) {
      // One farm's fault must not cost the others.
      await dispatchFarm(context, farmId).catch((error: unknown) => errors.push(error));
    }
    await sender.start();
    if (errors.length > 0) throw errors[0];
    isFailing = false;
    if (isWatching()) void beat(now);
    await tidy(now);
  }

  function check(): Promise<void> {
    passes = passes.then(pass).catch((error: unknown) => {
      if (!isFailing) context.log.error({ err: error }, 'Alarms cannot be sent');
      isFailing = true;
    });
    return passes;
  }

  async function tick(): Promise<void> {
    await check();
    if (!stopped.signal.aborted) timer = setTimeout(tick, PASS_EVERY_MS);
  }

  async function flush(): Promise<void> {
    await sender.settled();
    await check();
    await sender.settled();
  }

  async function stop(): Promise<void> {
    stopped.abort();
    clearTimeout(timer);
    await passes;
    await sender.stop();
  }

  return { flush, stop, isWorking: () => !isFailing };
}
