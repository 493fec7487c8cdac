import { setImmediate } from 'node:timers/promises';
import { checkWatch } from '../../domain/alarms/watch';
import { SECOND_MS } from '../../domain/time';
import type { Context } from '../context';
import { repeat } from '../repeat';
import { beat, HEARTBEAT_MS, recoverFromOutage } from './outage';
import { lockWatches, saveMoves } from './watches';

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

async function checkDueDevices(context: Context, dueBy: number): Promise<void> {
  const due = await context.db
    .selectFrom('device_states')
    .select('device')
    .where('due_at', '<=', dueBy)
    .limit(DEVICES_A_COMMIT)
    .execute();
  if (due.length === 0) return;

  const checked = await context.commit(async (commit) => {
    const watches = await lockWatches(
      commit,
      due.map(({ device }) => device),
    );
    const now = context.clock();
    const moves = watches
      // Another server, or a reading, may have got to one while we waited for the lock.
      .filter(({ device }) => device.due_at !== null && device.due_at <= now)
      .map((watch) => ({ watch, now, result: checkWatch(watch.state, watch.rules, now) }));
    await saveMoves(commit, moves);
    return watches.length;
  });
  if (checked < DEVICES_A_COMMIT) return;
  // SQLite answers without ever yielding, so readings and requests are let in here.
  await setImmediate();
  await checkDueDevices(context, dueBy);
}

/** A server that starts beside others (`hasCompany`) ends no outage, unless they have stalled. */
export async function startWatchdog(context: Context, hasCompany: boolean): Promise<Watchdog> {
  const recover = (ownUntil: number): Promise<void> =>
    context.commit((commit) => recoverFromOutage(commit, context.clock, ownUntil));
  await recover(hasCompany ? Number.NEGATIVE_INFINITY : Number.POSITIVE_INFINITY);

  let passedAt = Date.now();
  let beatAt = context.clock();
  let failingSince: number | null = null;

  const hasPaused = (): boolean => Math.abs(Date.now() - passedAt) > LONGEST_PAUSE_MS;
  const isWatching = (): boolean => failingSince === null && !hasPaused();

  async function pass(): Promise<void> {
    if (!isWatching()) await recover(failingSince ?? beatAt);
    // Taken before the work, so that a pause in the middle of a pass is noticed by the next.
    const startedAt = Date.now();
    const now = context.clock();
    await checkDueDevices(context, now);
    if (Math.abs(now - beatAt) >= HEARTBEAT_MS) {
      await context.commit(({ db }) => beat(db, now));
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
    // Failing here only makes the outage look a moment longer.
    if (isWatching()) await beat(context.db, context.clock()).catch(() => {});
  }

  return { check: passes.run, stop, isWatching };
}
