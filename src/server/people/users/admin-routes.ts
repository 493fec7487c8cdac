import {
  approvalSchema,
  resetLinkSchema,
  userAnswerSchema,
  userChangeSchema,
  usersSchema,
} from '../../../domain/api/auth';
import { doneSchema, idParamsSchema } from '../../../domain/api/common';
import type { Context } from '../../platform/context';
import { type Api, done } from '../../platform/http/api';
import { answerRequest, changeUser } from './administration';
import { issueResetLink } from './reset-links';
import { toUser } from './users';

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
