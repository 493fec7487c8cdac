import type { FastifyBaseLogger } from 'fastify';
import { MINUTE_MS } from '../../../domain/time/durations';
import { inStatements, type RunCommit } from '../../platform/db/commit';
import { gathered } from '../../platform/runtime/batch';
import type { AccessTokensTable } from '../tables';

/** Records a token's use, and so its issuer's, at most once a minute. It never fails a read. */
export type NoteTokenUse = (token: AccessTokensTable) => Promise<void>;

/** Uses that come together share a commit: one alarm can wake thousands of displays. */
export function createTokenUseLog(
  commit: RunCommit,
  clock: () => number,
  log: FastifyBaseLogger,
): NoteTokenUse {
  const write = gathered((used: AccessTokensTable[]) => {
    const ids = new Set(used.flatMap(({ id, issuer_id }) => [id, issuer_id ?? id]));
    return commit(async ({ db }) => {
      const tokens = db.updateTable('access_tokens').set({ last_used_at: clock() });
      for (const some of inStatements([...ids])) await tokens.where('id', 'in', some).execute();
    }).catch((error) => log.warn(error, "A token's use could not be recorded"));
  });

  return async (token) => {
    const { last_used_at } = token;
    if (last_used_at === null || clock() - last_used_at >= MINUTE_MS) await write(token);
  };
}
