import { setImmediate } from 'node:timers/promises';
import type { FastifyBaseLogger } from 'fastify';
import { MINUTE_MS } from '../../domain/time';
import { inStatements, type RunCommit } from '../db/commit';
import type { AccessTokensTable } from '../db/tables';

/** Records a token's use, and so its issuer's, at most once a minute. It never fails a read. */
export type NoteTokenUse = (token: AccessTokensTable) => Promise<void>;

/** Uses that come together share a commit: one alarm can wake thousands of displays. */
export function createTokenUseLog(
  commit: RunCommit,
  clock: () => number,
  log: FastifyBaseLogger,
): NoteTokenUse {
  const waiting = new Set<string>();
  let written = Promise.resolve();

  async function write(): Promise<void> {
    await setImmediate();
    // In one order, so that two servers are unlikely each to hold a row that the other needs.
    const ids = [...waiting].sort();
    waiting.clear();
    await commit(async ({ db }) => {
      const tokens = db.updateTable('access_tokens').set({ last_used_at: clock() });
      for (const some of inStatements(ids)) await tokens.where('id', 'in', some).execute();
    }).catch((error) => log.warn(error, "A token's use could not be recorded"));
  }

  return async ({ id, issuer_id, last_used_at }) => {
    if (last_used_at !== null && clock() - last_used_at < MINUTE_MS) return;
    if (waiting.size === 0) written = written.then(write);
    waiting.add(id).add(issuer_id ?? id);
    await written;
  };
}
