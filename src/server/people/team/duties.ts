import { answersAlarms, isAtLeast } from '../../../domain/people/roles';
import type { Commit } from '../../platform/db/commit';
import { grantIn } from '../access/grants';
import { loadEscalationList, storeEscalationList } from './escalation-list';

declare module '../../platform/db/commit' {
  interface Hooks {
    /** The person has no role in the farm any more. */
    onAccessEnd(commit: Commit, farmId: string, userId: string): Promise<void>;
  }
}

/**
 * Call it after a grant was lowered or ended. It takes away what the role that is left may not have:
 * an unused link would let a manager who has gone come back in.
 */
export async function withdrawDuties(
  commit: Commit,
  farmId: string,
  userId: string,
  now: number,
): Promise<void> {
  const { db } = commit;
  const role = (await grantIn(db, farmId, userId, now))?.role;
  if (role && isAtLeast(role, 'manager')) return;
  const invitations = db.deleteFrom('invitations').where('farm_id', '=', farmId);
  await invitations.where('created_by', '=', userId).execute();
  if (role && answersAlarms(role)) return;
  const { people, minutes } = await loadEscalationList(db, farmId);
  await storeEscalationList(db, farmId, { people: people.filter((id) => id !== userId), minutes });
  if (!role) await commit.hooks.onAccessEnd(commit, farmId, userId);
}
