/** The outside services that the admin sets up in the app. */

import type { SelectQueryBuilder } from 'kysely';
import type { TwilioAccount } from '../../../../domain/api/contacts';
import { selectGrants } from '../../../people/access/grants';
import type { Commit } from '../../../platform/db/commit';
import type { Database, Tables } from '../../../platform/db/tables';
import type { ServicesTable } from '../../tables';
import { reconsiderFarm } from '../notices/notices';
import type { Result } from './channel';
import type { Bot } from './telegram';

interface Accounts {
  telegram: Bot;
  twilio: TwilioAccount;
  heartbeat: { url: string };
}

type Name = ServicesTable['name'];

export async function loadService<N extends Name>(
  db: Database,
  name: N,
): Promise<Partial<Omit<ServicesTable, 'account'>> & { account: Accounts[N] | null }> {
  const services = db.selectFrom('services').selectAll();
  const row = await services.where('name', '=', name as Name).executeTakeFirst();
  return { ...row, account: JSON.parse(row?.account ?? 'null') };
}

export async function updateService(
  { db }: Commit,
  name: Name,
  changes: Partial<ServicesTable>,
): Promise<void> {
  await db
    .insertInto('services')
    .values({ name, ...changes })
    .onConflict((conflict) => conflict.column('name').doUpdateSet(changes))
    .execute();
}

/** For the admin to see. A number that is refused, or a moment's haste, is no fault of the account. */
export async function noteTwilioResult({ db }: Commit, { problem }: Result): Promise<void> {
  if (problem === 'undelivered' || problem === 'too_fast') return;
  const twilio = db.updateTable('services').where('name', '=', 'twilio');
  const isNews = twilio.where('problem', 'is distinct from', problem ?? null);
  await isNews.set({ problem: problem ?? null }).execute();
}

/** After a change in a service: each farm that has a contact or a group looks again. */
export async function reconsiderContacts(commit: Commit, now: number): Promise<void> {
  const { db } = commit;
  const farms = await selectGrants(db, now)
    .select('farm_id')
    .where('user_id', 'in', db.selectFrom('contacts').select('user_id'))
    .union(db.selectFrom('chat_groups').select('farm_id'))
    .orderBy('farm_id')
    .execute();
  for (const { farm_id } of farms) await reconsiderFarm(commit, farm_id, now);
}

export function selectChats(db: Database): SelectQueryBuilder<Tables, 'contacts', { id: string }> {
  const people = db.selectFrom('contacts').select('id').where('channel', '=', 'telegram');
  return people.union(db.selectFrom('chat_groups').select('id'));
}

/** Null removes the service. Its contacts stay, for when it is set up again. */
export async function storeAccount<N extends Name>(
  commit: Commit,
  name: N,
  account: Accounts[N] | null,
  now: number,
): Promise<void> {
  await reconsiderContacts(commit, now);
  if (account === null)
    await commit.db
      .deleteFrom('services')
      .where('name', '=', name as Name)
      .execute();
  else await updateService(commit, name, { account: JSON.stringify(account), problem: null });
}
