import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../../domain/time/durations';
import { endExpiredMemberships } from '../../../people/team/members';
import { endExpiredSupport } from '../../../people/team/support';
import { trustedTime } from '../../../platform/db/heartbeat';
import { repeat } from '../../../platform/runtime/repeat';
import type { NotifyContext } from '../channels/config';
import { renewAllowances } from './allowance';
import { createDispatcher } from './dispatcher';
import { followUp } from './follow-ups';
import { callHeartbeat } from './heartbeat';
import { queueMornings } from './notes';
import { createSender } from './sender';

const PASS_EVERY_MS = 200;
const CHORES_EVERY_MS = 500;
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
  const isCalendarDue = atMostEvery(MINUTE_MS / 4);
  let heartbeat = Promise.resolve();

  async function pass(stopped: AbortSignal): Promise<void> {
    const now = context.clock();
    const errors: unknown[] = [];
    await endExpiredMemberships(context, now).catch((error: unknown) => errors.push(error));
    await endExpiredSupport(context, now).catch((error: unknown) => errors.push(error));
    await dispatchFarms(sender.start).catch((error: unknown) => errors.push(error));
    if (errors.length > 0) throw errors[0];
    if (isWatching() && isHeartbeatDue(now)) {
      heartbeat = callHeartbeat(context, stopped).catch((err: unknown) =>
        context.log.info({ err }, 'The heartbeat was not recorded'),
      );
    }
    if (isTidyingDue(now)) await forgetOldMessages(context, await trustedTime(context.db, now));
  }

  const passes = repeat(PASS_EVERY_MS, pass, (err) =>
    context.log.error({ err }, 'Alarms cannot be sent'),
  );

  async function doChores(stopped: AbortSignal): Promise<void> {
    const now = context.clock();
    if (isCalendarDue(now)) {
      await renewAllowances(context, now);
      await queueMornings(context, now);
    }
    await followUp(context, stopped);
  }

  // Apart from the passes, since a chore may wait on a service.
  const chores = repeat(CHORES_EVERY_MS, doChores, (err) =>
    context.log.warn({ err }, 'Messages cannot be followed up'),
  );

  async function flush(): Promise<void> {
    await sender.settled();
    await chores.run();
    await passes.run();
    await sender.settled();
  }

  async function stop(): Promise<void> {
    await Promise.all([passes.stop(), chores.stop()]);
    await heartbeat;
    await sender.stop();
  }

  return { flush, stop, isWorking: () => !passes.isFailing() };
}
