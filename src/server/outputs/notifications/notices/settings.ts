import type { DeliverySettings } from '../../../../domain/api/notifications';
import { type DeliveryChanges, withChanges } from '../../../../domain/notifications/settings';
import type { Commit } from '../../../platform/db/commit';
import type { Database } from '../../../platform/db/tables';
import { readSettings } from './audience';
import { settleBells } from './bells';
import { reconsiderUser } from './notices';

export async function loadSettings(db: Database, userId: string): Promise<DeliverySettings> {
  const stored = db.selectFrom('notification_settings').select('settings');
  return readSettings((await stored.where('user_id', '=', userId).executeTakeFirst())?.settings);
}

export async function changeSettings(
  commit: Commit,
  user_id: string,
  changes: DeliveryChanges,
  now: number,
): Promise<void> {
  // The row is written before it is read, so that two changes at once take turns.
  const stored = await commit.db
    .insertInto('notification_settings')
    .values({ user_id, settings: '{}' })
    .onConflict((conflict) => conflict.column('user_id').doUpdateSet({ user_id }))
    .returning('settings')
    .executeTakeFirstOrThrow();
  const before = readSettings(stored.settings);
  await settleBells(commit, user_id, before, now);
  await commit.db
    .updateTable('notification_settings')
    .set({ settings: JSON.stringify(withChanges(before, changes)) })
    .where('user_id', '=', user_id)
    .execute();
  await reconsiderUser(commit, user_id, now);
}
