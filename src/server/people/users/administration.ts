import { sql } from 'kysely';
import type { UserChange } from '../../../domain/api/auth';
import type { Commit } from '../../platform/db/commit';
import { Refusal } from '../../platform/http/http-error';
import { ownFarmId } from '../farms/farms';
import type { UsersTable } from '../tables';
import { endSignIns } from './passwords';
import { findUser, wakeScreensOf } from './users';

const ADMINISTRATION_LOCK = 0x61646d6e;

/** Makes admins' changes take turns, on all servers. SQLite's commits already do. */
async function lockedUser({ db, engine }: Commit, id: string): Promise<UsersTable> {
  if (engine === 'postgres') {
    await sql`select pg_advisory_xact_lock(${ADMINISTRATION_LOCK})`.execute(db);
  }
  return findUser(db, id);
}

export async function answerRequest(commit: Commit, id: string, approved: boolean): Promise<void> {
  const { db } = commit;
  const user = await lockedUser(commit, id);
  await wakeScreensOf(commit, id);
  if (approved) {
    await db.updateTable('users').set({ approved: 1 }).where('id', '=', id).execute();
    return;
  }
  if (user.approved) {
    throw new Refusal('already_approved', 'This user is already approved, and cannot be rejected.');
  }
  const farmId = (await ownFarmId(db, id)) ?? '';
  await db.deleteFrom('farms').where('id', '=', farmId).execute();
  await db.deleteFrom('users').where('id', '=', id).execute();
}

async function assertAnAdminRemains({ db }: Commit): Promise<void> {
  const admin = await db
    .selectFrom('users')
    .select('id')
    .where((eb) => eb.and({ role: 'admin', disabled: 0 }))
    .executeTakeFirst();
  if (!admin) throw new Refusal('last_admin', 'This is the last admin. Make another one first.');
}

export async function changeUser(
  commit: Commit,
  id: string,
  change: UserChange,
): Promise<UsersTable> {
  const user = await lockedUser(commit, id);
  if (!user.approved) throw new Refusal('not_approved', 'Approve or reject this user first.');
  const { role = user.role, disabled = user.disabled === 1 } = change;
  if (disabled) {
    await endSignIns(commit, id);
    await wakeScreensOf(commit, id);
  }
  await commit.db
    .updateTable('users')
    .set({ role, disabled: disabled ? 1 : 0 })
    .where('id', '=', id)
    .execute();
  await assertAnAdminRemains(commit);
  return findUser(commit.db, id);
}
