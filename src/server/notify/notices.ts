import { type Insertable, sql } from 'kysely';
import type { AlarmStep } from '../../domain/alarms/kinds';
import { eventFor } from '../../domain/notify/decide';
import { type Commit, inStatements } from '../db/commit';
import type { AlarmRow } from '../db/tables';
import { audienceOf } from './audience';
import type { NoticesTable } from './tables';

const NOTICES_LOCK = 0x6e6f7469;

export async function insertNotices(
  { db }: Commit,
  notices: readonly Insertable<NoticesTable>[],
): Promise<void> {
  for (const rows of inStatements(notices)) await db.insertInto('notices').values(rows).execute();
}

/** Runs in the alarm's own commit, so that no alarm exists without the duty to tell of it. */
export async function queueNotices(
  commit: Commit,
  alarm: AlarmRow,
  step: AlarmStep,
  now: number,
): Promise<void> {
  const about = { farm_id: alarm.farm_id, alarm_id: alarm.id, sounding: alarm.soundings };
  const notices = (await audienceOf(commit.db, alarm.farm_id, now)).flatMap((listener) => {
    const event = eventFor(listener, alarm.kind, step);
    const to = { listener: listener.id, listener_name: listener.name };
    return event ? [{ ...about, ...to, event, created_at: now, due_at: now }] : [];
  });
  await insertNotices(commit, notices);
}

/** One server at a time decides on a farm's notices. SQLite needs no lock: it has one writer. */
export async function lockNotices({ db, engine }: Commit, farmId: string): Promise<void> {
  if (engine !== 'postgres') return;
  await sql`select pg_advisory_xact_lock(${NOTICES_LOCK}, hashtext(${farmId}))`.execute(db);
}

/** After a change in how a user is reached: their farms' screens and held notices look again. */
export async function reconsiderUser(commit: Commit, userId: string, now: number): Promise<void> {
  const farms = commit.db.selectFrom('memberships').select('farm_id').where('user_id', '=', userId);
  for (const { farm_id } of await farms.orderBy('farm_id').execute()) {
    commit.touchFarm(farm_id);
    await lockNotices(commit, farm_id);
    await commit.db
      .updateTable('notices')
      .set({ due_at: now })
      .where('farm_id', '=', farm_id)
      .where('due_at', '>', now)
      .execute();
  }
}
