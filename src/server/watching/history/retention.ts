/** Deletes old raw readings. Their roll-ups stay, and with them the charts and the statistics. */

import { setImmediate } from 'node:timers/promises';
import { bucketStart } from '../../../domain/time/buckets';
import { DAY_MS, HOUR_MS } from '../../../domain/time/durations';
import type { Context } from '../../platform/context';
import type { Commit } from '../../platform/db/commit';
import { trustedTime } from '../../platform/db/heartbeat';
import { repeat } from '../../platform/runtime/repeat';

/** Gives whether it deleted any. A commit takes a day at most, so that no reading waits long. */
async function pruneOldestDay(
  { db, engine }: Commit,
  device: number,
  before: number,
): Promise<boolean> {
  const state = db.selectFrom('device_states').select('pruned_before').where('device', '=', device);
  const locked = engine === 'postgres' ? state.forUpdate() : state;
  const { pruned_before } = await locked.executeTakeFirstOrThrow();
  const times = db.selectFrom('readings').select('at').where('device', '=', device);
  const oldest = await times.where('at', '<', before).orderBy('at').limit(1).executeTakeFirst();
  if (!oldest) return false;

  // Whole hours, so that no roll-up is left with only some of its rows.
  const until = Math.min(before, bucketStart(oldest.at, HOUR_MS) + DAY_MS);
  const rows = db.deleteFrom('readings').where('device', '=', device).where('at', '<', until);
  const { numDeletedRows } = await rows.executeTakeFirstOrThrow();
  await db
    .updateTable('device_states')
    .set((eb) => ({
      reading_count: eb('reading_count', '-', Number(numDeletedRows)),
      pruned_before: Math.max(pruned_before, until),
    }))
    .where('device', '=', device)
    .execute();
  return true;
}

async function prune(context: Context, days: number, stopped: AbortSignal): Promise<void> {
  const now = await trustedTime(context.db, context.clock());
  const before = bucketStart(now - days * DAY_MS, HOUR_MS);
  const devices = await context.longReads
    .selectFrom('device_states')
    .select('device')
    .where((eb) => {
      const own = eb.selectFrom('readings').whereRef('device', '=', 'device_states.device');
      return eb(own.select('at').orderBy('at').limit(1), '<', before);
    })
    .execute();
  for (const { device } of devices) {
    const pruneDay = () => context.commit((commit) => pruneOldestDay(commit, device, before));
    while (!stopped.aborted && (await pruneDay())) await setImmediate();
  }
}

/** Prunes now and every hour. Gives the function that stops it. */
export function startRetention(context: Context, days: number): () => Promise<void> {
  return repeat(
    HOUR_MS,
    (stopped) => prune(context, days, stopped),
    (err) => context.log.error({ err }, 'Old readings could not be deleted'),
  ).stop;
}
