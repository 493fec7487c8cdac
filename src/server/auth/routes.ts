import {
  approvalSchema,
  loginSchema,
  registeredSchema,
  registerSchema,
  sessionSchema,
  usersSchema,
  verifySchema,
} from '../../domain/api/auth';
import { doneSchema, idParamsSchema } from '../../domain/api/common';
import type { Context } from '../context';
import type { Commit } from '../db/commit';
import { adoptTimeZone, ownFarmId } from '../farms/farms';
import { type Api, done } from '../http/api';
import { Refusal } from '../http/refusal';
import { userOf } from './caller';
import { signSession } from './session-token';
import { checkPassword, createUser, toUser } from './users';

async function answerRequest({ db }: Commit, id: string, approved: boolean): Promise<void> {
  const user = await db.selectFrom('users').selectAll().where('id', '=', id).executeTakeFirst();
  if (!user) throw new Refusal('user_not_found', 'There is no such user.');
  if (approved) {
    await db.updateTable('users').set({ approved: 1 }).where('id', '=', id).execute();
    return;
  }
  if (user.approved) {
    throw new Refusal('already_approved', 'This user is already approved, and cannot be rejected.');
  }
  const farmId = (await ownFarmId(db, id)) ?? '';
  await db.deleteFrom('farms').where('id', '=', farmId).execute();
  await db.deleteFrom('users').where('id', '=', id).execute();
}

export function authRoutes(api: Api, context: Context): void {
  const users = context.db
    .selectFrom('users')
    .selectAll()
    .orderBy('created_at')
    .orderBy('username');

  api.post(
    '/auth/register',
    {
      config: { allow: ['anyone'] },
      schema: {
        summary: 'Ask for an account, which an admin must approve',
        body: registerSchema,
        response: { 201: registeredSchema },
      },
    },
    async ({ body }, reply) => {
      const user = toUser(await createUser(context, body, 'user'));
      return reply.status(201).send({ ...done('The account awaits approval.'), user });
    },
  );

  api.post(
    '/auth/login',
    {
      config: { allow: ['anyone'] },
      schema: { summary: 'Sign in', body: loginSchema, response: { 200: sessionSchema } },
    },
    async ({ body }) => {
      const user = await checkPassword(context.db, body);
      const { timezone } = body;
      if (timezone) await context.commit((commit) => adoptTimeZone(commit, user.id, timezone));
      return { token: await signSession(context, user), user: toUser(user) };
    },
  );

  api.get(
    '/auth/verify',
    {
      config: { allow: ['user'] },
      schema: { summary: 'The signed-in user', response: { 200: verifySchema } },
    },
    async ({ caller }) => ({ valid: true as const, user: toUser(userOf(caller)) }),
  );

  api.get(
    '/auth/users',
    {
      config: { allow: ['admin'] },
      schema: { summary: 'All users', response: { 200: usersSchema } },
    },
    async () => ({ users: (await users.execute()).map(toUser) }),
  );

  api.get(
    '/auth/pending-users',
    {
      config: { allow: ['admin'] },
      schema: { summary: 'Users who await approval', response: { 200: usersSchema } },
    },
    async () => ({ users: (await users.where('approved', '=', 0).execute()).map(toUser) }),
  );

  api.post(
    '/auth/approve-user/:id',
    {
      config: { allow: ['admin'] },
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
}
