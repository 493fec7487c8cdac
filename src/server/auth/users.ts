import { randomBytes, randomUUID } from 'node:crypto';
import { hash, verify } from '@node-rs/argon2';
import type { Login, Registration, User } from '../../domain/api/auth';
import { toIso } from '../../domain/time';
import type { Context } from '../context';
import { isUniqueViolation } from '../db/commit';
import type { Database, UsersTable } from '../db/tables';
import { createFarm } from '../farms/farms';
import { Refusal } from '../http/refusal';

export function foldName(name: string): string {
  return name.normalize('NFKC').toLowerCase();
}

export function toUser(row: UsersTable): User {
  const { id, name, username, email, phone, role } = row;
  const flags = { approved: row.approved === 1, disabled: row.disabled === 1 };
  return { id, name, username, email, phone, role, ...flags, created_at: toIso(row.created_at) };
}

export function findUserByName(db: Database, username: string): Promise<UsersTable | undefined> {
  const users = db.selectFrom('users').selectAll();
  return users.where('username_key', '=', foldName(username)).executeTakeFirst();
}

export function assertMaySignIn(user: UsersTable): void {
  if (!user.approved) {
    const message = 'Your account is pending approval. Please contact the administrator.';
    throw new Refusal('pending_approval', message);
  }
  if (user.disabled) throw new Refusal('account_disabled', 'This account has been disabled.');
}

/** Makes the account with a farm of its own. Only an admin's starts approved. */
export async function createUser(
  context: Context,
  { password, timezone, ...person }: Registration,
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
    password_hash: await hash(password),
    token_version: 0,
    created_at: now,
  };
  try {
    await context.commit(async (commit) => {
      await commit.db.insertInto('users').values(user).execute();
      const farm = { ownerId: user.id, name: user.name, timezone: timezone ?? null, now };
      await createFarm(commit, farm);
    });
    return user;
  } catch (error) {
    if (!isUniqueViolation(error)) throw error;
    throw (await findUserByName(context.db, user.username))
      ? new Refusal('username_taken', 'That username is taken.', 'username')
      : new Refusal('email_taken', 'That e-mail address already has an account.', 'email');
  }
}

export async function checkPassword(db: Database, login: Login): Promise<UsersTable> {
  const user = await findUserByName(db, login.username);
  // An unknown name costs the same time as a wrong password, so timing tells nothing.
  if (!user) await hash(login.password);
  if (!user || !(await verify(user.password_hash, login.password))) {
    throw new Refusal('invalid_credentials', 'The username or password is wrong.');
  }
  assertMaySignIn(user);
  return user;
}

/** Makes `admin` on an empty server. Gives the password if it had to make one up. */
export async function createFirstAdmin(context: Context, chosen?: string): Promise<string | null> {
  if (await context.db.selectFrom('users').select('id').limit(1).executeTakeFirst()) return null;
  const password = chosen ?? randomBytes(12).toString('base64url');
  const admin = { name: 'Administrator', username: 'admin', email: '', phone: '', password };
  try {
    await createUser(context, admin, 'admin');
    return chosen === undefined ? password : null;
  } catch (error) {
    // Another server, starting at the same time, was first.
    if (error instanceof Refusal) return null;
    throw error;
  }
}
