/** Acknowledging with a message in hand, and no sign-in. */
import { DAY_MS } from '../../../../domain/time/durations';
import { acknowledge } from '../../../watching/alarms/acknowledge';
import { type NotifyContext, readAnswerToken } from '../channels/config';
import { type Delivery, findRecipient, type Recipient } from '../outbox/recipient';

const ANSWER_LIFE_MS = DAY_MS;

export interface Held extends Recipient {
  delivery: Delivery;
}

/** Null once the message is a day old, its target is gone, or its listener has left the farm. */
export async function findHeld(context: NotifyContext, id: string | null): Promise<Held | null> {
  if (id === null) return null;
  const delivery = await context.db
    .selectFrom('deliveries')
    .selectAll()
    .where('id', '=', id)
    .where('created_at', '>', context.clock() - ANSWER_LIFE_MS)
    .executeTakeFirst();
  const recipient = delivery && (await findRecipient(context, delivery));
  return recipient ? { ...recipient, delivery } : null;
}

/** Anyone in a group can read its token, so there it counts only with a known member's press. */
export async function findByToken(context: NotifyContext, token: string): Promise<Held | null> {
  const held = await findHeld(context, readAnswerToken(context.notify, token));
  return held?.listener.kind === 'group' ? null : held;
}

/** One that has sounded again is left out: an old or repeated answer must not silence it. */
export async function alarmsOf({ db }: NotifyContext, { delivery }: Held): Promise<string[]> {
  const rows = await db
    .selectFrom('notices')
    .innerJoin('alarms', 'alarms.id', 'alarm_id')
    .select('alarm_id')
    .where('message_id', '=', delivery.message_id)
    .whereRef('sounding', '=', 'soundings')
    .execute();
  return rows.map(({ alarm_id }) => alarm_id);
}

/** Says whether the message still had an alarm to acknowledge. */
export async function answer(
  context: NotifyContext,
  held: Held,
  username: string = held.listener.name,
): Promise<boolean> {
  const alarmIds = await alarmsOf(context, held);
  // A commit each, so that no two houses are held at once.
  for (const alarmId of alarmIds) {
    const acknowledgement = { farmId: held.farm.id, alarmId, username };
    await context.commit((commit) => acknowledge(commit, acknowledgement, context.clock()));
  }
  return alarmIds.length > 0;
}
