import { setImmediate } from 'node:timers/promises';
import { checkWatch } from '../../../domain/alarms/watch';
import { SECOND_MS } from '../../../domain/time/durations';
import type { Context } from '../../platform/context';
import { inStatements } from '../../platform/db/commit';
import { isDamage, isDiskFailure } from '../../platform/db/failures';
import { beat, followJump, hasJumped, lockHeartbeat } from '../../platform/db/heartbeat';
import { repeat } from '../../platform/runtime/repeat';
import { HOUSES_A_COMMIT, moveWatches } from './move-watches';
import { HEARTBEAT_MS, recoverFromOutage } from './outage';

const PASS_EVERY_MS = 250;
/** So long without a pass means that the machine slept or the database was away. */
const MAX_PAUSE_MS = 30 * SECOND_MS;

/** Notices what no reading announces: a silence, or the end of an alarm's delay. */
interface Watchdog {
  /** Settles when a pass that began after this call has ended. */
  check(): Promise<void>;
  isWatching(): boolean;
  stop(): Promise<void>;
}

/** Each is looked at once in a pass, so that none that stays due can keep the rest waiting. */
async function checkDueHouses(context: Context, dueBy: number): Promise<unknown[]> {
  const states = context.db.selectFrom('house_states').select('house');
  const due = await states.where('due_at', '<=', dueBy).orderBy('due_at').execute();
  const faults: unknown[] = [];
  for (const rows of inStatements(due, HOUSES_A_COMMIT)) {
    const numbers = rows.map(({ house }) => house);
    const found = await moveWatches(context, numbers, ({ house, state, rules }, now) =>
      // Another server, or a reading, may have got to one while we waited for the lock.
      house.due_at !== null && house.due_at <= now ? checkWatch(state, rules, now) : null,
    );
    faults.push(...found);
    // SQLite answers without ever yielding, so readings and requests are let in here.
    if (rows.length === HOUSES_A_COMMIT) await setImmediate();
  }
  return faults;
}

/** Only a jump of its own clock counts, since another server's may simply differ from it. */
function beatAfter(context: Context, lastBeatAt: number, now: number): Promise<void> {
  return context.commit(async (commit) => {
    const last = hasJumped(lastBeatAt, now) ? await lockHeartbeat(commit) : undefined;
    if (last && hasJumped(last.aliveAt, now)) await followJump(commit, last, now);
    else await beat(commit.db, now);
  });
}

/** A server that starts beside others (`hasPeers`) ends no outage, unless they have stalled. */
export async function startWatchdog(context: Context, hasPeers: boolean): Promise<Watchdog> {
  await recoverFromOutage(context, hasPeers ? Number.NEGATIVE_INFINITY : Number.POSITIVE_INFINITY);

  let passedAt = Date.now();
  let beatAt = context.clock();
  let failingSince: number | null = null;
  let isCheckingAll = true;

  const hasPaused = (): boolean => Math.abs(Date.now() - passedAt) > MAX_PAUSE_MS;
  const isRunning = (): boolean => failingSince === null && !hasPaused();

  async function pass(): Promise<void> {
    const isSetBack = context.clock() < beatAt && hasJumped(beatAt, context.clock());
    if (isSetBack) await recoverFromOutage(context, beatAt + HEARTBEAT_MS);
    else if (!isRunning()) await recoverFromOutage(context, failingSince ?? beatAt);
    // Taken before the work, so that a pause in the middle of a pass is noticed by the next.
    const startedAt = Date.now();
    const now = context.clock();
    const [fault] = await checkDueHouses(context, now);
    if (fault && isCheckingAll) context.log.error({ err: fault }, 'A house cannot be checked');
    isCheckingAll = !fault;
    if (Math.abs(now - beatAt) >= HEARTBEAT_MS) {
      await beatAfter(context, beatAt, now);
      beatAt = now;
    }
    if (failingSince !== null) context.log.warn('Alarms are being checked again');
    passedAt = startedAt;
    failingSince = null;
  }

  const passes = repeat(PASS_EVERY_MS, pass, (err) => {
    context.log.error({ err }, 'Alarms cannot be checked');
    failingSince = context.clock();
  });

  async function stop(): Promise<void> {
    await passes.stop();
    const now = context.clock();
    // Failing here only makes the outage look a moment longer. A jump is left to the next start.
    if (isRunning() && now >= beatAt) await beatAfter(context, beatAt, now).catch(() => {});
  }

  return { check: passes.run, stop, isWatching: () => isRunning() && isCheckingAll };
}

/** A server that exited over a full disk or a damaged page could tell nobody, so it runs and tries on. */
export async function startWhenAble(start: () => Promise<Watchdog>): Promise<Watchdog> {
  try {
    return await start();
  } catch (error) {
    if (!isDamage(error) && !isDiskFailure(error)) throw error;
  }
  let watchdog: Watchdog | undefined;
  const tries = repeat(
    SECOND_MS,
    async () => {
      watchdog ??= await start();
    },
    // The monitor logs the cause.
    () => {},
  );
  return {
    check: () => tries.run().then(() => watchdog?.check()),
    isWatching: () => watchdog?.isWatching() ?? false,
    stop: () => tries.stop().then(() => watchdog?.stop()),
  };
}
