import type { OwnFarms } from '../../../domain/api/team';
import type { Context } from '../../platform/context';
import { isCurrent } from '../access/caller';

/** The user's own comes first. */
export async function farmsOf({ db, clock }: Context, userId: string): Promise<OwnFarms['farms']> {
  const farms = await db
    .selectFrom('memberships')
    .innerJoin('farms', 'farms.id', 'farm_id')
    .select(['id', 'name', 'role'])
    .where('user_id', '=', userId)
    .where(isCurrent(clock()))
    .orderBy('name')
    .execute();
  return farms.sort((a, b) => Number(b.role === 'owner') - Number(a.role === 'owner'));
}

/** Someone who was invited has an empty farm of their own, and should not start in it. */
export async function startFarmId(context: Context, userId: string): Promise<string | undefined> {
  const [own, joined] = await farmsOf(context, userId);
  if (!own || !joined) return undefined;
  const device = await context.db
    .selectFrom('devices')
    .select('number')
    .where('farm_id', '=', own.id)
    .where('archived_at', 'is', null)
    .limit(1)
    .executeTakeFirst();
  return device ? undefined : joined.id;
}
