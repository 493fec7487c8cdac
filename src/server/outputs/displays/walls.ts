/** An office wall is an organisation's display. It is described as a farm's is, with no choice of houses. */
import { randomUUID } from 'node:crypto';
import type {
  AddedDisplay,
  Display,
  DisplayChange,
  NewDisplay,
} from '../../../domain/api/displays';
import { WALL_SLIDE_KINDS } from '../../../domain/codes/displays';
import { toIso } from '../../../domain/time/durations';
import { makeKey } from '../../people/access/secret-keys';
import type { Actor } from '../../people/organisations/organisations';
import type { WallsTable } from '../../people/tables';
import type { Commit } from '../../platform/db/commit';
import type { Database } from '../../platform/db/tables';
import { HttpError } from '../../platform/http/http-error';
import { toOrders } from './displays';
import { spendCode } from './pairing';

function toDisplay(wall: WallsTable): Display {
  return {
    id: wall.id,
    name: wall.name,
    organisation_id: wall.organisation_id,
    devices: null,
    settings: toOrders(wall).settings,
    expires_at: null,
    created_at: toIso(wall.created_at),
    last_used_at: toIso(wall.last_used_at),
  };
}

function selectWalls(db: Database, organisationId: string) {
  return db.selectFrom('walls').selectAll().where('organisation_id', '=', organisationId);
}

export async function listWalls(db: Database, organisationId: string): Promise<Display[]> {
  return (await selectWalls(db, organisationId).orderBy('created_at').execute()).map(toDisplay);
}

async function findWall(db: Database, { organisation }: Actor, id: string): Promise<WallsTable> {
  const wall = await selectWalls(db, organisation.id).where('id', '=', id).executeTakeFirst();
  if (!wall) throw new HttpError('not_found', 'There is no such wall in this organisation.');
  return wall;
}

/** With a code, the token is the one that the screen already holds. Without, it is a new one. */
export async function addWall(
  commit: Commit,
  { organisation, now }: Actor,
  { name, code, settings = {} }: NewDisplay,
): Promise<AddedDisplay> {
  const { key, hash } =
    code === undefined
      ? makeKey('access')
      : { key: null, hash: await spendCode(commit, code, now) };
  const wall: WallsTable = {
    id: randomUUID(),
    organisation_id: organisation.id,
    name,
    token_hash: hash,
    settings: JSON.stringify({ slides: WALL_SLIDE_KINDS, ...settings }),
    reloads: 0,
    last_used_at: null,
    created_at: now,
  };
  await commit.db.insertInto('walls').values(wall).execute();
  return { display: toDisplay(wall), token: key };
}

/** What the change leaves unnamed stays as it is. */
export async function changeWall(
  { db }: Commit,
  actor: Actor,
  id: string,
  change: DisplayChange,
): Promise<Display> {
  const wall = await findWall(db, actor, id);
  const settings = JSON.stringify({ ...toOrders(wall).settings, ...change.settings });
  const changed = { name: change.name ?? wall.name, settings };
  await db.updateTable('walls').set(changed).where('id', '=', id).execute();
  return toDisplay({ ...wall, ...changed });
}

export async function reloadWall({ db }: Commit, actor: Actor, id: string): Promise<void> {
  const reloads = (await findWall(db, actor, id)).reloads + 1;
  await db.updateTable('walls').set({ reloads }).where('id', '=', id).execute();
}

export async function revokeWall({ db }: Commit, actor: Actor, id: string): Promise<void> {
  await findWall(db, actor, id);
  await db.deleteFrom('walls').where('id', '=', id).execute();
}
