import { hash, verify } from '@node-rs/argon2';
import type { Context } from '../../platform/context';
import type { Commit } from '../../platform/db/commit';
import { attemptsAt, forgetAttempts } from '../access/attempts';
import type { UsersTable } from '../tables';
import { findUserByName } from './users';

interface PasswordTry {
  ip: string;
  username: string;
  password: string;
}

/** The user, if the password is theirs. Wrong ones are counted, and limited. */
export function tryPassword(context: Context, attempt: PasswordTry): Promise<UsersTable | null> {
  return attemptsAt(context, 'password', attempt).guess(async () => {
    const user = await findUserByName(context.db, attempt.username);
    if (user) return (await verify(user.password_hash, attempt.password)) ? user : null;
    // An unknown name costs the same time as a wrong password, so timing tells nothing.
    await hash(attempt.password);
    return null;
  });
}

/** Ends the user's sign-ins and reset link. Their farm's device keys and tokens go on working. */
export async function endSignIns({ db }: Commit, userId: string): Promise<UsersTable> {
  await db.deleteFrom('reset_links').where('user_id', '=', userId).execute();
  return db
    .updateTable('users')
    .set((eb) => ({ token_version: eb('token_version', '+', 1) }))
    .where('id', '=', userId)
    .returningAll()
    .executeTakeFirstOrThrow();
}

/** Takes the hash, since making one is too slow to do inside a commit. */
export async function setPassword(
  commit: Commit,
  userId: string,
  password_hash: string,
): Promise<UsersTable> {
  const user = await endSignIns(commit, userId);
  await commit.db.updateTable('users').set({ password_hash }).where('id', '=', userId).execute();
  await forgetAttempts(commit, user.username);
  return { ...user, password_hash };
}
