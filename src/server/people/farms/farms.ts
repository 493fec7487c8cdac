import { randomUUID } from 'node:crypto';
import type { Farm, OwnFarms } from '../../../domain/api/team';
import { lastDayOf } from '../../../domain/time/wall-clock';
import type { Context } from '../../platform/context';
import type { Commit } from '../../platform/db/commit';
import { prepared } from '../../platform/db/prepared';
import type { Database } from '../../platform/db/tables';
import { selectGrants, strongest } from '../access/grants';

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
  owner: { id: string; username: string },
  timezone: string,
  now: number,
): Promise<void> {
  const { db } = commit;
  const farmId = (await ownFarmId(db, owner.id)) ?? '';
  const without = db
    .selectFrom('farms')
    .select('id')
    .where('id', '=', farmId)
    .where('timezone', 'is', null);
  if (!(await without.executeTakeFirst())) return;
  await commit.hooks.changeTimeZone(commit, { farmId, username: owner.username, now }, () =>
    db.updateTable('farms').set({ timezone }).where('id', '=', farmId).execute(),
  );
  commit.touchFarm(farmId);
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

/** The user's own comes first. */
export async function farmsOf({ db, clock }: Context, userId: string): Promise<OwnFarms['farms']> {
  const grants = await selectGrants(db, clock())
    .innerJoin('farms', 'farms.id', 'farm_id')
    .select(['id', 'name', 'role', 'through', 'ends_at', 'timezone'])
    .where('user_id', '=', userId)
    .orderBy('name')
    .execute();
  return strongest(grants, 'id')
    .map(({ ends_at, timezone, ...farm }) => ({ ...farm, ends_on: lastDayOf(ends_at, timezone) }))
    .sort((a, b) => Number(b.role === 'owner') - Number(a.role === 'owner'));
}

/** A user's overview always waits on their own farm, so that is how it learns of a new one. */
export async function wakeOverviewOf(commit: Commit, userId: string): Promise<void> {
  const farmId = await ownFarmId(commit.db, userId);
  if (farmId) commit.touchFarm(farmId);
}

/** Someone who was invited has an empty farm of their own, which does not count. */
export async function farmsInUse(context: Context, userId: string): Promise<OwnFarms['farms']> {
  const farms = await farmsOf(context, userId);
  const [own, ...joined] = farms;
  if (!own || joined.length === 0) return farms;
  const device = await context.db
    .selectFrom('devices')
    .select('number')
    .where('farm_id', '=', own.id)
    .where('archived_at', 'is', null)
    .limit(1)
    .executeTakeFirst();
  return device ? farms : joined;
}

export async function startFarmId(context: Context, userId: string): Promise<string | undefined> {
  const [first] = await farmsInUse(context, userId);
  return first?.role === 'owner' ? undefined : first?.id;
}
