import { unescape as percentDecode } from 'node:querystring';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../../../../domain/time/durations';
import { endExpiredMemberships } from '../../../people/team/members';
import { trustedTime } from '../../../platform/db/heartbeat';
import { repeat } from '../../../platform/runtime/repeat';
import type { NotifyContext } from '../channels/config';
import { createDispatcher } from './dispatcher';
import { createSender } from './sender';

const TIMEOUT_MS = 10 * SECOND_MS;

/** `fetch` refuses an address that holds a password, so that goes in a header. */
function get(address: string, signal: AbortSignal): Promise<Response> {
  const { username, password, origin, pathname, search } = new URL(address);
  const basic = Buffer.from(percentDecode(`${username}:${password}`)).toString('base64');
  const headers = username || password ? { authorization: `Basic ${basic}` } : undefined;
  return fetch(origin + pathname + search, { headers, signal });
}

/** Tells an outside monitor that we run. The operator chose its address, so it may be private. */
async function callHeartbeat({ notify, log }: NotifyContext, stopped: AbortSignal): Promise<void> {
  if (!notify.heartbeatUrl) return;
  try {
    const signal = AbortSignal.any([stopped, AbortSignal.timeout(TIMEOUT_MS)]);
    const answer = await get(notify.heartbeatUrl, signal);
    await answer.body?.cancel();
    if (!answer.ok) log.warn(`The heartbeat address answered ${answer.status}`);
  } catch {
    if (!stopped.aborted) log.warn('The heartbeat address cannot be reached');
  }
}

const PASS_EVERY_MS = 200;
const KEEP_MESSAGES_MS = 90 * DAY_MS;

/** Empties the outbox. It runs apart from the watchdog, so that sending never delays an alarm. */
interface Notifier {
  /** Settles when all that is due now has been tried. */
  flush(): Promise<void>;
  isWorking(): boolean;
  stop(): Promise<void>;
}

/** Gives a function that says yes when its last yes was at least `everyMs` ago. */
function atMostEvery(everyMs: number): (now: number) => boolean {
  let doneAt = Number.NEGATIVE_INFINITY;
  return (now) => {
    const isDue = Math.abs(now - doneAt) >= everyMs;
    if (isDue) doneAt = now;
    return isDue;
  };
}

function forgetOldMessages({ commit }: NotifyContext, now: number): Promise<void> {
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

export function startNotifier(context: NotifyContext, isWatching: () => boolean): Notifier {
  const sender = createSender(context);
  const dispatchFarms = createDispatcher(context);
  const isTidyingDue = atMostEvery(6 * HOUR_MS);
  const isHeartbeatDue = atMostEvery(MINUTE_MS);

  async function pass(stopped: AbortSignal): Promise<void> {
    const now = context.clock();
    const errors: unknown[] = [];
    await endExpiredMemberships(context, now).catch((error: unknown) => errors.push(error));
    await dispatchFarms(sender.start).catch((error: unknown) => errors.push(error));
    if (errors.length > 0) throw errors[0];
    if (isWatching() && isHeartbeatDue(now)) void callHeartbeat(context, stopped);
    if (isTidyingDue(now)) await forgetOldMessages(context, await trustedTime(context.db, now));
  }

  const passes = repeat(PASS_EVERY_MS, pass, (err) =>
    context.log.error({ err }, 'Alarms cannot be sent'),
  );

  async function flush(): Promise<void> {
    await sender.settled();
    await passes.run();
    await sender.settled();
  }

  async function stop(): Promise<void> {
    await passes.stop();
    await sender.stop();
  }

  return { flush, stop, isWorking: () => !passes.isFailing() };
}
