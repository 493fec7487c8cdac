import { randomUUID } from 'node:crypto';
import type { Organisation, OwnOrganisation } from '../../../domain/api/organisations';
import { answersAlarms, type GivenRole, isAtLeast } from '../../../domain/people/roles';
import { byName } from '../../../domain/text/name-order';
import type { Commit } from '../../platform/db/commit';
import type { Database } from '../../platform/db/tables';
import { HttpError } from '../../platform/http/http-error';
import { isCurrent } from '../access/caller';
import { wakeOverviewOf } from '../farms/farms';
import type { UsersTable } from '../tables';
import { listPeople } from '../team/people';

/** Who makes a change, in which organisation, and when. */
export interface Actor {
  organisation: Pick<OwnOrganisation, 'id' | 'name'>;
  user: UsersTable;
  now: number;
}

export function organisationNotFound(): HttpError {
  return new HttpError('not_found', 'You have no organisation with that id.');
}

function selectOwn(db: Database, userId: string) {
  return db
    .selectFrom('organisation_people')
    .innerJoin('organisations', 'id', 'organisation_id')
    .select(['id', 'name', 'role'])
    .where('user_id', '=', userId);
}

export function organisationsOf(db: Database, userId: string): Promise<OwnOrganisation[]> {
  return selectOwn(db, userId).orderBy('name').execute();
}

/** Refuses anyone who has not at least this role in it. */
export async function findOrganisation(
  db: Database,
  id: string,
  userId: string,
  least: GivenRole,
): Promise<OwnOrganisation & { timezone: string }> {
  const found = await selectOwn(db, userId)
    .select('timezone')
    .where('id', '=', id)
    .executeTakeFirst();
  if (!found) throw organisationNotFound();
  if (isAtLeast(found.role, least)) return found;
  const message = `This needs the role of ${least}. You are a ${found.role} in this organisation.`;
  throw new HttpError('role_too_low', message);
}

/** Makes an organisation's changes take turns. Call it before locking any of its farms. */
export async function lockOrganisation({ db }: Commit, id: string): Promise<void> {
  await db
    .updateTable('organisations')
    .set((eb) => ({ name: eb.ref('name') }))
    .where('id', '=', id)
    .execute();
}

/** In one order, in which they can be locked. */
export async function farmIdsIn(db: Database, id: string): Promise<string[]> {
  const farms = db.selectFrom('organisation_farms').select('farm_id');
  const rows = await farms.where('organisation_id', '=', id).orderBy('farm_id').execute();
  return rows.map(({ farm_id }) => farm_id);
}

/** Its walls and its people's overviews wait on all of its farms, so any one wakes them. */
export async function wakeOrganisation(commit: Commit, id: string): Promise<void> {
  const [farmId] = await farmIdsIn(commit.db, id);
  if (farmId) return commit.touchFarm(farmId);
  for (const { user_id } of await listPeople(commit.db, id)) await wakeOverviewOf(commit, user_id);
}

export async function createOrganisation(
  { db }: Commit,
  { name, timezone }: Pick<Organisation, 'name' | 'timezone'>,
  userId: string,
  now: number,
): Promise<OwnOrganisation> {
  const id = randomUUID();
  const role = 'manager';
  await db.insertInto('organisations').values({ id, name, timezone, created_at: now }).execute();
  await db
    .insertInto('organisation_people')
    .values({ organisation_id: id, user_id: userId, role })
    .execute();
  return { id, name, role };
}

export async function listFarms(
  db: Database,
  { organisation, user, now }: Actor,
): Promise<Organisation['farms']> {
  const rows = await db
    .selectFrom('organisation_farms as joined')
    .innerJoin('farms', 'farms.id', 'joined.farm_id')
    .innerJoin('memberships as owning', 'owning.farm_id', 'farms.id')
    .innerJoin('users', 'users.id', 'owning.user_id')
    .leftJoin('escalation_lists as list', 'list.farm_id', 'farms.id')
    .select(['farms.id', 'farms.name', 'users.name as owner', 'list.people'])
    .select((eb) => [
      eb
        .selectFrom('wanted_alarms as wanted')
        .select('wanted.farm_id')
        .whereRef('wanted.farm_id', '=', 'farms.id')
        .where('wanted.user_id', '=', user.id)
        .where('wanted.organisation_id', '=', organisation.id)
        .as('wanted'),
      eb
        .selectFrom('memberships')
        .select('memberships.role')
        .whereRef('memberships.farm_id', '=', 'farms.id')
        .where('memberships.user_id', '=', user.id)
        .where(isCurrent(now))
        .as('ownRole'),
    ])
    .where('joined.organisation_id', '=', organisation.id)
    .where('owning.role', '=', 'owner')
    .execute();
  return rows.sort(byName).map(({ people, wanted, ownRole, ...farm }) => ({
    ...farm,
    wants_alarms: wanted !== null,
    is_told_anyway:
      (ownRole !== null && answersAlarms(ownRole)) || JSON.parse(people ?? '[]').includes(user.id),
  }));
}

export async function setWantedAlarms(
  commit: Commit,
  { organisation, user, now }: Actor,
  farmIds: readonly string[],
): Promise<void> {
  const { db } = commit;
  const all = await farmIdsIn(db, organisation.id);
  if (!farmIds.every((id) => all.includes(id))) {
    throw new HttpError(
      'farm_not_found',
      'One of these farms is not in the organisation.',
      'farms',
    );
  }
  const person = { organisation_id: organisation.id, user_id: user.id };
  const rows = await db
    .selectFrom('wanted_alarms')
    .select('farm_id')
    .where((eb) => eb.and(person))
    .execute();
  const [before, after] = [new Set(rows.map(({ farm_id }) => farm_id)), new Set(farmIds)];
  for (const farm_id of all.filter((id) => before.has(id) !== after.has(id))) {
    await commit.hooks.onTeamChange(commit, farm_id, now);
    const row = { ...person, farm_id };
    await (after.has(farm_id)
      ? db.insertInto('wanted_alarms').values(row).execute()
      : db
          .deleteFrom('wanted_alarms')
          .where((eb) => eb.and(row))
          .execute());
  }
}
