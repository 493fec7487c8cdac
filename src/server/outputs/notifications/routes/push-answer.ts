import { DAY_MS } from '../../../../domain/time/durations';
import { Refusal } from '../../../platform/http/http-error';
import { acknowledge } from '../../../watching/alarms/acknowledge';
import { readAnswerToken } from '../channels/answer-token';
import { findTarget } from '../channels/attempt';
import type { NotifyContext } from '../channels/config';

const TOKEN_LIFE_MS = DAY_MS;

/**
 * Acknowledges the alarms of one notification in the name of its recipient, who need not be signed
 * in. The token dies with their place in the farm, and when they log out of that browser.
 */
export async function acknowledgeFromPush(context: NotifyContext, token: string): Promise<void> {
  const alarms = await context.db
    .selectFrom('deliveries')
    .innerJoin('notices', 'notices.message_id', 'deliveries.message_id')
    .innerJoin('users', 'users.id', 'listener')
    .select(['target', 'notices.farm_id as farmId', 'alarm_id as alarmId', 'username'])
    .where('deliveries.id', '=', readAnswerToken(context.notify, token) ?? '')
    .where('deliveries.created_at', '>', context.clock() - TOKEN_LIFE_MS)
    .execute();
  const [first] = alarms;
  if (!first || !(await findTarget(context, first.farmId, first.target))) {
    throw new Refusal('invalid_token', 'This notification is no longer valid. Open the app.');
  }
  // A commit each, so that no two devices are held at once.
  for (const alarm of alarms) {
    await context.commit((commit) => acknowledge(commit, alarm, context.clock()));
  }
}
