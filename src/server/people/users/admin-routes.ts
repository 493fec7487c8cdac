import { sql } from 'kysely';
import {
  approvalSchema,
  resetLinkSchema,
  type UserChange,
  userAnswerSchema,
  userChangeSchema,
  usersSchema,
} from '../../../domain/api/auth';
import { doneSchema, idParamsSchema } from '../../../domain/api/common';
import type { Context } from '../../platform/context';
import type { Commit } from '../../platform/db/commit';
import { type Api, done } from '../../platform/http/api';
import { HttpError } from '../../platform/http/http-error';
import { ownFarmId } from '../farms/farms';
import type { UsersTable } from '../tables';
import { endSignIns } from './passwords';
import { issueResetLink } from './reset-links';
import { findUser, toUser, wakeScreensOf } from './users';

const ADMINISTRATION_LOCK = 0x61646d6e;

/** Makes admins' changes take turns, on all servers. SQLite's commits already do. */
async function lockedUser({ db, engine }: Commit, id: string): Promise<UsersTable> {
  if (engine === 'postgres') {
    await sql`select pg_advisory_xact_lock(${ADMINISTRATION_LOCK})`.execute(db);
  }
  return findUser(db, id);
}

async function answerRequest(commit: Commit, id: string, approved: boolean): Promise<void> {
  const { db } = commit;
  const user = await lockedUser(commit, id);
  await wakeScreensOf(commit, id);
  if (approved) {
    await db.updateTable('users').set({ approved: 1 }).where('id', '=', id).execute();
    return;
  }
  if (user.approved) {
    throw new HttpError(
      'already_approved',
      'This user is already approved, and cannot be rejected.',
    );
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
  if (!admin) throw new HttpError('last_admin', 'This is the last admin. Make another one first.');
}

async function changeUser(commit: Commit, id: string, change: UserChange): Promise<UsersTable> {
  const user = await lockedUser(commit, id);
  if (!user.approved) throw new HttpError('not_approved', 'Approve or reject this user first.');
  const { role = user.role, disabled = user.disabled === 1 } = change;
  if (disabled) await endSignIns(commit, id);
  if (disabled || role !== user.role) await wakeScreensOf(commit, id);
  await commit.db
    .updateTable('users')
    .set({ role, disabled: disabled ? 1 : 0 })
    .where('id', '=', id)
    .execute();
  await assertAnAdminRemains(commit);
  return findUser(commit.db, id);
}

/** What admins do with other people's accounts. */
export function userAdminRoutes(api: Api, context: Context): void {
  const config = { allow: ['admin'] } as const;
  const users = context.db
    .selectFrom('users')
    .selectAll()
    .orderBy('created_at')
    .orderBy('username');

  api.get(
    '/auth/users',
    { config, schema: { summary: 'All users', response: { 200: usersSchema } } },
    async () => ({ users: (await users.execute()).map(toUser) }),
  );

  api.get(
    '/auth/pending-users',
    { config, schema: { summary: 'Users who await approval', response: { 200: usersSchema } } },
    async () => ({ users: (await users.where('approved', '=', 0).execute()).map(toUser) }),
  );

  api.post(
    '/auth/approve-user/:id',
    {
      config,
      schema: {
        summary: 'Approve or reject a pending user',
        params: idParamsSchema,
        body: approvalSchema,
        response: { 200: doneSchema },
      },
    },
    async ({ params, body }) => {
      await context.commit((commit) => answerRequest(commit, params.id, body.approved));
      return done(body.approved ? 'User approved successfully' : 'User rejected successfully');
    },
  );

  api.put(
    '/auth/users/:id',
    {
      config,
      schema: {
        summary: "Change a user's role, or disable or enable them",
        params: idParamsSchema,
        body: userChangeSchema,
        response: { 200: userAnswerSchema },
      },
    },
    async ({ params, body }) => ({
      user: toUser(await context.commit((commit) => changeUser(commit, params.id, body))),
    }),
  );

  api.post(
    '/auth/users/:id/reset-link',
    {
      config,
      schema: {
        summary: 'Issue a link with which the user can set a new password, once',
        params: idParamsSchema,
        response: { 200: resetLinkSchema },
      },
    },
    ({ params }) => issueResetLink(context, params.id),
  );
}
