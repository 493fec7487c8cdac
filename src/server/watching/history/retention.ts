/** Deletes old raw readings. Their roll-ups stay, and with them the charts and the statistics. */

import { setImmediate } from 'node:timers/promises';
import { sql } from 'kysely';
import { bucketStart } from '../../../domain/time/buckets';
import { DAY_MS, HOUR_MS, QUARTER_MS } from '../../../domain/time/durations';
import type { TimeRange } from '../../../domain/time/timestamps';
import type { Context } from '../../platform/context';
import { type Commit, inStatements } from '../../platform/db/commit';
import { trustedTime } from '../../platform/db/heartbeat';
import type { Database } from '../../platform/db/tables';
import { repeat } from '../../platform/runtime/repeat';
import type { DeviceRow } from '../../things/houses/device-rows';
import { lockWatches } from '../../things/houses/watches';

/** Gives whether it deleted any. A commit takes a day at most, so that no reading waits long. */
async function pruneOldestDay(commit: Commit, placement: number, before: number): Promise<boolean> {
  const { db } = commit;
  const state = db
    .selectFrom('placements')
    .select(['house', 'pruned_before'])
    .where('number', '=', placement);
  const { house, pruned_before } = await state.executeTakeFirstOrThrow();
  await lockWatches(commit, [house]);
  const times = db.selectFrom('readings').select('at').where('placement', '=', placement);
  const oldest = await times.where('at', '<', before).orderBy('at').limit(1).executeTakeFirst();
  if (!oldest) return false;

  // Whole hours, so that no roll-up is left with only some of its rows.
  const until = Math.min(before, bucketStart(oldest.at, HOUR_MS) + DAY_MS);
  const rows = db.deleteFrom('readings').where('placement', '=', placement).where('at', '<', until);
  const { numDeletedRows } = await rows.executeTakeFirstOrThrow();
  await db
    .updateTable('placements')
    .set((eb) => ({
      reading_count: eb('reading_count', '-', Number(numDeletedRows)),
      pruned_before: Math.max(pruned_before, until),
    }))
    .where('number', '=', placement)
    .execute();
  return true;
}

async function prune(context: Context, days: number, stopped: AbortSignal): Promise<void> {
  const now = await trustedTime(context.db, context.clock());
  const before = bucketStart(now - days * DAY_MS, HOUR_MS);
  const placements = await context.longReads
    .selectFrom('placements')
    .select('number')
    .where((eb) => {
      const own = eb.selectFrom('readings').whereRef('placement', '=', 'placements.number');
      return eb(own.select('at').orderBy('at').limit(1), '<', before);
    })
    .execute();
  for (const { number } of placements) {
    const pruneDay = () => context.commit((commit) => pruneOldestDay(commit, number, before));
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

/** From this time on, these devices have the raw rows of all their roll-ups. */
export function wholeSince(devices: readonly DeviceRow[]): number {
  return devices.reduce((latest, { pruned_before }) => Math.max(latest, pruned_before), 0);
}

/** Widens each end that lies in pruned time to its quarter of an hour, the finest that is left. */
export function toKeptDetail({ from, to }: TimeRange, since: number): TimeRange {
  return {
    from: from < since ? bucketStart(from, QUARTER_MS) : from,
    to: to < since ? bucketStart(to, QUARTER_MS) + QUARTER_MS - 1 : to,
  };
}

/**
 * Leaves out readings of a quarter whose roll-up counts more than its rows. Nothing tells any more
 * which of them it has, and to add one twice would falsify it for good.
 */
export async function withoutPruned<Reading extends { at: number }>(
  db: Database,
  { placement, pruned_before }: DeviceRow,
  readings: Reading[],
  now: number,
): Promise<Reading[]> {
  const quarterOf = ({ at }: Reading): number => bucketStart(at, QUARTER_MS);
  // Only a clock that was ahead can have pruned the last day, and what comes now is not from then.
  const old = readings.filter(({ at }) => at < Math.min(pruned_before, now - DAY_MS));
  if (old.length === 0) return readings;

  const pruned = new Set<number>();
  for (const quarters of inStatements([...new Set(old.map(quarterOf))])) {
    const { rows } = await sql<{ at: number }>`
      select at from rollups
      where placement = ${placement} and width = ${QUARTER_MS} and at in (${sql.join(quarters)})
        and rollups.readings > (
          select count(*) from readings as kept where kept.placement = rollups.placement
            and kept.at >= rollups.at and kept.at < rollups.at + rollups.width)`.execute(db);
    for (const { at } of rows) pruned.add(at);
  }
  return readings.filter((reading) => !pruned.has(quarterOf(reading)));
}
