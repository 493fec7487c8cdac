import type { AddedDisplay, NewDisplay } from '../../../domain/api/displays';
import type { Caller } from '../../people/access/caller';
import { authorOf } from '../../people/audit/change-log';
import type { Context } from '../../platform/context';
import { issueToken, recordNewToken } from '../../things/tokens/access-tokens';
import { changeDisplay } from './displays';
import { spendCode } from './pairing';

/** With a code, the token is the one that the screen already holds. Without, it is a new one. */
export function addDisplay(
  context: Context,
  caller: Caller,
  { code, ...change }: NewDisplay,
): Promise<AddedDisplay> {
  return context.commit(async (commit) => {
    const now = context.clock();
    const input = { name: change.name, kind: 'display' as const };
    const { id, token } = await issueToken(commit, caller, input, now);
    if (code !== undefined) {
      await commit.db
        .updateTable('access_tokens')
        .set({ token_hash: await spendCode(commit, code, now) })
        .where('id', '=', id)
        .execute();
    }
    const display = await changeDisplay(commit, caller, id, change);
    await recordNewToken(commit, authorOf(caller, now), id);
    return { display, token: code === undefined ? token : null };
  });
}
