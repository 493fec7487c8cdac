import type { Member, Team } from '../../../domain/api/team';
import { FARM_ROLES } from '../../../domain/people/roles';
import type { Database } from '../../platform/db/tables';
import type { UsersTable } from '../tables';

type Standing = Pick<UsersTable, 'approved' | 'disabled'>;

export function accountOf({ approved, disabled }: Standing): Member['account'] {
  if (!approved) return 'pending';
  return disabled ? 'disabled' : 'active';
}

export function byRole(a: Pick<Member, 'role'>, b: Pick<Member, 'role'>): number {
  return FARM_ROLES.indexOf(a.role) - FARM_ROLES.indexOf(b.role);
}

/** By role. */
export async function listPeople(db: Database, organisationId: string): Promise<Member[]> {
  const rows = await db
    .selectFrom('organisation_people')
    .innerJoin('users', 'users.id', 'user_id')
    .select(['user_id', 'username', 'name', 'email', 'phone', 'organisation_people.role'])
    .select(['approved', 'disabled'])
    .where('organisation_id', '=', organisationId)
    .orderBy('username_key')
    .execute();
  return rows.sort(byRole).map(({ approved, disabled, ...person }) => ({
    ...person,
    ends_on: null,
    account: accountOf({ approved, disabled }),
  }));
}

export async function organisationsOfFarm(
  db: Database,
  farmId: string,
): Promise<Team['organisations']> {
  const joined = await db
    .selectFrom('organisation_farms')
    .innerJoin('organisations', 'id', 'organisation_id')
    .select(['id', 'name'])
    .where('farm_id', '=', farmId)
    .orderBy('name')
    .execute();
  return Promise.all(joined.map(async (one) => ({ ...one, people: await listPeople(db, one.id) })));
}
