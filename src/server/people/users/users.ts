import { randomBytes, randomUUID } from 'node:crypto';
import type { ProfileChange, Registration, User } from '../../../domain/api/auth';
import { FIRST_ADMIN_NAME } from '../../../domain/people/first-admin';
import { toIso } from '../../../domain/time/durations';
import type { Context } from '../../platform/context';
import { type Commit, isUniqueViolation } from '../../platform/db/commit';
import type { Database } from '../../platform/db/tables';
import { HttpError } from '../../platform/http/http-error';
import { StartError } from '../../platform/runtime/errors';
import { foldName } from '../access/caller';
import { farmIdsOf } from '../access/grants';
import { KEY_PREFIXES } from '../access/secret-keys';
import { createFarm, ownFarmId } from '../farms/farms';
import { acceptLink } from '../organisations/links';
import type { UsersTable } from '../tables';
import { acceptInvitation } from '../team/invitations';
import { hashNewPassword, isCommonPassword } from './new-password';

export function toUser(row: UsersTable): User {
  const { id, name, username, email, phone, role } = row;
  const flags = { approved: row.approved === 1, disabled: row.disabled === 1 };
  return { id, name, username, email, phone, role, ...flags, created_at: toIso(row.created_at) };
}

export function findUserByName(db: Database, username: string): Promise<UsersTable | undefined> {
  const users = db.selectFrom('users').selectAll();
  return users.where('username_key', '=', foldName(username)).executeTakeFirst();
}

export async function findUser(db: Database, id: string): Promise<UsersTable> {
  const user = await db.selectFrom('users').selectAll().where('id', '=', id).executeTakeFirst();
  if (!user) throw new HttpError('user_not_found', 'There is no such user.');
  return user;
}

function emailTaken(): HttpError {
  return new HttpError('email_taken', 'That e-mail address already has an account.', 'email');
}

/** Makes the account with a farm of its own. Only an admin's starts approved. */
export async function createUser(
  context: Context,
  { password, timezone, language, invitation, ...person }: Registration,
  role: UsersTable['role'],
): Promise<UsersTable> {
  const now = context.clock();
  const user: UsersTable = {
    ...person,
    id: randomUUID(),
    username_key: foldName(person.username),
    email_key: foldName(person.email),
    role,
    approved: role === 'admin' ? 1 : 0,
    disabled: 0,
    password_hash: await hashNewPassword(password),
    token_version: 0,
    created_at: now,
  };
  try {
    await context.commit(async (commit) => {
      await commit.db.insertInto('users').values(user).execute();
      const settings = { user_id: user.id, settings: JSON.stringify({ language }) };
      await commit.db.insertInto('notification_settings').values(settings).execute();
      const farm = { ownerId: user.id, name: user.name, timezone: timezone ?? null, now };
      await createFarm(commit, farm);
      if (invitation === undefined) return;
      const accept = invitation.startsWith(KEY_PREFIXES.organisation)
        ? acceptLink
        : acceptInvitation;
      await accept(commit, user, invitation, now);
    });
    return user;
  } catch (error) {
    if (!isUniqueViolation(error)) throw error;
    throw (await findUserByName(context.db, user.username))
      ? new HttpError('username_taken', 'That username is taken.', 'username')
      : emailTaken();
  }
}

export async function changeProfile(
  context: Context,
  user: UsersTable,
  { name = user.name, email = user.email, phone = user.phone }: ProfileChange,
): Promise<UsersTable> {
  const profile = { name, email, email_key: foldName(email), phone };
  try {
    await context.commit(async (commit) => {
      await commit.db.updateTable('users').set(profile).where('id', '=', user.id).execute();
      // The fleet is searched by owner.
      const farmId = await ownFarmId(commit.db, user.id);
      if (farmId) commit.touchFarm(farmId);
    });
    return { ...user, ...profile };
  } catch (error) {
    throw isUniqueViolation(error) ? emailTaken() : error;
  }
}

/** Ends the user's long polls now, so that their screens learn at once of an ended sign-in. */
export async function wakeScreensOf({ db, touchFarm }: Commit, userId: string): Promise<void> {
  for (const farmId of await farmIdsOf(db, userId, 0)) touchFarm(farmId);
}

export function randomPassword(): string {
  return randomBytes(12).toString('base64url');
}

/** Makes `admin` on an empty server. Gives the password if it had to make one up. */
export async function createFirstAdmin(context: Context, chosen?: string): Promise<string | null> {
  if (await context.db.selectFrom('users').select('id').limit(1).executeTakeFirst()) return null;
  if (chosen !== undefined && (await isCommonPassword(chosen))) {
    throw new StartError('FARM_ADMIN_PASSWORD is too easy to guess. Choose another, or unset it.');
  }
  const password = chosen ?? randomPassword();
  const admin = { name: FIRST_ADMIN_NAME, username: 'admin', email: '', phone: '', password };
  try {
    await createUser(context, admin, 'admin');
    return chosen === undefined ? password : null;
  } catch (error) {
    // Another server, starting at the same time, was first.
    if (error instanceof HttpError) return null;
    throw error;
  }
}
