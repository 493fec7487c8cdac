import { normalizeIP } from '@fastify/rate-limit';
import { doneSchema, idParamsSchema } from '../../../domain/api/common';
import {
  addedDisplaySchema,
  displayChangeSchema,
  displaySchema,
  displaysSchema,
  newDisplaySchema,
  newPairingSchema,
  pairingCheckSchema,
  pairingSchema,
  pairingStateSchema,
} from '../../../domain/api/displays';
import { attemptsAt } from '../../people/access/attempts';
import { userOf } from '../../people/access/caller';
import { authorOf } from '../../people/audit/change-log';
import type { Context } from '../../platform/context';
import { type Api, done } from '../../platform/http/api';
import { addDisplay, editDisplay, listDisplays, orderReload } from './displays';
import { pairingState, startPairing } from './pairing';

function screenRoutes(api: Api, context: Context): void {
  api.post(
    '/pairings',
    {
      config: { allow: ['anyone'] },
      schema: {
        summary: 'Give a screen a code to show',
        body: newPairingSchema,
        response: { 201: pairingSchema },
      },
    },
    async ({ ip, body }, reply) =>
      reply
        .status(201)
        .send(await startPairing(context, { address: normalizeIP(ip), origin: body.origin })),
  );

  api.post(
    '/pairings/check',
    {
      config: { allow: ['anyone'] },
      schema: {
        summary: "Whether a screen's code has been entered",
        body: pairingCheckSchema,
        response: { 200: pairingStateSchema },
      },
    },
    ({ body }) => pairingState(context, body.token),
  );
}

export function displayRoutes(api: Api, context: Context): void {
  screenRoutes(api, context);

  api.get(
    '/displays',
    {
      config: { allow: ['user'], role: 'manager' },
      schema: {
        summary: "The farm's displays. Each is revoked as an access token, by the same id",
        response: { 200: displaysSchema },
      },
    },
    async ({ caller }) => ({ displays: await listDisplays(context.db, caller.farmId) }),
  );

  api.post(
    '/displays',
    {
      config: { allow: ['user'] },
      schema: {
        summary: 'Pair a screen by its code, or make a token for one',
        body: newDisplaySchema,
        response: { 201: addedDisplaySchema },
      },
    },
    async ({ caller, body, ip }, reply) => {
      const attempts = attemptsAt(context, 'pairingCode', {
        ip,
        username: userOf(caller).username,
      });
      const added = await attempts.countFailures(['invalid_pairing_code'], () =>
        addDisplay(context, caller, body),
      );
      return reply.status(201).send(added);
    },
  );

  api.put(
    '/displays/:id',
    {
      config: { allow: ['user'] },
      schema: {
        summary: "Change a display's name, houses or settings",
        params: idParamsSchema,
        body: displayChangeSchema,
        response: { 200: displaySchema },
      },
    },
    ({ caller, params, body }) =>
      context.commit((commit) =>
        editDisplay(commit, authorOf(caller, context.clock()), params.id, body),
      ),
  );

  api.post(
    '/displays/:id/reload',
    {
      config: { allow: ['user'] },
      schema: {
        summary: 'Have a display load its page again',
        params: idParamsSchema,
        response: { 200: doneSchema },
      },
    },
    async ({ caller, params }) => {
      await context.commit((commit) => orderReload(commit, caller.farmId, params.id));
      return done('Reload ordered');
    },
  );
}
