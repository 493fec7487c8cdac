/** Turns one farm's due notices into deliveries, or puts them off. It words and sends nothing. */

import type { Insertable, Updateable } from 'kysely';
import { type Decision, followUps, isCritical } from '../../../../domain/notifications/decide';
import { planMessages } from '../../../../domain/notifications/plan';
import { loadFarm } from '../../../people/farms/farms';
import { type Commit, inStatements } from '../../../platform/db/commit';
import type { DeliveriesTable, NoticesTable } from '../../tables';
import { targetsOf } from '../channels/channels';
import type { NotifyContext } from '../channels/config';
import { escalate } from '../escalation/escalate';
import { audienceOf, waitsForList } from '../notices/audience';
import { insertNotices, lockNotices, remindNewcomers } from '../notices/notices';
import { type FarmOutages, loadTold, updateOutages } from '../notices/outages';
import { type PendingNotice, pendingNotices } from '../notices/pending';
import { planDeliveries } from './ladder';

/** With an `alarmId`, only that alarm is looked at, as if it were the farm's only one. */
interface DispatchScope {
  farmId: string;
  alarmId?: string;
}

/** Null deletes the notice. */
type Change = Updateable<NoticesTable> | null;

/** Undefined leaves it as it is. */
function changeFor({ row }: PendingNotice, decision: Decision, now: number): Change | undefined {
  switch (decision.action) {
    case 'hold': {
      const { until, reason } = decision;
      const wakesInTime = row.due_at !== null && row.due_at > now && row.due_at <= until;
      return wakesInTime && reason === row.reason ? undefined : { due_at: until, reason };
    }
    case 'join':
      return { due_at: null, reason: 'joined', message_id: decision.messageId };
    case 'skip':
      return decision.reason && { due_at: null, reason: decision.reason };
    case 'send':
      return undefined;
  }
}

/** Notices with the same change share a statement. */
async function applyChanges({ db }: Commit, changes: Map<PendingNotice, Change>): Promise<void> {
  const alike = new Map<string, { change: Change; numbers: number[] }>();
  for (const [{ row }, change] of changes) {
    const key = JSON.stringify(change);
    const entry = alike.get(key) ?? { change, numbers: [] };
    entry.numbers.push(row.number);
    alike.set(key, entry);
  }
  for (const { change, numbers } of alike.values()) {
    for (const some of inStatements(numbers)) {
      if (change) await db.updateTable('notices').set(change).where('number', 'in', some).execute();
      else await db.deleteFrom('notices').where('number', 'in', some).execute();
    }
  }
}

async function dispatchWithin(
  commit: Commit,
  outer: NotifyContext,
  scope: DispatchScope,
): Promise<void> {
  const { farmId, alarmId } = scope;
  await lockNotices(commit, farmId);
  const { db } = commit;
  const context = { ...outer, db };
  const now = context.clock();
  const { farm } = await loadFarm(context, farmId);
  const audience = await audienceOf(db, farmId, now);
  const farmTargets = await targetsOf(context, audience);
  const { outages, pulses }: FarmOutages = alarmId
    ? { outages: new Map(), pulses: [] }
    : await updateOutages(commit, farmId, now);
  const escalating = await escalate(commit, {
    ...scope,
    audience,
    targets: farmTargets,
    outages,
    now,
  });
  if (!alarmId) await remindNewcomers(commit, farmId, audience, now);
  const pending = await pendingNotices(db, scope, outages, now);
  const farmTold = await loadTold(db, outages.values());

  // A notice that no listener claims was for someone who is no longer told.
  const changes = new Map<PendingNotice, Change>(pending.map((notice) => [notice, null]));
  const deliveries: Insertable<DeliveriesTable>[] = [];
  const sequels: Insertable<NoticesTable>[] = [];
  for (const listener of audience) {
    const notices = pending.filter(({ row }) => row.listener === listener.id);
    const targets = farmTargets.filter((target) => target.listener === listener.id);
    const told = farmTold.filter((each) => each.listener === listener.id);
    const situation = { listener, hasTargets: targets.length > 0, timeZone: farm.timezone, now };
    const { decisions, messages } = planMessages(notices, situation, { outages, pulses, told });

    for (const [notice, decision] of decisions) {
      const change = changeFor(notice, decision, now);
      if (change === undefined) changes.delete(notice);
      else changes.set(notice, change);
      if (decision.action === 'hold' || change === null) continue;
      const { number, ...row } = notice.row;
      // The list does the repeating, in place of each person's reminders.
      const isListed = waitsForList(listener) && escalating.has(row.alarm_id);
      for (const event of followUps(notice)) {
        if (isListed && event === 'reminder') continue;
        sequels.push({ ...row, event, created_at: now, due_at: now, reason: null });
      }
    }
    for (const group of messages) {
      const [{ event, alert }] = group;
      const sending = { farmId, listener, targets, isListed: escalating.has(alert.id), now };
      const planned = await planDeliveries(db, group, sending);
      deliveries.push(...planned);
      const message_id = planned[0]?.message_id;
      // A paid target sits out most repeats, which is routine.
      const unsent: Change = isCritical(group[0]) ? null : { due_at: null, reason: 'unreachable' };
      for (const each of group) {
        changes.set(each, message_id ? { event, due_at: null, reason: null, message_id } : unsent);
      }
    }
  }
  await applyChanges(commit, changes);
  await insertNotices(commit, sequels);
  for (const rows of inStatements(deliveries)) {
    await db.insertInto('deliveries').values(rows).execute();
  }
}

export function dispatch(context: NotifyContext, scope: DispatchScope): Promise<void> {
  return context.commit((commit) => dispatchWithin(commit, context, scope));
}
