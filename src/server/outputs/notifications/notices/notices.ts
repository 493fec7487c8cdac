import {
  type Expression,
  expressionBuilder,
  type Insertable,
  type SelectQueryBuilder,
  type SqlBool,
  sql,
} from 'kysely';
import type { AlarmStep } from '../../../../domain/codes/alarm-kinds';
import { PAID_CHANNELS } from '../../../../domain/codes/notifications';
import { callsForAnswer, eventFor } from '../../../../domain/notifications/decide';
import { farmIdsOf } from '../../../people/access/grants';
import { loadEscalationList } from '../../../people/team/escalation-list';
import { type Commit, inStatements } from '../../../platform/db/commit';
import type { Database, Tables } from '../../../platform/db/tables';
import type { AlarmRow } from '../../../watching/tables';
import type { NoticesTable } from '../../tables';
import { audienceOf, type FarmListener, waitsForList } from './audience';

const NOTICES_LOCK = 0x6e6f7469;

/** Holds for a paid delivery that waits for the steps before it. */
export function isOnLadder(now: number): Expression<SqlBool> {
  const eb = expressionBuilder<Tables, 'deliveries'>();
  return eb('channel', 'in', PAID_CHANNELS)
    .and('attempts', '=', 0)
    .and('deliveries.due_at', '>', now);
}

export async function insertNotices(
  { db }: Commit,
  notices: readonly Insertable<NoticesTable>[],
): Promise<void> {
  for (const rows of inStatements(notices)) await db.insertInto('notices').values(rows).execute();
}

/** An alarm about the whole farm, such as a test, is over at once, and goes to everyone. */
async function startEscalation(
  { db }: Commit,
  alarm: AlarmRow,
  step: AlarmStep,
  now: number,
): Promise<boolean> {
  if (step === 'noted' || !callsForAnswer(step) || alarm.house === null) return false;
  const { id: alarm_id, soundings: sounding, farm_id } = alarm;
  if ((await loadEscalationList(db, farm_id)).people.length === 0) return false;
  const escalation = { alarm_id, sounding, farm_id, event: step, due_at: now };
  await db.insertInto('escalations').values(escalation).execute();
  return true;
}

/** A chat's messages about the alarm are reworded, and the ladder's later steps look again. */
async function revisitMessages({ db }: Commit, alarmId: string, now: number): Promise<void> {
  const messages = db.selectFrom('notices').select('message_id').where('alarm_id', '=', alarmId);
  const ofAlarm = db.updateTable('deliveries').where('message_id', 'in', messages);
  await ofAlarm
    .set({ follow_at: now })
    .where('channel', '=', 'telegram')
    .where('receipt', 'is not', null)
    .execute();
  await ofAlarm.set({ due_at: now }).where(isOnLadder(now)).execute();
}

/** Runs in the alarm's own commit, so that no alarm exists without the duty to tell of it. */
export async function queueNotices(
  commit: Commit,
  alarm: AlarmRow,
  step: AlarmStep,
  now: number,
): Promise<void> {
  const about = { farm_id: alarm.farm_id, alarm_id: alarm.id, sounding: alarm.soundings };
  if (step === 'acknowledged' || step === 'resolved') await revisitMessages(commit, alarm.id, now);
  const isEscalated = await startEscalation(commit, alarm, step, now);
  const notices = (await audienceOf(commit.db, alarm.farm_id, now)).flatMap((listener) => {
    if (isEscalated && waitsForList(listener)) return [];
    const event = eventFor(listener, alarm.kind, step);
    const to = { listener: listener.id, listener_name: listener.name };
    return event ? [{ ...about, ...to, event, created_at: now, due_at: now }] : [];
  });
  await insertNotices(commit, notices);
}

/** The critical alarms that are open and wait for an answer. */
export function selectUnanswered(db: Database): SelectQueryBuilder<Tables, 'alarms', object> {
  return db
    .selectFrom('alarms')
    .where('resolved_at', 'is', null)
    .where('acknowledged_at', 'is', null)
    .where('severity', '=', 'critical');
}

/**
 * While a critical alarm is unanswered, each listener has a call about it waiting, unless the list
 * does the calling. Whoever has none came later, and gets one here.
 */
export async function remindNewcomers(
  commit: Commit,
  farm_id: string,
  audience: readonly FarmListener[],
  now: number,
): Promise<void> {
  const { db } = commit;
  // Read first: an alarm that is seen here was committed with its notices.
  const alarms = await selectUnanswered(db)
    .select((eb) => [
      'id as alarm_id',
      'soundings as sounding',
      eb
        .exists(
          eb.selectFrom('escalations').select('alarm_id').whereRef('alarm_id', '=', 'alarms.id'),
        )
        .as('isListed'),
    ])
    .where('farm_id', '=', farm_id)
    .execute();
  if (alarms.length === 0) return;
  const waiting = await db
    .selectFrom('notices')
    .select(['alarm_id', 'listener', 'event'])
    .where('farm_id', '=', farm_id)
    .where('due_at', 'is not', null)
    .execute();
  const calls = waiting.filter(({ event }) => callsForAnswer(event));
  const called = new Set(calls.map(({ alarm_id, listener }) => alarm_id + listener));
  const reminder = { farm_id, event: 'reminder', created_at: now, due_at: now } as const;
  const notices = alarms.flatMap(({ isListed, ...alarm }) =>
    audience
      .filter((each) => !called.has(alarm.alarm_id + each.id) && !(isListed && waitsForList(each)))
      .map(({ id, name }) => ({ ...alarm, ...reminder, listener: id, listener_name: name })),
  );
  await insertNotices(commit, notices);
}

/** One server at a time decides on a farm's notices. SQLite needs no lock: it has one writer. */
export async function lockNotices({ db, engine }: Commit, farmId: string): Promise<void> {
  if (engine !== 'postgres') return;
  await sql`select pg_advisory_xact_lock(${NOTICES_LOCK}, hashtext(${farmId}))`.execute(db);
}

/** The alarms that are on their way down the list check that their holder can still be reached. */
export async function reconsiderTurns(commit: Commit, farmId: string, now: number): Promise<void> {
  await lockNotices(commit, farmId);
  const escalations = commit.db.updateTable('escalations').set({ due_at: now });
  await escalations.where('farm_id', '=', farmId).execute();
}

/** After a change in who is told, or how: the farm's screens and held notices look again. */
export async function reconsiderFarm(commit: Commit, farmId: string, now: number): Promise<void> {
  commit.touchFarm(farmId);
  await reconsiderTurns(commit, farmId, now);
  await commit.db
    .updateTable('notices')
    .set({ due_at: now })
    .where('farm_id', '=', farmId)
    .where('due_at', '>', now)
    .execute();
}

export async function reconsiderUser(commit: Commit, userId: string, now: number): Promise<void> {
  for (const farmId of await farmIdsOf(commit.db, userId, now)) {
    await reconsiderFarm(commit, farmId, now);
  }
}
