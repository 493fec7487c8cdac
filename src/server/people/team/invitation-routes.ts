import { linkTokenSchema } from '../../../domain/api/auth';
import { doneSchema, idParamsSchema } from '../../../domain/api/common';
import {
  invitationOfferSchema,
  issuedInvitationSchema,
  joinedSchema,
  newInvitationSchema,
} from '../../../domain/api/team';
import type { Context } from '../../platform/context';
import { type Api, done } from '../../platform/http/api';
import { userOf } from '../access/caller';
import { authorOf } from '../audit/change-log';
import { acceptInvitation, cancelInvitation, invite, offerOf } from './invitations';

export function invitationRoutes(api: Api, { db, commit, clock }: Context): void {
  api.post(
    '/team/invitations',
    {
      config: { allow: ['user'] },
      schema: {
        summary: 'Make a link that lets one person join the farm',
        body: newInvitationSchema,
        response: { 201: issuedInvitationSchema },
      },
    },
    async ({ caller, body }, reply) => {
      const maker = { farmId: caller.farmId, user: userOf(caller) };
      return reply.status(201).send(await commit((within) => invite(within, maker, body, clock())));
    },
  );

  api.delete(
    '/team/invitations/:id',
    {
      config: { allow: ['user'] },
      schema: {
        summary: 'Cancel an invitation',
        params: idParamsSchema,
        response: { 200: doneSchema },
      },
    },
    async ({ caller, params }) => {
      await commit((within) => cancelInvitation(within, authorOf(caller, clock()), params.id));
      return done('Invitation cancelled');
    },
  );

  api.post(
    '/invitations/check',
    {
      config: { allow: ['anyone'] },
      schema: {
        summary: 'What an invitation offers, without using it up',
        body: linkTokenSchema,
        response: { 200: invitationOfferSchema },
      },
    },
    ({ body }) => offerOf(db, body.token, clock()),
  );

  api.post(
    '/invitations/accept',
    {
      config: { allow: ['user'], role: 'viewer' },
      schema: {
        summary: 'Join a farm with an account that exists',
        body: linkTokenSchema,
        response: { 200: joinedSchema },
      },
    },
    async ({ caller, body }) => ({
      farm_id: await commit((within) =>
        acceptInvitation(within, userOf(caller), body.token, clock()),
      ),
    }),
  );
}
