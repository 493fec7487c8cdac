import type { Escalation, Member, MemberChange } from '../../../domain/api/team';
import type { ChangeAction, Snapshot } from '../../../domain/people/changes';
import { answersAlarms } from '../../../domain/people/roles';
import type { Context } from '../../platform/context';
import type { Commit } from '../../platform/db/commit';
import { trustedTime } from '../../platform/db/heartbeat';
import type { Database } from '../../platform/db/tables';
import { HttpError } from '../../platform/http/http-error';
import { isCurrent } from '../access/caller';
import { selectGrants } from '../access/grants';
import { type Author, recordChange } from '../audit/change-log';
import { withdrawDuties } from './duties';
import { endDatesOf } from './end-dates';
import { loadEscalationList, storeEscalationList } from './escalation-list';
import { assertMayAdmit } from './lent-roles';
import { accountOf, byRole } from './people';

declare module '../../platform/db/commit' {
  interface Hooks {
    /** Called before the change. It also makes a farm's changes to its team take turns. */
    onTeamChange(commit: Commit, farmId: string, now: number): Promise<void>;
  }
}

/** By role, the owner first. */
export async function listMembers(db: Database, farmId: string, now: number): Promise<Member[]> {
  const { dayOf } = await endDatesOf(db, farmId);
  const rows = await db
    .selectFrom('memberships')
    .innerJoin('users', 'users.id', 'user_id')
    .select(['user_id', 'username', 'name', 'email', 'phone', 'memberships.role'])
    .select(['ends_at', 'approved', 'disabled'])
    .where('farm_id', '=', farmId)
    .where(isCurrent(now))
    .orderBy('username_key')
    .execute();
  return rows.sort(byRole).map(({ ends_at, approved, disabled, ...person }) => ({
    ...person,
    ends_on: dayOf(ends_at),
    account: accountOf({ approved, disabled }),
  }));
}

/** Makes changes to the team take turns, and has the farm's waiting messages decided anew. */
async function lockMember(commit: Commit, author: Author, userId: string): Promise<Member> {
  await commit.hooks.onTeamChange(commit, author.farmId, author.now);
  const members = await listMembers(commit.db, author.farmId, author.now);
  const member = members.find((each) => each.user_id === userId);
  if (!member) throw new HttpError('user_not_found', 'There is no such member of this farm.');
  if (member.role !== 'owner') return member;
  throw new HttpError('owner_stays', "The owner's place in a farm cannot be changed or ended.");
}

export async function changeMember(
  commit: Commit,
  author: Author & { userId: string },
  userId: string,
  change: MemberChange,
): Promise<Member> {
  const { farmId, now } = author;
  const member = await lockMember(commit, author, userId);
  if (member.username === author.username) {
    throw new HttpError('own_membership', 'Another manager must change your role or end date.');
  }
  await assertMayAdmit(commit, author, userId);
  const before = { role: member.role, ends_on: member.ends_on };
  const after = { ...before, ...change };
  const { endOf } = await endDatesOf(commit.db, farmId);
  await commit.db
    .updateTable('memberships')
    .set({ role: after.role, ends_at: endOf(after.ends_on, now) })
    .where((eb) => eb.and({ farm_id: farmId, user_id: userId }))
    .execute();
  await withdrawDuties(commit, farmId, userId, now);
  const subject = member.username;
  await recordChange(commit, author, { action: 'member_changed', subject, before, after });
  return { ...member, ...after };
}

/** The log's entry wakes the member's long polls, which then find the farm closed. */
async function endMembership(
  commit: Commit,
  author: Author,
  { user_id, username, role }: Pick<Member, 'user_id' | 'username' | 'role'>,
  action: ChangeAction,
): Promise<void> {
  await commit.db
    .deleteFrom('memberships')
    .where((eb) => eb.and({ farm_id: author.farmId, user_id }))
    .execute();
  await withdrawDuties(commit, author.farmId, user_id, author.now);
  await recordChange(commit, author, { action, subject: username, before: { role } });
}

export async function removeMember(commit: Commit, author: Author, userId: string): Promise<void> {
  const member = await lockMember(commit, author, userId);
  const action = member.username === author.username ? 'member_left' : 'member_removed';
  await endMembership(commit, author, member, action);
}

function selectExpired(db: Database, now: number) {
  return db.selectFrom('memberships').where('ends_at', '<=', now);
}

/** Access has already ended by then, since every call checks the date. This tells the farm. */
export async function endExpiredIn(
  commit: Commit,
  farmId: string,
  now: number,
  rejoining = '',
): Promise<void> {
  await commit.hooks.onTeamChange(commit, farmId, now);
  const endedBy = await trustedTime(commit.db, now);
  const expired = await selectExpired(commit.db, now)
    .where((eb) => eb('ends_at', '<=', endedBy).or('user_id', '=', rejoining))
    .innerJoin('users', 'users.id', 'user_id')
    .select(['user_id', 'username', 'memberships.role'])
    .where('farm_id', '=', farmId)
    .execute();
  for (const member of expired) {
    await endMembership(commit, { farmId, username: null, now }, member, 'member_expired');
  }
}

export async function endExpiredMemberships({ db, commit }: Context, now: number): Promise<void> {
  const endedBy = await trustedTime(db, now);
  const farms = await selectExpired(db, endedBy).select('farm_id').distinct().execute();
  const faults: unknown[] = [];
  for (const { farm_id } of farms) {
    // One farm's fault must not cost the others.
    await commit((within) => endExpiredIn(within, farm_id, now)).catch((error: unknown) =>
      faults.push(error),
    );
  }
  if (faults.length > 0) throw faults[0];
}

export async function changeEscalation(
  commit: Commit,
  author: Author,
  list: Escalation,
): Promise<void> {
  const { db } = commit;
  const { farmId, now } = author;
  await commit.hooks.onTeamChange(commit, farmId, now);
  const grants = await selectGrants(db, now)
    .innerJoin('users', 'users.id', 'user_id')
    .select(['user_id', 'username', 'grants.role'])
    .where('farm_id', '=', farmId)
    .execute();
  const members = grants.filter(({ role }) => answersAlarms(role));
  const usernames = new Map(members.map((member) => [member.user_id, member.username]));
  if (!list.people.every((id) => usernames.has(id))) {
    const message = 'Everyone on the list must be a member who can acknowledge alarms.';
    throw new HttpError('cannot_answer_alarms', message, 'people');
  }
  const named = ({ people, minutes }: Escalation): Snapshot => ({
    people: people.flatMap((id) => usernames.get(id) ?? []),
    minutes,
  });
  const before = named(await loadEscalationList(db, farmId));
  await storeEscalationList(db, farmId, list);
  await recordChange(commit, author, { action: 'escalation_changed', before, after: named(list) });
}
