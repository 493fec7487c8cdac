/** The one rule of who has which role in a farm: the strongest of their grants that has not ended. */
import { type RawBuilder, type SelectQueryBuilder, sql } from 'kysely';
import {
  FARM_ROLES,
  type FarmRole,
  GRANT_SOURCES,
  type GrantSource,
} from '../../../domain/people/roles';
import { prepared } from '../../platform/db/prepared';
import type { Database, Tables } from '../../platform/db/tables';

interface Grant {
  farm_id: string;
  user_id: string;
  role: FarmRole;
  ends_at: number | null;
  through: GrantSource;
}

/** Each gives `farm_id`, `user_id`, `role` and `ends_at`, in that order, and takes no parameter. */
const SOURCES: Record<GrantSource, RawBuilder<unknown>> = {
  membership: sql`farm_id, user_id, role, ends_at from memberships`,
  organisation: sql`farm_id, user_id, role, cast(null as bigint)
    from organisation_people join organisation_farms using (organisation_id)`,
  support: sql`farm_id, users.id, 'viewer', ends_at
    from support_access cross join users where users.role = 'admin'`,
};

const GRANTS = sql<Grant>`(${sql.join(
  GRANT_SOURCES.map((through) => sql`select ${sql.lit(through)} as through, ${SOURCES[through]}`),
  sql` union all `,
)})`.as('grants');

type Grants = SelectQueryBuilder<Tables & { grants: Grant }, 'grants', object>;

function selectWithSupport(db: Database, now: number): Grants {
  return db
    .selectFrom(GRANTS)
    .where((eb) => eb('grants.ends_at', 'is', null).or('grants.ends_at', '>', now));
}

/**
 * Those that hold now. One person can have several in a farm: see `strongest`. Support access puts
 * a farm in no list of an admin's: it counts only where they open that farm, which is logged.
 */
export function selectGrants(db: Database, now: number): Grants {
  return selectWithSupport(db, now).where('grants.through', '!=', sql.lit('support' as const));
}

type Ranked = Pick<Grant, 'role' | 'through'>;

function byStrength(a: Ranked, b: Ranked): number {
  return (
    FARM_ROLES.indexOf(a.role) - FARM_ROLES.indexOf(b.role) ||
    GRANT_SOURCES.indexOf(a.through) - GRANT_SOURCES.indexOf(b.through)
  );
}

/** Keeps the strongest of the grants that have the same `key`, in the order in which they came. */
export function strongest<Row extends Ranked>(grants: readonly Row[], key: keyof Row): Row[] {
  const best = new Map<unknown, Row>();
  for (const grant of grants) {
    const other = best.get(grant[key]);
    if (!other || byStrength(grant, other) < 0) best.set(grant[key], grant);
  }
  return [...best.values()];
}

const grantsInFarm = prepared((db) =>
  selectWithSupport(db, 0)
    .selectAll()
    .where('user_id', '=', 'user')
    .where('farm_id', '=', 'farm')
    .compile(),
);

export async function grantIn(
  db: Database,
  farmId: string,
  userId: string,
  now: number,
): Promise<Grant | undefined> {
  return strongest(await grantsInFarm(db, [now, userId, farmId]), 'farm_id')[0];
}

/** In one order, in which they can be locked. */
export async function farmIdsOf(db: Database, userId: string, now: number): Promise<string[]> {
  const grants = selectWithSupport(db, now).where('user_id', '=', userId);
  const farms = await grants.select('farm_id').distinct().orderBy('farm_id').execute();
  return farms.map(({ farm_id }) => farm_id);
}
