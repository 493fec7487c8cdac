/** For a time that a farm chooses, the server's admins are its viewers. Its log has every step. */
import { HOUR_MS, toIso } from '../../../domain/time/durations';
import type { Context } from '../../platform/context';
import type { Commit } from '../../platform/db/commit';
import { trustedTime } from '../../platform/db/heartbeat';
import type { Database } from '../../platform/db/tables';
import type { UserCaller } from '../access/caller';
import { farmNotFound } from '../access/identify';
import { type Author, authorOf, recordChange } from '../audit/change-log';
import { withdrawDuties } from './duties';

/** Null while there is no support access. */
export async function supportUntil(
  db: Database,
  farmId: string,
  now: number,
): Promise<string | null> {
  const access = await db
    .selectFrom('support_access')
    .select('ends_at')
    .where('farm_id', '=', farmId)
    .where('ends_at', '>', now)
    .executeTakeFirst();
  return toIso(access?.ends_at ?? null);
}

/**
 * Ends it if it is due by `dueBy`. The log's entry wakes the admins' long polls, which then find the
 * farm closed.
 */
async function end(commit: Commit, author: Author, dueBy: number): Promise<void> {
  const { db } = commit;
  const { farmId, now } = author;
  await commit.hooks.onTeamChange(commit, farmId, now);
  const visits = db.selectFrom('support_visits').select('user_id').where('farm_id', '=', farmId);
  const visitors = await visits.execute();
  const ended = await db
    .deleteFrom('support_access')
    .where('farm_id', '=', farmId)
    .where('ends_at', '<=', dueBy)
    .returning('ends_at')
    .executeTakeFirst();
  if (!ended) return;
  for (const { user_id } of visitors) await withdrawDuties(commit, farmId, user_id, now);
  const byTime = { farmId, username: null, now: ended.ends_at };
  if (ended.ends_at <= now) await recordChange(commit, byTime, { action: 'support_expired' });
  else await recordChange(commit, author, { action: 'support_ended' });
}

export function endSupport(commit: Commit, author: Author): Promise<void> {
  return end(commit, author, Number.MAX_SAFE_INTEGER);
}

/** From now, in place of any that is running. Gives its end. */
export async function grantSupport(commit: Commit, author: Author, hours: number): Promise<string> {
  await end(commit, author, author.now);
  const ends_at = author.now + hours * HOUR_MS;
  await commit.db
    .insertInto('support_access')
    .values({ farm_id: author.farmId, ends_at })
    .onConflict((conflict) => conflict.column('farm_id').doUpdateSet({ ends_at }))
    .execute();
  const after = { expires_at: toIso(ends_at) };
  await recordChange(commit, author, { action: 'support_granted', after });
  return after.expires_at;
}

/** Access has already ended by then, since every call checks the time. This tells farm and screens. */
export async function endExpiredSupport({ db, commit }: Context, now: number): Promise<void> {
  const dueBy = await trustedTime(db, now);
  const due = db.selectFrom('support_access').select('farm_id').where('ends_at', '<=', dueBy);
  for (const { farm_id: farmId } of await due.execute()) {
    await commit((within) => end(within, { farmId, username: null, now }, dueBy));
  }
}

/** Each admin's first look under one grant. */
export async function recordSupportVisit(
  commit: Commit,
  caller: UserCaller,
  now: number,
): Promise<void> {
  const { db } = commit;
  await commit.hooks.onTeamChange(commit, caller.farmId, now);
  if (!(await supportUntil(db, caller.farmId, now))) throw farmNotFound();
  const isFirst = await db
    .insertInto('support_visits')
    .values({ farm_id: caller.farmId, user_id: caller.user.id })
    .onConflict((conflict) => conflict.doNothing())
    .returning('user_id')
    .executeTakeFirst();
  if (isFirst) await recordChange(commit, authorOf(caller, now), { action: 'support_used' });
}

/** The farms that admins may open now, the soonest to close first. */
export async function listSupported(
  db: Database,
  now: number,
): Promise<{ id: string; name: string; until: string }[]> {
  const farms = await db
    .selectFrom('support_access')
    .innerJoin('farms', 'farms.id', 'farm_id')
    .select(['id', 'name', 'ends_at'])
    .where('ends_at', '>', now)
    .orderBy('ends_at')
    .execute();
  return farms.map(({ id, name, ends_at }) => ({ id, name, until: toIso(ends_at) }));
}
