import { linkTokenSchema } from '../../../domain/api/auth';
import { doneSchema, idParamsSchema } from '../../../domain/api/common';
import {
  issuedLinkSchema,
  itemParamsSchema,
  joinedOrganisationSchema,
  linkOfferSchema,
  newLinkSchema,
} from '../../../domain/api/organisations';
import type { Context } from '../../platform/context';
import { type Api, done } from '../../platform/http/api';
import { userOf } from '../access/caller';
import { ANY_USER, actIn } from './acting';
import { acceptLink, cancelLink, linkOffer, makeLink } from './links';

export function organisationLinkRoutes(api: Api, context: Context): void {
  const { db, commit, clock } = context;
  const config = ANY_USER;

  api.post(
    '/organisations/:id/links',
    {
      config,
      schema: {
        summary: 'Make a link by which one person, or any farm, can join',
        params: idParamsSchema,
        body: newLinkSchema,
        response: { 201: issuedLinkSchema },
      },
    },
    async (request, reply) => {
      const link = await actIn(context, request, 'manager', (within, actor) =>
        makeLink(within, actor, request.body),
      );
      return reply.status(201).send(link);
    },
  );

  api.delete(
    '/organisations/:id/links/:item',
    {
      config,
      schema: {
        summary: 'Cancel a link',
        params: itemParamsSchema,
        response: { 200: doneSchema },
      },
    },
    async (request) => {
      await actIn(context, request, 'manager', (within, actor) =>
        cancelLink(within, actor, request.params.item),
      );
      return done('Link cancelled');
    },
  );

  api.post(
    '/organisation-links/check',
    {
      config: { allow: ['anyone'] },
      schema: {
        summary: "What an organisation's link offers, without using it",
        body: linkTokenSchema,
        response: { 200: linkOfferSchema },
      },
    },
    ({ body }) => linkOffer(db, body.token, clock()),
  );

  api.post(
    '/organisation-links/accept',
    {
      config,
      schema: {
        summary: "Join an organisation, or have the caller's own farm join it",
        body: linkTokenSchema,
        response: { 200: joinedOrganisationSchema },
      },
    },
    async ({ caller, body }) => ({
      organisation_id: await commit((within) =>
        acceptLink(within, userOf(caller), body.token, clock()),
      ),
    }),
  );
}
