import { randomUUID } from 'node:crypto';
import { doneSchema, idParamsSchema } from '../../domain/api/common';
import {
  addedWebhookSchema,
  newWebhookSchema,
  type Webhook,
  webhooksSchema,
} from '../../domain/api/webhooks';
import { toIso } from '../../domain/time';
import { userOf } from '../auth/caller';
import type { Context } from '../context';
import type { Commit } from '../db/commit';
import { type Api, done } from '../http/api';
import { Refusal } from '../http/refusal';
import { type Author, authorOf, recordChange } from '../team/change-log';
import { hostOf } from './audience';
import { makeWebhookSecret } from './channels/webhook';
import { assertAllowedTarget } from './private-address';
import { problemsOf } from './reach';
import type { WebhooksTable } from './tables';

const MOST_WEBHOOKS = 20;

function toWebhook({ id, url, created_at }: WebhooksTable, problem?: Webhook['problem']): Webhook {
  const shown = new URL(url);
  const hasPassword = shown.password !== '';
  shown.password = '';
  return {
    id,
    url: hasPassword ? shown.href : url,
    created_at: toIso(created_at),
    problem: problem ?? null,
  };
}

async function addWebhook(commit: Commit, author: Author, webhook: WebhooksTable): Promise<void> {
  const { db } = commit;
  const others = await db
    .selectFrom('webhooks')
    .select('id')
    .where('farm_id', '=', webhook.farm_id)
    .execute();
  if (others.length >= MOST_WEBHOOKS) {
    throw new Refusal(
      'too_many_webhooks',
      `A farm can have ${MOST_WEBHOOKS} webhooks. Remove one first.`,
    );
  }
  await db.insertInto('webhooks').values(webhook).execute();
  await recordChange(commit, author, { action: 'webhook_added', subject: hostOf(webhook) });
}

async function removeWebhook(commit: Commit, author: Author, id: string): Promise<void> {
  const { db } = commit;
  const removed = await db
    .deleteFrom('webhooks')
    .where('farm_id', '=', author.farmId)
    .where('id', '=', id)
    .returning('url')
    .executeTakeFirst();
  if (!removed) throw new Refusal('not_found', 'There is no such webhook in this farm.');
  await db.deleteFrom('failing_targets').where('target', '=', id).execute();
  await recordChange(commit, author, { action: 'webhook_removed', subject: hostOf(removed) });
}

export function webhookRoutes(api: Api, { db, commit, clock, notify }: Context): void {
  api.get(
    '/webhooks',
    {
      config: { allow: ['user'], role: 'manager' },
      schema: { summary: "The farm's webhooks", response: { 200: webhooksSchema } },
    },
    async ({ caller }) => {
      const all = db.selectFrom('webhooks').selectAll().where('farm_id', '=', caller.farmId);
      const rows = await all.orderBy('created_at').orderBy('url').execute();
      const problems = await problemsOf(db, rows);
      return { webhooks: rows.map((row) => toWebhook(row, problems.get(row.id))) };
    },
  );

  api.post(
    '/webhooks',
    {
      config: { allow: ['user'] },
      schema: {
        summary: 'Have each alarm event posted to an address',
        body: newWebhookSchema,
        response: { 201: addedWebhookSchema },
      },
    },
    async ({ caller, body: { url } }, reply) => {
      await assertAllowedTarget(notify, url, 'url');
      const maker = { farm_id: caller.farmId, created_by: userOf(caller).id, created_at: clock() };
      const webhook = { id: randomUUID(), url, secret: makeWebhookSecret(), ...maker };
      await commit((within) => addWebhook(within, authorOf(caller, clock()), webhook));
      return reply.status(201).send({ ...toWebhook(webhook), secret: webhook.secret });
    },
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
