import { doneSchema, idParamsSchema } from '../../../domain/api/common';
import { addedDisplaySchema, displaySchema, displaysSchema } from '../../../domain/api/displays';
import {
  itemParamsSchema,
  newWallSchema,
  wallChangeSchema,
} from '../../../domain/api/organisations';
import { attemptsAt } from '../../people/access/attempts';
import { userOf } from '../../people/access/caller';
import { ANY_USER, actIn } from '../../people/organisations/acting';
import { findOrganisation } from '../../people/organisations/organisations';
import type { Context } from '../../platform/context';
import { type Api, done } from '../../platform/http/api';
import { addWall, changeWall, listWalls, reloadWall, revokeWall } from './walls';

export function wallRoutes(api: Api, context: Context): void {
  const config = ANY_USER;

  api.get(
    '/organisations/:id/displays',
    {
      config,
      schema: {
        summary: "An organisation's office walls",
        params: idParamsSchema,
        response: { 200: displaysSchema },
      },
    },
    async ({ caller, params }) => {
      const { id } = await findOrganisation(context.db, params.id, userOf(caller).id, 'manager');
      return { displays: await listWalls(context.db, id) };
    },
  );

  api.post(
    '/organisations/:id/displays',
    {
      config,
      schema: {
        summary: 'Pair a screen as an office wall by its code, or make a token for one',
        params: idParamsSchema,
        body: newWallSchema,
        response: { 201: addedDisplaySchema },
      },
    },
    async (request, reply) => {
      const { caller, body, ip } = request;
      const attempts = attemptsAt(context, 'pairingCode', {
        ip,
        username: userOf(caller).username,
      });
      const added = await attempts.countFailures(['invalid_pairing_code'], () =>
        actIn(context, request, 'manager', (commit, actor) => addWall(commit, actor, body)),
      );
      return reply.status(201).send(added);
    },
  );

  api.put(
    '/organisations/:id/displays/:item',
    {
      config,
      schema: {
        summary: "Change a wall's name or settings",
        params: itemParamsSchema,
        body: wallChangeSchema,
        response: { 200: displaySchema },
      },
    },
    (request) =>
      actIn(context, request, 'manager', (commit, actor) =>
        changeWall(commit, actor, request.params.item, request.body),
      ),
  );

  api.post(
    '/organisations/:id/displays/:item/reload',
    {
      config,
      schema: {
        summary: 'Have a wall load its page again',
        params: itemParamsSchema,
        response: { 200: doneSchema },
      },
    },
    async (request) => {
      await actIn(context, request, 'manager', (commit, actor) =>
        reloadWall(commit, actor, request.params.item),
      );
      return done('Reload ordered');
    },
  );

  api.delete(
    '/organisations/:id/displays/:item',
    {
      config,
      schema: {
        summary: 'Revoke a wall',
        params: itemParamsSchema,
        response: { 200: doneSchema },
      },
    },
    async (request) => {
      await actIn(context, request, 'manager', (commit, actor) =>
        revokeWall(commit, actor, request.params.item),
      );
      return done('Wall revoked');
    },
  );
}
