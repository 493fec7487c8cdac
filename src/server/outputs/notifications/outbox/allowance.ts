/** Counts a farm's paid messages against its daily cap. */

import { nearCapAt } from '../../../../domain/notifications/ladder';
import { toIso } from '../../../../domain/time/durations';
import { farmDateOf } from '../../../../domain/time/wall-clock';
import { loadFarm } from '../../../people/farms/farms';
import type { Commit } from '../../../platform/db/commit';
import type { Result } from '../channels/channel';
import type { NotifyContext } from '../channels/config';
import { noteTwilioResult } from '../channels/services';
import { lockNotices, reconsiderFarm } from '../notices/notices';
import { queueNote } from './notes';

async function todayIn(context: NotifyContext, farmId: string): Promise<string> {
  return farmDateOf(toIso(context.clock()), (await loadFarm(context, farmId)).farm.timezone);
}

/** Only forwards, or each change of the farm's time zone would bring a new cap. */
async function renew(commit: Commit, farmId: string, day: string, now: number): Promise<void> {
  await lockNotices(commit, farmId);
  const renewed = await commit.db
    .updateTable('allowances')
    .set({ day, used: 0 })
    .where('farm_id', '=', farmId)
    .where('day', '<', day)
    .returning('farm_id')
    .executeTakeFirst();
  if (renewed) await reconsiderFarm(commit, farmId, now);
}

/** So that the screens learn at midnight that a farm can be reached again. */
export async function renewAllowances(context: NotifyContext, now: number): Promise<void> {
  const spent = context.db.selectFrom('allowances').select(['farm_id', 'day']);
  for (const { farm_id, day } of await spent.where('used', '>', 0).execute()) {
    const today = await todayIn(context, farm_id);
    if (day < today) await context.commit((commit) => renew(commit, farm_id, today, now));
  }
}

/**
 * Sends if the cap allows, and counts what was accepted. The place is taken first, under the
 * farm's lock, so that messages that go at once cannot pass the cap together.
 * A routine one leaves the last fifth.
 */
export async function withinCap(
  context: NotifyContext,
  { farmId, isRoutine }: { farmId: string; isRoutine: boolean },
  send: () => Promise<Result>,
): Promise<Result> {
  const today = await todayIn(context, farmId);
  const count = ({ db }: Commit, day: string, by: number) =>
    db
      .updateTable('allowances')
      .set((eb) => ({ used: eb('used', '+', by) }))
      .where((eb) => eb.and({ farm_id: farmId, day }));
  const taken = await context.commit(async (commit) => {
    await renew(commit, farmId, today, context.clock());
    const allowances = commit.db.selectFrom('allowances').select(['day', 'used', 'daily_cap']);
    const before = await allowances.where('farm_id', '=', farmId).executeTakeFirst();
    if (!before || before.used >= before.daily_cap) return 'cap_reached';
    if (isRoutine && before.used >= nearCapAt(before.daily_cap)) return 'cap_near';
    await count(commit, before.day, 1).execute();
    return { ...before, used: before.used + 1 };
  });
  if (typeof taken === 'string') return { problem: taken };

  const result = await send();
  const isReached = taken.used === taken.daily_cap;
  await context.commit(async (commit) => {
    const now = context.clock();
    await reconsiderFarm(commit, farmId, now);
    await noteTwilioResult(commit, result);
    if (result.problem) await count(commit, taken.day, -1).execute();
    else if (isReached || taken.used === nearCapAt(taken.daily_cap)) {
      await queueNote(context, commit, {
        topic: isReached ? 'cap_reached' : 'cap_near',
        farmId,
        now,
      });
    }
  });
  return result;
}
