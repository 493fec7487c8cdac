import { randomUUID } from 'node:crypto';
import type {
  IssuedLink,
  LinkOffer,
  NewLink,
  OrganisationLink,
} from '../../../domain/api/organisations';
import { INVITATION_DAYS } from '../../../domain/people/accounts';
import { DAY_MS, toIso } from '../../../domain/time/durations';
import type { Commit } from '../../platform/db/commit';
import { trustedTime } from '../../platform/db/heartbeat';
import type { Database } from '../../platform/db/tables';
import { HttpError } from '../../platform/http/http-error';
import { hashKey, makeKey } from '../access/secret-keys';
import { ownFarmId } from '../farms/farms';
import type { UsersTable } from '../tables';
import { deadLink } from '../team/invitations';
import { listPeople } from '../team/people';
import { addFarm, addPerson } from './belonging';
import { type Actor, lockOrganisation } from './organisations';

export async function makeLink(
  { db }: Commit,
  { organisation, user, now }: Actor,
  { role, name = '' }: NewLink,
): Promise<IssuedLink> {
  const own = db.deleteFrom('organisation_links').where('organisation_id', '=', organisation.id);
  await own.where('expires_at', '<=', await trustedTime(db, now)).execute();
  const { key, hash } = makeKey('organisation');
  const link = { id: randomUUID(), name, role, expires_at: now + INVITATION_DAYS * DAY_MS };
  await db
    .insertInto('organisation_links')
    .values({ ...link, organisation_id: organisation.id, token_hash: hash, created_by: user.id })
    .execute();
  return { ...link, expires_at: toIso(link.expires_at), token: key };
}

export async function listLinks(
  db: Database,
  { organisation, now }: Actor,
): Promise<OrganisationLink[]> {
  const rows = await db
    .selectFrom('organisation_links')
    .select(['id', 'name', 'role', 'expires_at'])
    .where('organisation_id', '=', organisation.id)
    .where('expires_at', '>', now)
    .orderBy('expires_at')
    .execute();
  return rows.map((row) => ({ ...row, expires_at: toIso(row.expires_at) }));
}

export async function cancelLink({ db }: Commit, actor: Actor, id: string): Promise<void> {
  const cancelled = await db
    .deleteFrom('organisation_links')
    .where((eb) => eb.and({ id, organisation_id: actor.organisation.id }))
    .returning('id')
    .executeTakeFirst();
  if (!cancelled) throw new HttpError('not_found', 'There is no such link in this organisation.');
}

/** A link works only while its maker's account does. */
async function findLink(db: Database, token: string, now: number) {
  const link = await db
    .selectFrom('organisation_links as link')
    .innerJoin('organisations', 'organisations.id', 'organisation_id')
    .innerJoin('users', 'users.id', 'created_by')
    .select(['link.id', 'organisation_id', 'link.role'])
    .select(['organisations.name as organisation_name', 'users.name as invited_by'])
    .where('token_hash', '=', hashKey(token))
    .where('expires_at', '>', now)
    .where('disabled', '=', 0)
    .executeTakeFirst();
  if (!link) throw deadLink();
  return link;
}

export async function linkOffer(db: Database, token: string, now: number): Promise<LinkOffer> {
  const { organisation_id, organisation_name, invited_by, role } = await findLink(db, token, now);
  const all = role ? [] : await listPeople(db, organisation_id);
  const people = all.map((person) => ({ name: person.name, role: person.role }));
  return { organisation_name, invited_by, role, people };
}

/** The user joins, or the farm that they own does. Gives the organisation's id. */
export async function acceptLink(
  commit: Commit,
  user: UsersTable,
  token: string,
  now: number,
): Promise<string> {
  const { db } = commit;
  await lockOrganisation(commit, (await findLink(db, token, now)).organisation_id);
  // Another request may have used it up during the wait for the lock.
  const link = await findLink(db, token, now);
  const organisation = { id: link.organisation_id, name: link.organisation_name };
  const actor = { organisation, user, now };
  if (link.role) {
    await db.deleteFrom('organisation_links').where('id', '=', link.id).execute();
    await addPerson(commit, actor, link.role);
  } else {
    await addFarm(commit, actor, (await ownFarmId(db, user.id)) ?? '');
  }
  return organisation.id;
}
