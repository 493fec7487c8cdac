import type { Changes, ChangesQuery } from '../../../domain/api/team';
import { type ChangeAction, differences, type Snapshot } from '../../../domain/people/changes';
import { toIso } from '../../../domain/time/durations';
import type { Commit } from '../../platform/db/commit';
import type { Database } from '../../platform/db/tables';
import { type Caller, userOf } from '../access/caller';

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
    .values({ ...by, action, subject: subject || null, fields: JSON.stringify(fields) })
    .execute();
  commit.touchFarm(author.farmId);
}

/** Newest first. */
export async function listChanges(
  db: Database,
  farmId: string,
  { page, limit }: ChangesQuery,
): Promise<Changes> {
  const rows = await db
    .selectFrom('changes')
    .select(['number as id', 'at', 'actor as by', 'action', 'subject', 'fields'])
    .where('farm_id', '=', farmId)
    .orderBy('number', 'desc')
    .limit(limit + 1)
    .offset((page - 1) * limit)
    .execute();
  const changes = rows
    .slice(0, limit)
    .map((row) => ({ ...row, at: toIso(row.at), fields: JSON.parse(row.fields) }));
  return { changes, has_more: rows.length > limit };
}
