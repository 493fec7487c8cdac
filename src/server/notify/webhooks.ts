import type { Webhook } from '../../domain/api/webhooks';
import { toIso } from '../../domain/time';
import type { Commit } from '../db/commit';
import type { Database } from '../db/tables';
import { Refusal } from '../http/refusal';
import { type Author, recordChange } from '../team/change-log';
import { hostOf } from './audience';
import { problemsOf } from './reach';
import type { WebhooksTable } from './tables';

const MOST_WEBHOOKS = 20;

export function toWebhook(
  { id, url, created_at }: WebhooksTable,
  problem?: Webhook['problem'],
): Webhook {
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

export async function addWebhook(
  commit: Commit,
  author: Author,
  webhook: WebhooksTable,
): Promise<void> {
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

export async function removeWebhook(commit: Commit, author: Author, id: string): Promise<void> {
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

export async function listWebhooks(db: Database, farmId: string): Promise<Webhook[]> {
  const all = db.selectFrom('webhooks').selectAll().where('farm_id', '=', farmId);
  const rows = await all.orderBy('created_at').orderBy('url').execute();
  const problems = await problemsOf(db, rows);
  return rows.map((row) => toWebhook(row, problems.get(row.id)));
}
