import { randomUUID } from 'node:crypto';
import type { Farm } from '../../../domain/api/team';
import type { Context } from '../../platform/context';
import type { Commit } from '../../platform/db/commit';
import { prepared } from '../../platform/db/prepared';
import type { Database } from '../../platform/db/tables';

export async function createFarm(
  { db }: Commit,
  farm: { ownerId: string; name: string; timezone: string | null; now: number },
): Promise<void> {
  const id = randomUUID();
  const { name, timezone, now } = farm;
  await db
    .insertInto('farms')
    .values({ id, name, timezone, version: 1, created_at: now })
    .execute();
  await db
    .insertInto('memberships')
    .values({ farm_id: id, user_id: farm.ownerId, role: 'owner', ends_at: null })
    .execute();
}

export async function ownFarmId(db: Database, userId: string): Promise<string | undefined> {
  const membership = await db
    .selectFrom('memberships')
    .select('farm_id')
    .where('user_id', '=', userId)
    .where('role', '=', 'owner')
    .executeTakeFirst();
  return membership?.farm_id;
}

/** A farm's zone starts as its owner's browser's. */
export async function adoptTimeZone(
  commit: Commit,
  ownerId: string,
  timezone: string,
): Promise<void> {
  const adopted = await commit.db
    .updateTable('farms')
    .set({ timezone })
    .where('id', '=', (await ownFarmId(commit.db, ownerId)) ?? '')
    .where('timezone', 'is', null)
    .returning('id')
    .executeTakeFirst();
  if (adopted) commit.touchFarm(adopted.id);
}

const farmById = prepared((db) =>
  db.selectFrom('farms').selectAll().where('id', '=', 'id').compile(),
);

export async function loadFarm(
  context: Context,
  id: string,
): Promise<{ farm: Farm; version: number }> {
  const [row] = await farmById(context.db, [id]);
  if (!row) throw new Error(`There is no farm ${id}.`);
  const { name, timezone, version } = row;
  return { farm: { id, name, timezone: timezone ?? 'UTC', simulated: context.simulated }, version };
}
