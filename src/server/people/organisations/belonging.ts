/** Every change to which people and farms are in an organisation. Each is in the logs of the farms that it touches. */
import { answersAlarms, type GivenRole } from '../../../domain/people/roles';
import type { Commit } from '../../platform/db/commit';
import { HttpError } from '../../platform/http/http-error';
import { recordChange } from '../audit/change-log';
import { wakeOverviewOf } from '../farms/farms';
import { withdrawDuties } from '../team/duties';
import { listPeople } from '../team/people';
import { type Actor, farmIdsIn, wakeOrganisation } from './organisations';

interface RoleChange {
  user_id: string;
  username: string;
  from?: GivenRole;
  to?: GivenRole;
}

async function changeRole(commit: Commit, actor: Actor, change: RoleChange): Promise<void> {
  const { db } = commit;
  const { organisation, user, now } = actor;
  const { user_id, username: subject, from, to } = change;
  const key = { organisation_id: organisation.id, user_id };
  const farmIds = await farmIdsIn(db, organisation.id);
  for (const farmId of farmIds) await commit.hooks.onTeamChange(commit, farmId, now);

  if (to) {
    await db
      .insertInto('organisation_people')
      .values({ ...key, role: to })
      .onConflict((same) => same.columns(['organisation_id', 'user_id']).doUpdateSet({ role: to }))
      .execute();
  } else {
    await db
      .deleteFrom('organisation_people')
      .where((eb) => eb.and(key))
      .execute();
  }
  if (to && !answersAlarms(to)) {
    await db
      .deleteFrom('wanted_alarms')
      .where((eb) => eb.and(key))
      .execute();
  }
  if (to !== 'manager') {
    // An unused link would let a manager who has gone come back in.
    const links = db.deleteFrom('organisation_links').where('created_by', '=', user_id);
    await links.where('organisation_id', '=', organisation.id).execute();
  }

  const [before, after] = [from, to].map(
    (role) => role && { organisation: organisation.name, role },
  );
  for (const farmId of farmIds) {
    if (from) await withdrawDuties(commit, farmId, user_id, now);
    const author = { farmId, username: user.username, now };
    await recordChange(commit, author, {
      action: 'organisation_access_changed',
      subject,
      before,
      after,
    });
  }
  await wakeOverviewOf(commit, user_id);
  await wakeOrganisation(commit, organisation.id);
}

/** The actor joins. */
export async function addPerson(commit: Commit, actor: Actor, role: GivenRole): Promise<void> {
  const { id: user_id, username } = actor.user;
  const people = await listPeople(commit.db, actor.organisation.id);
  if (people.some((person) => person.user_id === user_id)) {
    throw new HttpError('already_in_organisation', 'You are already in this organisation.');
  }
  await changeRole(commit, actor, { user_id, username, to: role });
}

/** With no role, the person is taken out. */
export async function changePerson(
  commit: Commit,
  actor: Actor,
  userId: string,
  to?: GivenRole,
): Promise<void> {
  const people = await listPeople(commit.db, actor.organisation.id);
  const person = people.find(({ user_id }) => user_id === userId);
  if (!person || person.role === 'owner') {
    throw new HttpError('user_not_found', 'There is no such person in this organisation.');
  }
  const keepsAManager = people.some(
    (each) => each !== person && each.role === 'manager' && each.account === 'active',
  );
  if (to !== 'manager' && !keepsAManager) {
    throw new HttpError('last_manager', 'An organisation needs a manager. Make another one first.');
  }
  await changeRole(commit, actor, { ...person, from: person.role, to });
}

export async function addFarm(commit: Commit, actor: Actor, farmId: string): Promise<void> {
  const { organisation, user, now } = actor;
  await wakeOrganisation(commit, organisation.id);
  const joined = await commit.db
    .insertInto('organisation_farms')
    .values({ organisation_id: organisation.id, farm_id: farmId })
    .onConflict((conflict) => conflict.doNothing())
    .returning('farm_id')
    .executeTakeFirst();
  if (!joined) {
    throw new HttpError('already_in_organisation', 'Your farm is already in this organisation.');
  }
  const people = await listPeople(commit.db, organisation.id);
  const after = { with_access: people.map(({ username }) => username) };
  const change = { action: 'organisation_joined', subject: organisation.name, after } as const;
  await recordChange(commit, { farmId, username: user.username, now }, change);
}

/** The log's entry wakes every request that is held on the farm, and each then finds it closed. */
export async function removeFarm(commit: Commit, actor: Actor, farmId: string): Promise<void> {
  const { organisation, user, now } = actor;
  const removed = await commit.db
    .deleteFrom('organisation_farms')
    .where((eb) => eb.and({ organisation_id: organisation.id, farm_id: farmId }))
    .returning('farm_id')
    .executeTakeFirst();
  if (!removed) throw new HttpError('not_found', 'The farm is not in this organisation.');
  await commit.hooks.onTeamChange(commit, farmId, now);
  for (const { user_id } of await listPeople(commit.db, organisation.id)) {
    await withdrawDuties(commit, farmId, user_id, now);
  }
  const author = { farmId, username: user.username, now };
  const tokens = await commit.db
    .deleteFrom('access_tokens')
    .where((eb) => eb.and({ organisation_id: organisation.id, farm_id: farmId }))
    .returning(['name', 'kind'])
    .execute();
  for (const { name: subject, kind } of tokens) {
    await recordChange(commit, author, { action: 'token_revoked', subject, before: { kind } });
  }
  await recordChange(commit, author, { action: 'organisation_left', subject: organisation.name });
}

export async function deleteOrganisation(commit: Commit, actor: Actor): Promise<void> {
  const { id } = actor.organisation;
  for (const farmId of await farmIdsIn(commit.db, id)) await removeFarm(commit, actor, farmId);
  await wakeOrganisation(commit, id);
  await commit.db.deleteFrom('organisations').where('id', '=', id).execute();
}
