import type { ResetLink } from '../../../domain/api/auth';
import { RESET_LINK_HOURS } from '../../../domain/people/accounts';
import { HOUR_MS, toIso } from '../../../domain/time/durations';
import type { Context } from '../../platform/context';
import { HttpError } from '../../platform/http/http-error';
import { attemptsAt } from '../access/attempts';
import { hashKey, makeKey } from '../access/secret-keys';
import type { UsersTable } from '../tables';
import { hashNewPassword } from './new-password';
import { setPassword } from './passwords';
import { findUser, wakeScreensOf } from './users';

interface LinkTry {
  ip: string;
  token: string;
}

function deadLink(): HttpError {
  return new HttpError('invalid_reset_link', 'This link is unknown, used or expired.', 'token');
}

/** Replaces the user's earlier link. Their password holds until the link is used. */
export async function issueResetLink(context: Context, userId: string): Promise<ResetLink> {
  const { key, hash: token_hash } = makeKey('reset');
  const link = { token_hash, expires_at: context.clock() + RESET_LINK_HOURS * HOUR_MS };
  await context.commit(async ({ db }) => {
    await findUser(db, userId);
    await db
      .insertInto('reset_links')
      .values({ user_id: userId, ...link })
      .onConflict((conflict) => conflict.column('user_id').doUpdateSet(link))
      .execute();
  });
  return { token: key, expires_at: toIso(link.expires_at) };
}

export async function holderOfLink(context: Context, { ip, token }: LinkTry): Promise<UsersTable> {
  const user = await attemptsAt(context, 'resetLink', { ip }).guess(() =>
    context.db
      .selectFrom('reset_links')
      .innerJoin('users', 'users.id', 'user_id')
      .selectAll('users')
      .where('token_hash', '=', hashKey(token))
      .where('expires_at', '>', context.clock())
      .executeTakeFirst(),
  );
  if (!user) throw deadLink();
  return user;
}

export async function redeemLink(context: Context, link: LinkTry, password: string): Promise<void> {
  const { id } = await holderOfLink(context, link);
  const passwordHash = await hashNewPassword(password);
  await context.commit(async (commit) => {
    // Of two requests at once, only one deletes the row.
    const claimed = await commit.db
      .deleteFrom('reset_links')
      .where('token_hash', '=', hashKey(link.token))
      .returning('user_id')
      .executeTakeFirst();
    if (!claimed) throw deadLink();
    await setPassword(commit, id, passwordHash);
    await wakeScreensOf(commit, id);
  });
}
