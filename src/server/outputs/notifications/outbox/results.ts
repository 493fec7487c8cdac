/** What follows from a message's arrival or failure. */
import type { DeliveryStatus, SendProblem } from '../../../../domain/codes/notifications';
import { isPaid } from '../../../../domain/notifications/ladder';
import { SECOND_MS } from '../../../../domain/time/durations';
import type { Commit } from '../../../platform/db/commit';
import { markTested, noteResult } from '../channels/attempt';
import type { Failure, Target } from '../channels/channel';
import { reconsiderTurns } from '../notices/notices';
import { climbLadder } from './ladder';
import type { Delivery } from './recipient';

/** A service that asks for no longer a pause than this is busy, and not down. */
const BRIEF_PAUSE_MS = 10 * SECOND_MS;
/** These say nothing about whether the target works. */
const NO_FAULTS: SendProblem[] = ['not_picked_up', 'voicemail', 'cap_near', 'cap_reached'];

export function statusOf(
  row: Pick<Delivery, 'finished_at' | 'problem' | 'follow_at' | 'channel'>,
): DeliveryStatus {
  if (row.finished_at === null) return row.problem ? 'retrying' : 'sending';
  if (row.problem) return 'failed';
  return isPaid(row.channel) && row.follow_at !== null ? 'sending' : 'delivered';
}

async function isTest({ db }: Commit, { topic, message_id }: Delivery): Promise<boolean> {
  if (topic) return topic === 'test';
  const testAlarm = await db
    .selectFrom('notices')
    .innerJoin('alarms', 'alarms.id', 'alarm_id')
    .select('alarm_id')
    .where('message_id', '=', message_id)
    .where('kind', '=', 'test_alarm')
    .executeTakeFirst();
  return testAlarm !== undefined;
}

export async function actOnResult(
  commit: Commit,
  delivery: Delivery,
  { target, failure }: { target: Target; failure: Failure | null },
  now: number,
): Promise<void> {
  const { farm_id, topic, message_id } = delivery;
  const pauseMs = failure?.retryAfterMs;
  if (pauseMs) {
    const waiting = commit.db.updateTable('deliveries').where('target', '=', target.id);
    await waiting
      .set({ due_at: now + pauseMs })
      .where('due_at', '<', now + pauseMs)
      .execute();
    if (failure.problem === 'too_fast' && pauseMs <= BRIEF_PAUSE_MS) return;
  }
  if (failure && NO_FAULTS.includes(failure.problem)) await reconsiderTurns(commit, farm_id, now);
  else await noteResult(commit, farm_id, target, failure, now);
  if (topic) commit.touchFarm(farm_id);
  if (failure) await climbLadder(commit, message_id, now);
  else if (await isTest(commit, delivery)) await markTested(commit, farm_id);
}
