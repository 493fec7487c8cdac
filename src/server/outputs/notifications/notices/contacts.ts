import { isPaid } from '../../../../domain/notifications/ladder';
import type { Commit } from '../../../platform/db/commit';
import type { ContactsTable } from '../../tables';
import { reconsiderUser } from './notices';

/** It takes the place of one that the person already has at that address. */
export async function storeContact(
  commit: Commit,
  contact: Omit<ContactsTable, 'critical_only'>,
): Promise<void> {
  const { user_id, channel, address, created_at } = contact;
  await reconsiderUser(commit, user_id, created_at);
  await commit.db
    .deleteFrom('contacts')
    .where((eb) => eb.and({ user_id, channel, address }))
    .execute();
  await commit.db
    .insertInto('contacts')
    .values({ ...contact, critical_only: isPaid(channel) ? 1 : 0 })
    .execute();
}
