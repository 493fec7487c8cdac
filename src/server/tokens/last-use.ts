import { MINUTE_MS } from '../../domain/time';
import type { Context } from '../context';
import type { AccessTokensTable } from '../db/tables';

/** Records a token's use, and so its issuer's, at most once a minute. It never fails a read. */
export async function noteTokenUse(context: Context, token: AccessTokensTable): Promise<void> {
  const now = context.clock();
  if (token.last_used_at !== null && now - token.last_used_at < MINUTE_MS) return;
  await context
    .commit(({ db }) =>
      db
        .updateTable('access_tokens')
        .set({ last_used_at: now })
        .where('id', 'in', [token.id, token.issuer_id ?? token.id])
        // Of many requests that come together, only the first has anything to flush.
        .where((eb) =>
          eb.or([eb('last_used_at', 'is', null), eb('last_used_at', '<=', now - MINUTE_MS)]),
        )
        .execute(),
    )
    .catch((error) => context.log.warn(error, "A token's use could not be recorded"));
}
