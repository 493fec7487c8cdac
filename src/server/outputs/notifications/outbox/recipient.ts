/** Who a delivery is for, and what it would say now. */
import type { Selectable } from 'kysely';
import type { Farm } from '../../../../domain/api/team';
import type { QueuedNotice } from '../../../../domain/notifications/review';
import { loadFarm } from '../../../people/farms/farms';
import type { DeliveriesTable } from '../../tables';
import type { Target } from '../channels/channel';
import { CHANNEL_OF } from '../channels/channels';
import type { NotifyContext } from '../channels/config';
import { audienceOf, type FarmListener } from '../notices/audience';
import { loadQueuedNotices, loadSurroundings } from '../notices/queued';
import { composeMessage, type Message } from '../wording/message';

export type Delivery = Selectable<DeliveriesTable>;

export interface Recipient {
  target: Target;
  listener: FarmListener;
  audience: FarmListener[];
  farm: Farm;
}

/** Null once the target is gone, or its listener is no longer told of the farm's alarms. */
export async function findRecipient(
  context: NotifyContext,
  delivery: Pick<Delivery, 'farm_id' | 'channel' | 'target'>,
): Promise<Recipient | null> {
  const audience = await audienceOf(context.db, delivery.farm_id, context.clock());
  const targets = await CHANNEL_OF[delivery.channel].targets(context, audience);
  const target = targets.find(({ id }) => id === delivery.target);
  const listener = audience.find(({ id }) => id === target?.listener);
  if (!target || !listener) return null;
  return { target, listener, audience, farm: (await loadFarm(context, delivery.farm_id)).farm };
}

export async function wordNotices(
  { db, log, clock }: NotifyContext,
  { created_at: at }: Delivery,
  { listener, farm }: Recipient,
  notices: readonly [QueuedNotice, ...QueuedNotice[]],
): Promise<Message> {
  const now = clock();
  const surroundings = await loadSurroundings(db, farm.id, notices, now).catch((err: unknown) => {
    // Another device's damaged row must not keep this alarm from being told.
    log.error({ err }, 'A message goes without its latest facts');
    return {};
  });
  return composeMessage(notices, surroundings, { listener, farm, at, now });
}

/** A message that has gone, as things stand now. Null for one that is about no alarm. */
export async function reword(
  context: NotifyContext,
  delivery: Delivery,
  recipient: Recipient,
): Promise<Message | null> {
  const [first, ...others] = await loadQueuedNotices(context.db, delivery, recipient.listener);
  return first ? wordNotices(context, delivery, recipient, [first, ...others]) : null;
}
