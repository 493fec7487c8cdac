import { ECDH, randomUUID } from 'node:crypto';
import type { Subscribe } from '../../../../domain/api/notifications';
import type { Commit } from '../../../platform/db/commit';
import { HttpError } from '../../../platform/http/http-error';
import { reconsiderUser } from '../notices/notices';

const MAX_BROWSERS = 20;
const AUTH_BYTES = 16;

type Keys = Subscribe['subscription']['keys'];

/** A key that cannot encrypt is refused now, and not found out by the first alarm. */
function usableKeys({ p256dh, auth }: Keys): Keys {
  try {
    const point = ECDH.convertKey(
      Buffer.from(p256dh, 'base64'),
      'prime256v1',
      undefined,
      'base64url',
    );
    const secret = Buffer.from(auth, 'base64');
    if (secret.length >= AUTH_BYTES)
      return { p256dh: String(point), auth: secret.toString('base64url') };
  } catch {
    // Refused below.
  }
  const field = 'subscription.keys';
  throw new HttpError('invalid_input', `${field}: must be the keys that the browser gave`, field);
}

/** A browser belongs to whoever subscribed it last. */
export async function subscribe(
  commit: Commit,
  userId: string,
  { subscription, userAgent }: Subscribe,
  now: number,
): Promise<void> {
  const { db } = commit;
  const { endpoint } = subscription;
  const row = {
    keys: JSON.stringify(usableKeys(subscription.keys)),
    user_agent: userAgent ?? null,
    created_at: now,
  };
  // The new holder's gets a new id, so that nothing still on its way to the last one arrives.
  const lastHolder = await db
    .deleteFrom('push_subscriptions')
    .where('endpoint', '=', endpoint)
    .where('user_id', '<>', userId)
    .returning('user_id')
    .executeTakeFirst();
  await db
    .insertInto('push_subscriptions')
    .values({ id: randomUUID(), user_id: userId, endpoint, ...row })
    .onConflict((conflict) => conflict.column('endpoint').doUpdateSet(row))
    .execute();

  const others = db
    .selectFrom('push_subscriptions')
    .select('id')
    .where('user_id', '=', userId)
    .where('endpoint', '<>', endpoint);
  const surplus = (await others.orderBy('created_at', 'desc').execute()).slice(MAX_BROWSERS - 1);
  for (const { id } of surplus)
    await db.deleteFrom('push_subscriptions').where('id', '=', id).execute();

  for (const id of [userId, lastHolder?.user_id].sort())
    if (id) await reconsiderUser(commit, id, now);
}

export async function unsubscribe(
  commit: Commit,
  userId: string,
  endpoint: string,
  now: number,
): Promise<void> {
  await commit.db
    .deleteFrom('push_subscriptions')
    .where('user_id', '=', userId)
    .where('endpoint', '=', endpoint)
    .execute();
  await reconsiderUser(commit, userId, now);
}
