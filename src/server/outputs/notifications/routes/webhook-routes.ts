import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { doneSchema, idParamsSchema } from '../../../../domain/api/common';
import {
  addedWebhookSchema,
  newWebhookSchema,
  webhookChangesSchema,
  webhookEventSchema,
  webhookSchema,
  webhooksSchema,
} from '../../../../domain/api/webhooks';
import { withChanges } from '../../../../domain/notifications/settings';
import { userOf } from '../../../people/access/caller';
import { authorOf } from '../../../people/audit/change-log';
import { type Api, done } from '../../../platform/http/api';
import type { NotifyContext } from '../channels/config';
import { assertAllowedTarget } from '../channels/private-address';
import { makeWebhookSecret } from '../channels/webhook';
import { loadSettings } from '../notices/settings';
import {
  addWebhook,
  changeWebhook,
  listWebhooks,
  removeWebhook,
  toWebhook,
  webhookSettings,
} from './webhooks';

/** What we post, for the OpenAPI document. */
const callbacks = {
  alarmEvent: {
    '{$request.body#/url}': {
      post: {
        requestBody: {
          content: { 'application/json': { schema: z.toJSONSchema(webhookEventSchema) } },
        },
      },
    },
  },
};

export function webhookRoutes(api: Api, { db, commit, clock, notify }: NotifyContext): void {
  api.get(
    '/webhooks',
    {
      config: { allow: ['user'], role: 'manager' },
      schema: { summary: "The farm's webhooks", response: { 200: webhooksSchema } },
    },
    async ({ caller }) => ({ webhooks: await listWebhooks(db, caller.farmId) }),
  );

  api.post(
    '/webhooks',
    {
      config: { allow: ['user'] },
      schema: {
        summary: 'Have each alarm event posted to an address',
        body: newWebhookSchema,
        response: { 201: addedWebhookSchema },
        ...{ callbacks },
      },
    },
    async ({ caller, body: { url, ...chosen } }, reply) => {
      await assertAllowedTarget(notify, url, 'url');
      const maker = { farm_id: caller.farmId, created_by: userOf(caller).id, created_at: clock() };
      const own = await loadSettings(db, maker.created_by);
      const settings = JSON.stringify(webhookSettings(withChanges(own, chosen)));
      const webhook = { id: randomUUID(), url, secret: makeWebhookSecret(), settings, ...maker };
      await commit((within) => addWebhook(within, authorOf(caller, clock()), webhook));
      return reply.status(201).send({ ...toWebhook(webhook), secret: webhook.secret });
    },
  );

  api.put(
    '/webhooks/:id',
    {
      config: { allow: ['user'] },
      schema: {
        summary: "Change a webhook's language and repeats",
        params: idParamsSchema,
        body: webhookChangesSchema,
        response: { 200: webhookSchema },
      },
    },
    ({ caller, params, body }) =>
      commit((within) => changeWebhook(within, authorOf(caller, clock()), params.id, body)),
  );

  api.delete(
    '/webhooks/:id',
    {
      config: { allow: ['user'] },
      schema: {
        summary: 'Remove a webhook',
        params: idParamsSchema,
        response: { 200: doneSchema },
      },
    },
    async ({ caller, params }) => {
      await commit((within) => removeWebhook(within, authorOf(caller, clock()), params.id));
      return done('Webhook removed');
    },
  );
}
