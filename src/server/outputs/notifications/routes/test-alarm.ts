import { SECOND_MS } from '../../../../domain/time/durations';
import type { Commit } from '../../../platform/db/commit';
import { Refusal } from '../../../platform/http/http-error';
import { recordPassingAlarm } from '../../../watching/alarms/alarm-log';

const BETWEEN_TESTS_MS = 10 * SECOND_MS;

/** Goes the way of a real critical alarm, but is over at once, so that it never repeats. */
export async function raiseTestAlarm(commit: Commit, farmId: string, now: number): Promise<string> {
  const last = await commit.db
    .selectFrom('alarms')
    .select('raised_at')
    .where('farm_id', '=', farmId)
    .where('kind', '=', 'test_alarm')
    .orderBy('number', 'desc')
    .limit(1)
    .executeTakeFirst();
  if (last && Math.abs(now - last.raised_at) < BETWEEN_TESTS_MS) {
    throw new Refusal('rate_limited', 'A test alarm was sent a moment ago. Wait ten seconds.');
  }
  const alarm = {
    kind: 'test_alarm',
    severity: 'critical',
    details: {},
    reason: 'test_sent',
  } as const;
  return recordPassingAlarm(commit, farmId, alarm, now);
}
