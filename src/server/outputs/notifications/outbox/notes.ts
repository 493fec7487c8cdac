/** Queues the messages that are about no alarm. */
import { randomUUID } from 'node:crypto';
import { type Insertable, sql } from 'kysely';
import type { NoteTopic } from '../../../../domain/codes/notifications';
import { isPaid } from '../../../../domain/notifications/ladder';
import { HOUR_MS, toIso } from '../../../../domain/time/durations';
import { createWallClock, farmDateOf, instantsOf } from '../../../../domain/time/wall-clock';
import { selectGrants } from '../../../people/access/grants';
import { type Commit, inStatements } from '../../../platform/db/commit';
import type { DeliveriesTable } from '../../tables';
import type { Target } from '../channels/channel';
import { targetsOf } from '../channels/channels';
import type { NotifyContext } from '../channels/config';
import { audienceOf, readSettings } from '../notices/audience';
import { lockNotices } from '../notices/notices';

/** Later than this, a note is no longer news. */
const NOTE_LIFE_MS = 3 * HOUR_MS;

interface QueuedNote {
  topic: NoteTopic;
  farmId: string;
  now: number;
  messageId?: string;
}

export function noteTo(
  { id: target, channel }: Target,
  { topic, farmId: farm_id, now, messageId = randomUUID() }: QueuedNote,
): Insertable<DeliveriesTable> {
  const times = { created_at: now, due_at: now, give_up_at: now + NOTE_LIFE_MS };
  const message = { message_id: messageId, topic, farm_id, attempts: 0 };
  return { id: randomUUID(), channel, target, ...message, ...times };
}

/** By each free channel, or by one text to someone who has none. With no `userId`, to all. */
async function deliveriesOf(context: NotifyContext, note: QueuedNote, userId?: string) {
  const audience = await audienceOf(context.db, note.farmId, note.now);
  const rows: Insertable<DeliveriesTable>[] = [];
  for (const listener of audience) {
    const isMeant = userId ? listener.id === userId : listener.kind !== 'webhook';
    if (!isMeant || !listener.settings.enabled) continue;
    const targets = await targetsOf(context, [listener]);
    const free = targets.filter(({ channel }) => !isPaid(channel));
    const text = targets.filter(({ channel }) => channel !== 'voice').slice(0, 1);
    rows.push(...(free.length > 0 ? free : text).map((target) => noteTo(target, note)));
  }
  return rows;
}

export async function queueNote(
  outer: NotifyContext,
  { db }: Commit,
  note: QueuedNote,
  userId?: string,
): Promise<void> {
  for (const rows of inStatements(await deliveriesOf({ ...outer, db }, note, userId)))
    await db.insertInto('deliveries').values(rows).execute();
}

/** One a day for each person who wants it, from each farm with a device whose alarms they are sent. */
export async function queueMornings(context: NotifyContext, now: number): Promise<void> {
  const { db } = context;
  const rows = await selectGrants(db, now)
    .innerJoin('notification_settings', 'notification_settings.user_id', 'grants.user_id')
    .innerJoin('farms', 'farms.id', 'farm_id')
    .select(['grants.user_id', 'farm_id as farmId', 'timezone', 'settings'])
    .distinct()
    .where('settings', 'like', '%"morning":{"enabled":true%')
    // Spares working out who is told in each of an organisation's many farms.
    .where(({ eb, selectFrom }) =>
      eb.or([
        eb('through', '=', 'membership'),
        eb(
          'farm_id',
          'in',
          selectFrom('escalation_lists')
            .select('escalation_lists.farm_id')
            .where('people', 'like', sql<string>`'%' || grants.user_id || '%'`),
        ),
        eb(
          'farm_id',
          'in',
          selectFrom('wanted_alarms as wanted')
            .select('wanted.farm_id')
            .whereRef('wanted.user_id', '=', 'grants.user_id'),
        ),
      ]),
    )
    .where(
      'farm_id',
      'in',
      db.selectFrom('devices').select('farm_id').where('archived_at', 'is', null),
    )
    .execute();
  for (const { user_id, farmId, timezone, settings } of rows) {
    const zone = timezone ?? 'UTC';
    const day = farmDateOf(toIso(now), zone);
    const wall = Date.parse(`${day}T${readSettings(settings).morning.time}Z`);
    const lateMs = now - instantsOf(createWallClock(zone), wall).first;
    if (lateMs < 0 || lateMs >= NOTE_LIFE_MS) continue;
    const messageId = `morning ${day} ${farmId} ${user_id}`;
    const isQueued = (within: Commit['db']) =>
      within
        .selectFrom('deliveries')
        .select('id')
        .where('message_id', '=', messageId)
        .executeTakeFirst();
    const note = { topic: 'morning', farmId, now, messageId } as const;
    if ((await isQueued(db)) || (await deliveriesOf(context, note, user_id)).length === 0) continue;
    await context.commit(async (commit) => {
      await lockNotices(commit, farmId);
      if (await isQueued(commit.db)) return;
      await queueNote(context, commit, note, user_id);
    });
  }
}
