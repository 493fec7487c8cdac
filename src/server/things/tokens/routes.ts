import {
  accessTokensSchema,
  issuedTokenSchema,
  newAccessTokenSchema,
} from '../../../domain/api/access-tokens';
import { doneSchema, idParamsSchema } from '../../../domain/api/common';
import { authorOf } from '../../people/audit/change-log';
import type { Context } from '../../platform/context';
import { type Api, done } from '../../platform/http/api';
import { issueToken, listTokens, recordNewToken, revokeToken } from './access-tokens';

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
      const token = await context.commit(async (commit) => {
        const now = context.clock();
        const issued = await issueToken(commit, caller, body, now);
        // An issuer may make one for every visitor, which would drown the log.
        if (caller.kind === 'user') await recordNewToken(commit, authorOf(caller, now), issued.id);
        return issued;
      });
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
      await context.commit((commit) =>
        revokeToken(commit, authorOf(caller, context.clock()), params.id),
      );
      return done('Token revoked');
    },
  );
}
