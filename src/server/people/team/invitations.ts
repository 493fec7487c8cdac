import { randomUUID } from 'node:crypto';
import type {
  Invitation,
  InvitationOffer,
  IssuedInvitation,
  NewInvitation,
} from '../../../domain/api/team';
import { INVITATION_DAYS } from '../../../domain/people/accounts';
import { DAY_MS, toIso } from '../../../domain/time/durations';
import type { Commit } from '../../platform/db/commit';
import { trustedTime } from '../../platform/db/heartbeat';
import type { Database } from '../../platform/db/tables';
import { HttpError } from '../../platform/http/http-error';
import type { UserCaller } from '../access/caller';
import { hashKey, makeKey } from '../access/secret-keys';
import { type Author, recordChange } from '../audit/change-log';
import { wakeOverviewOf } from '../farms/farms';
import type { UsersTable } from '../tables';
import { endDatesOf } from './end-dates';
import { assertMayAdmit } from './lent-roles';
import { endExpiredIn } from './members';

export function deadLink(): HttpError {
  const message = 'This invitation is unknown, used, cancelled or expired.';
  return new HttpError('invalid_invitation', message);
}

export async function invite(
  commit: Commit,
  { farmId, user }: Pick<UserCaller, 'farmId' | 'user'>,
  { role, ends_on = null, name = '' }: NewInvitation,
  now: number,
): Promise<IssuedInvitation> {
  const { db } = commit;
  const ends_at = (await endDatesOf(db, farmId)).endOf(ends_on, now);
  const expires_at = Math.min(now + INVITATION_DAYS * DAY_MS, ends_at ?? Number.POSITIVE_INFINITY);
  const { key, hash } = makeKey('invitation');
  const id = randomUUID();
  const made = { farm_id: farmId, created_by: user.id, created_at: now };
  const ofFarm = db.deleteFrom('invitations').where('farm_id', '=', farmId);
  await ofFarm.where('expires_at', '<=', await trustedTime(db, now)).execute();
  await db
    .insertInto('invitations')
    .values({ id, token_hash: hash, name, role, ends_at, expires_at, ...made })
    .execute();
  const author = { farmId, username: user.username, now };
  await recordChange(commit, author, {
    action: 'invited',
    subject: name,
    after: { role, ends_on },
  });
  return { id, name, role, ends_on, expires_at: toIso(expires_at), token: key };
}

export async function listInvitations(
  db: Database,
  farmId: string,
  now: number,
): Promise<Invitation[]> {
  const { dayOf } = await endDatesOf(db, farmId);
  const rows = await db
    .selectFrom('invitations')
    .select(['id', 'name', 'role', 'ends_at', 'expires_at'])
    .where('farm_id', '=', farmId)
    .where('expires_at', '>', now)
    .orderBy('created_at')
    .execute();
  return rows.map(({ ends_at, expires_at, ...rest }) => ({
    ...rest,
    ends_on: dayOf(ends_at),
    expires_at: toIso(expires_at),
  }));
}

export async function cancelInvitation(commit: Commit, author: Author, id: string): Promise<void> {
  const cancelled = await commit.db
    .deleteFrom('invitations')
    .where((eb) => eb.and({ id, farm_id: author.farmId }))
    .returning(['name', 'role'])
    .executeTakeFirst();
  if (!cancelled) throw new HttpError('not_found', 'There is no such invitation in this farm.');
  const { name: subject, role } = cancelled;
  await recordChange(commit, author, { action: 'invitation_cancelled', subject, before: { role } });
}

/** A link works only while its maker's account does. */
async function findOffer(db: Database, token: string, now: number) {
  const offer = await db
    .selectFrom('invitations')
    .innerJoin('farms', 'farms.id', 'farm_id')
    .innerJoin('users', 'users.id', 'created_by')
    .select(['invitations.id', 'farm_id', 'invitations.role', 'ends_at', 'created_by'])
    .select(['farms.name as farm_name', 'users.name as invited_by'])
    .where('token_hash', '=', hashKey(token))
    .where('expires_at', '>', now)
    .where('disabled', '=', 0)
    .executeTakeFirst();
  if (!offer) throw deadLink();
  return { ...offer, ends_on: (await endDatesOf(db, offer.farm_id)).dayOf(offer.ends_at) };
}

export async function offerOf(db: Database, token: string, now: number): Promise<InvitationOffer> {
  const { farm_name, invited_by, role, ends_on } = await findOffer(db, token, now);
  return { farm_name, invited_by, role, ends_on };
}

/** Gives the farm's id. A refusal undoes the commit, so a member cannot use up another's link. */
export async function acceptInvitation(
  commit: Commit,
  user: UsersTable,
  token: string,
  now: number,
): Promise<string> {
  const { db } = commit;
  const { id, farm_id, role, ends_at, ends_on, created_by } = await findOffer(db, token, now);
  await endExpiredIn(commit, farm_id, now, user.id);
  // Of two requests at once, only one deletes the row.
  const claim = db.deleteFrom('invitations').where('id', '=', id).returning('id');
  if (!(await claim.executeTakeFirst())) throw deadLink();
  await assertMayAdmit(commit, { farmId: farm_id, userId: created_by, now }, user.id);
  const joined = await db
    .insertInto('memberships')
    .values({ farm_id, user_id: user.id, role, ends_at })
    .onConflict((conflict) => conflict.doNothing())
    .returning('role')
    .executeTakeFirst();
  if (!joined) throw new HttpError('already_member', 'You are already a member of this farm.');
  await wakeOverviewOf(commit, user.id);
  const author = { farmId: farm_id, username: user.username, now };
  const change = { subject: user.username, after: { role, ends_on } };
  await recordChange(commit, author, { action: 'member_joined', ...change });
  return farm_id;
}
