import { type ChangeAction, differences, type Snapshot } from '../../domain/team/changes';
import { type Caller, userOf } from '../auth/caller';
import type { Commit } from '../db/commit';

/** Who makes a change, in which farm, and when. */
export interface Author {
  farmId: string;
  /** Null when time alone made it. */
  username: string | null;
  now: number;
}

export interface Change {
  action: ChangeAction;
  /** The name that the house, person or token has now. The log outlives the thing. */
  subject?: string | null;
  before?: Snapshot;
  after?: Snapshot;
}

export function authorOf(caller: Caller, now: number): Author {
  return { farmId: caller.farmId, username: userOf(caller).username, now };
}

/** Runs in the change's own commit. A save that alters nothing leaves no entry. */
export async function recordChange(commit: Commit, author: Author, change: Change): Promise<void> {
  const { action, subject, before, after } = change;
  const fields = differences(before, after);
  if (before && after && fields.length === 0) return;
  const by = { farm_id: author.farmId, actor: author.username, at: author.now };
  await commit.db
    .insertInto('changes')
    .values({ ...by, action, subject, fields: JSON.stringify(fields) })
    .execute();
  commit.touchFarm(author.farmId);
}
