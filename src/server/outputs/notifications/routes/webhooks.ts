import type { DeliverySettings } from '../../../../domain/api/notifications';
import type { Webhook, WebhookChanges } from '../../../../domain/api/webhooks';
import { withChanges } from '../../../../domain/notifications/settings';
import type { Snapshot } from '../../../../domain/people/changes';
import { toIso } from '../../../../domain/time/durations';
import { type Author, recordChange } from '../../../people/audit/change-log';
import type { Commit } from '../../../platform/db/commit';
import type { Database } from '../../../platform/db/tables';
import { HttpError } from '../../../platform/http/http-error';
import type { WebhooksTable } from '../../tables';
import { problemsOf } from '../channels/reach';
import { hostOf, readSettings } from '../notices/audience';
import { insertNotices, lockNotices, reconsiderFarm } from '../notices/notices';

const MAX_WEBHOOKS = 20;

type WebhookSettings = Pick<Webhook, 'language' | 'connectionNotifications'>;

/** The part of a user's settings that a webhook has too. */
export function webhookSettings(settings: DeliverySettings): WebhookSettings {
  const { enableReconnectionAlerts, ...repeats } = settings.connectionNotifications;
  return { language: settings.language, connectionNotifications: repeats };
}

function logged({ language, connectionNotifications: repeats }: WebhookSettings): Snapshot {
  return {
    language,
    reminderInterval: repeats.enablePeriodicReminders ? repeats.reminderInterval : null,
    criticalThreshold: repeats.enableCriticalAlerts ? repeats.criticalThreshold : null,
  };
}

function webhookNotFound(): HttpError {
  return new HttpError('not_found', 'There is no such webhook in this farm.');
}

export function toWebhook(
  { id, url, created_at, settings }: WebhooksTable,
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
    ...webhookSettings(readSettings(settings)),
  };
}

export async function addWebhook(
  commit: Commit,
  author: Author,
  webhook: WebhooksTable,
): Promise<void> {
  const { db } = commit;
  // A dispatch that did not know of the webhook would throw its first notices away.
  await lockNotices(commit, webhook.farm_id);
  const others = await db
    .selectFrom('webhooks')
    .select('id')
    .where('farm_id', '=', webhook.farm_id)
    .execute();
  if (others.length >= MAX_WEBHOOKS) {
    throw new HttpError(
      'too_many_webhooks',
      `A farm can have ${MAX_WEBHOOKS} webhooks. Remove one first.`,
    );
  }
  await db.insertInto('webhooks').values(webhook).execute();
  await recordChange(commit, author, { action: 'webhook_added', subject: hostOf(webhook) });

  // It will hear the end of each alarm that is open, so it hears the start too.
  const { now } = author;
  const open = await db
    .selectFrom('alarms')
    .select(['id as alarm_id', 'soundings as sounding', 'farm_id'])
    .where('farm_id', '=', webhook.farm_id)
    .where('resolved_at', 'is', null)
    .orderBy('number')
    .execute();
  const to = { listener: webhook.id, listener_name: hostOf(webhook) };
  await insertNotices(
    commit,
    open.map((alarm) => ({ ...alarm, ...to, event: 'raised', created_at: now, due_at: now })),
  );
}

export async function changeWebhook(
  commit: Commit,
  author: Author,
  id: string,
  changes: WebhookChanges,
): Promise<Webhook> {
  const { db } = commit;
  // This also makes two changes at once take turns.
  await reconsiderFarm(commit, author.farmId, author.now);
  const ofFarm = db.selectFrom('webhooks').selectAll().where('farm_id', '=', author.farmId);
  const row = await ofFarm.where('id', '=', id).executeTakeFirst();
  if (!row) throw webhookNotFound();
  const before = readSettings(row.settings);
  const after = webhookSettings(withChanges(before, changes));
  const settings = JSON.stringify(after);
  await db.updateTable('webhooks').set({ settings }).where('id', '=', id).execute();
  await recordChange(commit, author, {
    action: 'webhook_changed',
    subject: hostOf(row),
    before: logged(before),
    after: logged(after),
  });
  return toWebhook({ ...row, settings }, (await problemsOf(db, [row])).get(id));
}

export async function removeWebhook(commit: Commit, author: Author, id: string): Promise<void> {
  const { db } = commit;
  const removed = await db
    .deleteFrom('webhooks')
    .where('farm_id', '=', author.farmId)
    .where('id', '=', id)
    .returning('url')
    .executeTakeFirst();
  if (!removed) throw webhookNotFound();
  await db.deleteFrom('failing_targets').where('target', '=', id).execute();
  await recordChange(commit, author, { action: 'webhook_removed', subject: hostOf(removed) });
}

export async function listWebhooks(db: Database, farmId: string): Promise<Webhook[]> {
  const all = db.selectFrom('webhooks').selectAll().where('farm_id', '=', farmId);
  const rows = await all.orderBy('created_at').orderBy('url').execute();
  const problems = await problemsOf(db, rows);
  return rows.map((row) => toWebhook(row, problems.get(row.id)));
}
