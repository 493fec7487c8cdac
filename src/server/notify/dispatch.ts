/** Turns the notices that are due into deliveries, or puts them off. It sends nothing. */

import { randomUUID } from 'node:crypto';
import type { NoticeEvent } from '../../domain/notify/codes';
import { type Decision, followUps } from '../../domain/notify/decide';
import { planMessages } from '../../domain/notify/plan';
import { keepTryingMs } from '../../domain/notify/retries';
import type { Context } from '../context';
import type { Commit } from '../db/commit';
import type { Database } from '../db/tables';
import { loadFarm } from '../farms/farms';
import { audienceOf } from './audience';
import type { Target } from './channels/channel';
import { CHANNEL_OF, targetsOf } from './channels/channels';
import { escalate } from './escalation/escalate';
import { composeMessage, type Message } from './message';
import { insertNotices, lockNotices } from './notices';
import { loadSilences, type PendingNotice, pendingNotices } from './pending';

const FARMS_A_PASS = 200;

/** Gives the message's id. Each payload is stored, so that a retry says the same. */
async function queueDeliveries(
  context: Context,
  message: Message,
  targets: readonly Target[],
): Promise<string> {
  const message_id = randomUUID();
  const { at, event, farm } = message;
  const times = { created_at: at, due_at: at, give_up_at: at + keepTryingMs(event) };
  const deliveries = targets.map(({ id: target, channel }) => {
    const id = randomUUID();
    const payload = JSON.stringify(CHANNEL_OF[channel].payload(context.notify, message, id));
    return { id, message_id, farm_id: farm.id, channel, target, payload, attempts: 0, ...times };
  });
  await context.db.insertInto('deliveries').values(deliveries).execute();
  return message_id;
}

async function applyDecision(
  commit: Commit,
  notice: PendingNotice,
  decision: Decision,
  sequel: { messageId?: string; events: NoticeEvent[] },
  now: number,
): Promise<void> {
  const { number, ...row } = notice.row;
  const update = commit.db.updateTable('notices').where('number', '=', number);
  if (decision.action === 'hold') {
    const { until, reason } = decision;
    if (until !== row.due_at) await update.set({ due_at: until, reason }).execute();
    return;
  }
  const reason = decision.action === 'skip' ? decision.reason : null;
  if (decision.action === 'skip' && reason === null) {
    await commit.db.deleteFrom('notices').where('number', '=', number).execute();
    return;
  }
  await update.set({ due_at: null, reason, message_id: sequel.messageId ?? null }).execute();
  const next = { ...row, created_at: now, due_at: now, reason: null };
  await insertNotices(
    commit,
    sequel.events.map((event) => ({ ...next, event })),
  );
}

async function dispatchWithin(commit: Commit, outer: Context, farmId: string): Promise<void> {
  await lockNotices(commit, farmId);
  const { db } = commit;
  const context = { ...outer, db };
  const now = context.clock();
  const { farm } = await loadFarm(context, farmId);
  const audience = await audienceOf(db, farmId, now);
  const farmTargets = await targetsOf(context, audience);
  // Silences are read first: a device whose alarm is raised meanwhile is then in one list or both.
  const silences = await loadSilences(db, farmId, now);
  const escalating = await escalate(commit, { farmId, audience, targets: farmTargets, now });
  const pending = new Set(await pendingNotices(db, farmId, now));

  for (const listener of audience) {
    const notices = [...pending].filter(({ row }) => row.listener === listener.id);
    const targets = farmTargets.filter((target) => target.listener === listener.id);
    const situation = { listener, hasTargets: targets.length > 0, timeZone: farm.timezone, now };
    const { decisions, messages } = planMessages(notices, situation, silences);
    const messageIds = new Map<PendingNotice, string>();
    for (const group of messages) {
      const message = composeMessage(group, listener, farm, now);
      const id = await queueDeliveries(context, message, targets);
      for (const notice of group) messageIds.set(notice, id);
    }
    for (const [notice, decision] of decisions) {
      // The list does the repeating, in place of each person's reminders.
      const isListed = listener.kind === 'person' && escalating.has(notice.row.alarm_id);
      const events = followUps(notice).filter((event) => !isListed || event !== 'reminder');
      await applyDecision(
        commit,
        notice,
        decision,
        { messageId: messageIds.get(notice), events },
        now,
      );
      pending.delete(notice);
    }
  }
  // What is left was for someone who is no longer told.
  for (const notice of pending) {
    await applyDecision(commit, notice, { action: 'skip', reason: null }, { events: [] }, now);
  }
}

export async function farmsWithDueNotices(db: Database, now: number): Promise<string[]> {
  const farms = new Set<string>();
  for (const table of ['notices', 'escalations'] as const) {
    const due = db.selectFrom(table).select('farm_id').where('due_at', '<=', now);
    const rows = await due.orderBy('due_at').limit(FARMS_A_PASS).execute();
    for (const { farm_id } of rows) farms.add(farm_id);
  }
  return [...farms];
}

export function dispatchFarm(context: Context, farmId: string): Promise<void> {
  return context.commit((commit) => dispatchWithin(commit, context, farmId));
}
