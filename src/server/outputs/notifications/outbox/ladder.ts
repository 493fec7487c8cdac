/** Which of a listener's targets a message goes to, and when. */
import { randomUUID } from 'node:crypto';
import type { Insertable } from 'kysely';
import { callsForAnswer, type Notice } from '../../../../domain/notifications/decide';
import {
  carries,
  isPaid,
  isStuck,
  ladderDelays,
  PAID_REPEAT_MS,
} from '../../../../domain/notifications/ladder';
import { keepTryingMs } from '../../../../domain/notifications/retries';
import { loadEscalationList } from '../../../people/team/escalation-list';
import type { Commit } from '../../../platform/db/commit';
import type { Database } from '../../../platform/db/tables';
import type { DeliveriesTable } from '../../tables';
import type { Target } from '../channels/channel';
import { problemsOf } from '../channels/reach';
import type { FarmListener } from '../notices/audience';
import { isOnLadder } from '../notices/notices';

interface Sending {
  farmId: string;
  listener: FarmListener;
  targets: readonly Target[];
  /** The escalation list is passing this alarm on. */
  isListed: boolean;
  now: number;
}

/** When each target last had a message about these alarms. One that still waits counts as now. */
async function lastTold(db: Database, notices: readonly Notice[], { listener, now }: Sending) {
  const alarmIds = notices.map(({ alert }) => alert.id);
  const rows = await db
    .selectFrom('notices')
    .innerJoin('deliveries', 'deliveries.message_id', 'notices.message_id')
    .select((eb) => ['target', eb.fn.max(eb.fn.coalesce('finished_at', eb.lit(now))).as('at')])
    .where('alarm_id', 'in', alarmIds)
    .where('listener', '=', listener.id)
    .groupBy('target')
    .execute();
  return new Map(rows.map(({ target, at }) => [target, Number(at)]));
}

async function delaysOf(
  db: Database,
  notices: readonly [Notice, ...Notice[]],
  sending: Sending,
): Promise<Map<Target, number>> {
  const { farmId, listener, isListed, now } = sending;
  const [first] = notices;
  const targets = sending.targets.filter((target) => carries(target, first));
  const isCall = callsForAnswer(first.event) || first.event === 'critical_offline';
  const hasLadder = isCall && first.alert.alert_type !== 'test_alarm';
  if (!hasLadder || !targets.some(({ channel }) => isPaid(channel))) {
    return new Map(targets.map((target) => [target, 0]));
  }
  const problems = await problemsOf(db, targets);
  const steps = targets.map(({ id, channel }) => ({ channel, hasFailed: problems.has(id) }));
  const turnMinutes = isListed ? (await loadEscalationList(db, farmId)).minutes : undefined;
  const delays = ladderDelays(steps, listener.settings.ladder, turnMinutes);
  const isRepeat = first.event === 'reminder' || first.event === 'critical_offline';
  const told = isRepeat ? await lastTold(db, notices, sending) : undefined;
  return new Map(
    targets.flatMap((target, place): [Target, number][] => {
      const toldAt = isPaid(target.channel) ? told?.get(target.id) : undefined;
      if (toldAt === undefined) return [[target, delays[place] ?? 0]];
      return Math.abs(now - toldAt) < PAID_REPEAT_MS ? [] : [[target, 0]];
    }),
  );
}

/** One message's deliveries. There are none when no target takes it. */
export async function planDeliveries(
  db: Database,
  notices: readonly [Notice, ...Notice[]],
  sending: Sending,
): Promise<Insertable<DeliveriesTable>[]> {
  const { farmId: farm_id, now } = sending;
  const message = { message_id: randomUUID(), farm_id, attempts: 0, created_at: now };
  return [...(await delaysOf(db, notices, sending))].map(([{ id: target, channel }, delayMs]) => {
    const due_at = now + delayMs;
    const give_up_at = due_at + keepTryingMs(notices[0].event);
    return { id: randomUUID(), channel, target, due_at, give_up_at, ...message };
  });
}

/** After a failure: with nothing left to wait for, the next step goes now, and the rest follow. */
export async function climbLadder({ db }: Commit, messageId: string, now: number): Promise<void> {
  const rows = await db
    .selectFrom('deliveries')
    .select((eb) => ['channel', 'problem', 'due_at', eb.and([isOnLadder(now)]).as('isWaiting')])
    .where('message_id', '=', messageId)
    .execute();
  const waits = rows.flatMap(({ isWaiting, due_at }) => (isWaiting && due_at ? due_at - now : []));
  const begun = rows
    .filter(({ isWaiting }) => !isWaiting)
    .map(({ channel, problem }) => ({ channel, hasFailed: problem !== null }));
  if (waits.length === 0 || !isStuck(begun)) return;
  await db
    .updateTable('deliveries')
    .set((eb) => ({ due_at: eb('due_at', '-', Math.min(...waits)) }))
    .where('message_id', '=', messageId)
    .where(isOnLadder(now))
    .execute();
}
