import { checkWatch } from '../../domain/alarms/watch';
import { SECOND_MS } from '../../domain/time';
import type { Context } from '../context';
import { beat, HEARTBEAT_MS, recoverFromOutage } from './outage';
import { lockWatches, saveWatch } from './watches';

const PASS_EVERY_MS = 250;
const DEVICES_A_COMMIT = 200;
/** So long without a pass means that the machine slept or the database was away. */
const LONGEST_PAUSE_MS = 30 * SECOND_MS;

/** Notices what no reading announces: a silence, or the end of an alarm's delay. */
export interface Watchdog {
  /** Settles when a pass that began after this call has ended. */
  check(): Promise<void>;
  isWatching(): boolean;
  stop(): Promise<void>;
}

async function checkDueDevices(context: Context, now: number): Promise<void> {
  const due = await context.db
    .selectFrom('device_states')
    .select('device')
    .where('due_at', '<=', now)
    .limit(DEVICES_A_COMMIT)
    .execute();
  if (due.length === 0) return;

  const checked = await context.commit(async (commit) => {
    const watches = await lockWatches(
      commit,
      due.map(({ device }) => device),
    );
    for (const watch of watches) {
      await saveWatch(commit, watch, checkWatch(watch.state, watch.rules, now), now);
    }
    return watches.length;
  });
  if (checked === DEVICES_A_COMMIT) await checkDueDevices(context, now);
}

export async function startWatchdog(context: Context): Promise<Watchdog> {
  const recover = (): Promise<void> =>
    context.commit((commit) => recoverFromOutage(commit, context.clock()));
  await recover();

  let passedAt = Date.now();
  let beatAt = context.clock();
  let isFailing = false;
  let isStopped = false;
  let passes = Promise.resolve();
  let timer = setTimeout(tick, PASS_EVERY_MS);

  const hasPaused = (): boolean => Math.abs(Date.now() - passedAt) > LONGEST_PAUSE_MS;

  async function pass(): Promise<void> {
    if (hasPaused()) await recover();
    const now = context.clock();
    await checkDueDevices(context, now);
    if (Math.abs(now - beatAt) >= HEARTBEAT_MS) {
      await beat(context.db, now);
      beatAt = now;
    }
    passedAt = Date.now();
    isFailing = false;
  }

  function check(): Promise<void> {
    passes = passes.then(pass).catch((error: unknown) => {
      if (!isFailing) context.log.error({ err: error }, 'Alarms cannot be checked');
      isFailing = true;
    });
    return passes;
  }

  async function tick(): Promise<void> {
    await check();
    if (!isStopped) timer = setTimeout(tick, PASS_EVERY_MS);
  }

  async function stop(): Promise<void> {
    isStopped = true;
    clearTimeout(timer);
    await passes;
    // Failing here only makes the outage look a moment longer.
    await beat(context.db, context.clock()).catch(() => {});
  }

  return { check, stop, isWatching: () => !isFailing && !hasPaused() };
}
