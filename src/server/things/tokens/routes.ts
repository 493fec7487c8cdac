import {
  accessTokensSchema,
  issuedTokenSchema,
  newAccessTokenSchema,
  ownTokenSchema,
} from '../../../domain/api/access-tokens';
import { doneSchema, idParamsSchema } from '../../../domain/api/common';
import { toIso } from '../../../domain/time/durations';
import type { TokenCaller } from '../../people/access/caller';
import { bearerOf } from '../../people/access/guard';
import { authorOf } from '../../people/audit/change-log';
import type { Context } from '../../platform/context';
import { type Api, done } from '../../platform/http/api';
import { issueToken, listTokens, recordNewToken, revokeToken } from './access-tokens';
import { frameUrl } from './frame';

export function tokenRoutes(api: Api, context: Context): void {
  const addressOf = ({ protocol, host }: { protocol: string; host: string }): string =>
    context.publicUrl ?? `${protocol}://${host}`;

  api.get(
    '/access-tokens',
    {
      config: { allow: ['user'], role: 'manager' },
      schema: { summary: "The farm's access tokens", response: { 200: accessTokensSchema } },
    },
    async ({ caller }) => ({ tokens: await listTokens(context.db, caller.farmId) }),
  );

  api.get(
    '/access-tokens/self',
    {
      config: { allow: ['embed'] },
      schema: { summary: "An embed token's frame and reach", response: { 200: ownTokenSchema } },
    },
    async (request) => {
      const { tokenId: id, origins, expiresAt } = request.caller as TokenCaller;
      const frame_url = frameUrl(addressOf(request), { id, token: bearerOf(request) });
      return { frame_url, origins, expires_at: toIso(expiresAt) };
    },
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
    async (request, reply) => {
      const { caller, body } = request;
      const token = await context.commit(async (commit) => {
        const now = context.clock();
        const issued = await issueToken(commit, caller, body, now);
        // An issuer may make one for every visitor, which would drown the log.
        if (caller.kind === 'user') await recordNewToken(commit, authorOf(caller, now), issued.id);
        return issued;
      });
      const frame_url = body.kind === 'embed' ? frameUrl(addressOf(request), token) : undefined;
      return reply.status(201).send({ ...token, frame_url });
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
