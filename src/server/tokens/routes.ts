import {
  accessTokensSchema,
  issuedTokenSchema,
  newAccessTokenSchema,
} from '../../domain/api/access-tokens';
import { doneSchema, idParamsSchema } from '../../domain/api/common';
import type { Context } from '../context';
import { type Api, done } from '../http/api';
import { issueToken, listTokens, revokeToken } from './access-tokens';

export function tokenRoutes(api: Api, context: Context): void {
  api.get(
    '/access-tokens',
    {
      config: { allow: ['user'], role: 'manager' },
      schema: { summary: "The farm's access tokens", response: { 200: accessTokensSchema } },
    },
    async ({ caller }) => ({ tokens: await listTokens(context.db, caller.farmId) }),
  );

  api.post(
    '/access-tokens',
    {
      config: { allow: ['user', 'issuer'] },
      schema: {
        summary: 'Make a token for a display, a partner or an issuer',
        body: newAccessTokenSchema,
        response: { 201: issuedTokenSchema },
      },
    },
    async ({ caller, body }, reply) => {
      const token = await context.commit((commit) =>
        issueToken(commit, caller, body, context.clock()),
      );
      return reply.status(201).send(token);
    },
  );

  api.delete(
    '/access-tokens/:id',
    {
      config: { allow: ['user'] },
      schema: {
        summary: 'Revoke a token, and all that it issued',
        params: idParamsSchema,
        response: { 200: doneSchema },
      },
    },
    async ({ caller, params }) => {
      await context.commit((commit) => revokeToken(commit, caller.farmId, params.id));
      return done('Token revoked');
    },
  );
}
