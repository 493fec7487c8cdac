import { once } from 'node:events';
import type { Commit } from '../../../platform/db/commit';
import { codeOf } from '../../../platform/runtime/errors';
import { audienceOf } from '../notices/audience';
import { reconsiderTurns } from '../notices/notices';
import type { Attempt, Failure, Target } from './channel';
import { CHANNEL_OF, targetsOf } from './channels';
import type { NotifyContext } from './config';

/** The target, while it still belongs to someone who is told of the farm's alarms. */
export async function findTarget(
  context: NotifyContext,
  farmId: string,
  id: string,
): Promise<Target | undefined> {
  const audience = await audienceOf(context.db, farmId, context.clock());
  return (await targetsOf(context, audience)).find((target) => target.id === id);
}

/** Null is success. It never throws, and ends when its signal aborts whatever the channel does. */
export async function attemptSend(
  context: NotifyContext,
  attempt: Attempt,
): Promise<Failure | null> {
  const { target, signal } = attempt;
  const noAnswer: Failure = { problem: 'no_answer' };
  try {
    signal.throwIfAborted();
    const givenUp = once(signal, 'abort').then(() => noAnswer);
    return await Promise.race([CHANNEL_OF[target.channel].send(context, attempt), givenUp]);
  } catch (error) {
    if (signal.aborted) return noAnswer;
    // Only the code is kept: a message could show the farm's users our mail server's address.
    const code = codeOf(error) || undefined;
    context.log.info({ err: error, channel: target.channel }, 'A message could not be sent');
    return { problem: 'no_connection', detail: code };
  }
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
  commit.touchFarm(farmId);
  await reconsiderTurns(commit, farmId, now);
}
