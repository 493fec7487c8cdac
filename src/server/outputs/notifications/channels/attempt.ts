import { once } from 'node:events';
import { farmIdsOf } from '../../../people/access/grants';
import type { Commit } from '../../../platform/db/commit';
import { codeOf } from '../../../platform/runtime/errors';
import { reconsiderTurns } from '../notices/notices';
import type { Attempt, Failure, Result, Target } from './channel';
import { CHANNEL_OF } from './channels';
import type { NotifyContext } from './config';

/** It never throws, and ends when the signal aborts whatever the work does. */
export async function orFailure<Outcome>(
  { log }: NotifyContext,
  signal: AbortSignal,
  work: () => Promise<Outcome>,
): Promise<Outcome | Failure> {
  const noAnswer: Failure = { problem: 'no_answer' };
  // A webhook's backlog shares one signal, and Node logs a leak at its eleventh listener.
  const ended = new AbortController();
  const aborted = () => once(signal, 'abort', { signal: ended.signal }).then(() => noAnswer);
  try {
    signal.throwIfAborted();
    return await Promise.race([work(), aborted()]);
  } catch (error) {
    if (signal.aborted) return noAnswer;
    log.info({ err: error }, 'An outside service could not be called');
    // Only the code is kept: a message could show the farm's users our mail server's address.
    return { problem: 'no_connection', detail: codeOf(error) || undefined };
  } finally {
    ended.abort();
  }
}

export function attemptSend(context: NotifyContext, attempt: Attempt): Promise<Result> {
  const { send } = CHANNEL_OF[attempt.target.channel];
  return orFailure(context, attempt.signal, () => send(context, attempt));
}

export function failureIn(result: Result): Failure | null {
  return result.problem ? result : null;
}

export async function markTested(commit: Commit, farm_id: string): Promise<void> {
  const added = await commit.db
    .insertInto('tested_farms')
    .values({ farm_id })
    .onConflict((conflict) => conflict.doNothing())
    .returning('farm_id')
    .executeTakeFirst();
  if (added) commit.touchFarm(farm_id);
}

/** Says whether the target's standing changed. */
async function storeStanding(
  commit: Commit,
  target: Target,
  failure: Failure | null,
): Promise<boolean> {
  const { db } = commit;
  const { forget } = CHANNEL_OF[target.channel];
  const isForgotten = failure?.problem === 'gone' && forget !== undefined;
  if (isForgotten) await forget(commit, target);
  const before = await db
    .deleteFrom('failing_targets')
    .where('target', '=', target.id)
    .returning('problem')
    .executeTakeFirst();
  if (failure && !isForgotten) {
    await db
      .insertInto('failing_targets')
      .values({ target: target.id, problem: failure.problem })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  return isForgotten || before?.problem !== failure?.problem;
}

/** Remembers whether the target works, so that a farm sees who cannot be reached. */
export async function noteResult(
  commit: Commit,
  farmId: string,
  target: Target,
  failure: Failure | null,
  now: number,
): Promise<void> {
  if (!(await storeStanding(commit, target, failure))) return;
  const others = await farmIdsOf(commit.db, target.listener, now);
  for (const id of [farmId, ...others]) commit.touchFarm(id);
  await reconsiderTurns(commit, farmId, now);
}
