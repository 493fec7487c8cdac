/** Deletes old raw readings. Their roll-ups stay, and with them the charts and the statistics. */

import { setImmediate } from 'node:timers/promises';
import { bucketStart } from '../../../domain/time/buckets';
import { DAY_MS, HOUR_MS, QUARTER_MS } from '../../../domain/time/durations';
import type { TimeRange } from '../../../domain/time/timestamps';
import type { Context } from '../../platform/context';
import { type Commit, inStatements } from '../../platform/db/commit';
import { trustedTime } from '../../platform/db/heartbeat';
import type { Database } from '../../platform/db/tables';
import { repeat } from '../../platform/runtime/repeat';
import type { DeviceRow } from '../../things/houses/device-rows';
import { lockHouses } from '../../things/houses/watches';
import { dayOf, rowFrom, sliceRows } from './storage/block';
import { filledBuckets, READINGS } from './storage/buckets';
import { addToBlocks, takeBlocks } from './storage/pack';
import { type Packable, packRows } from './storage/packer';
import { addToPruned, quartersOfDay } from './storage/pruned';

/** Gives whether there may be more. A commit takes one block, so that no reading waits long. */
async function pruneOldest(commit: Commit, placement: Packable, before: number): Promise<boolean> {
  const { db } = commit;
  const { number, house } = placement;
  await lockHouses(commit, [house]);
  const blocks = db.selectFrom('blocks').select('first_at as at').where('is_pruned', '=', 0);
  const oldest = await blocks
    .where('placement', '=', number)
    .orderBy('first_at')
    .limit(1)
    .executeTakeFirst();
  if (!oldest) return (await packRows(commit, placement)) > 0;
  if (oldest.at >= before) return false;

  for (const block of await takeBlocks(db, number, { from: oldest.at, to: oldest.at })) {
    const count = rowFrom(block.times, before);
    await addToPruned(db, sliceRows(block, 0, count));
    await addToBlocks(db, sliceRows(block, count, block.length));
    // Whole hours, so that no roll-up is left with only some of its readings.
    const until = Math.min(before, bucketStart(oldest.at, DAY_MS) + DAY_MS);
    await db
      .updateTable('placements')
      .set((eb) => ({
        reading_count: eb('reading_count', '-', count),
        pruned_before: eb
          .case()
          .when('pruned_before', '>', until)
          .then(eb.ref('pruned_before'))
          .else(until)
          .end(),
      }))
      .where('number', '=', number)
      .execute();
  }
  return true;
}

async function prune(context: Context, days: number, stopped: AbortSignal): Promise<void> {
  const now = await trustedTime(context.db, context.clock());
  const before = bucketStart(now - days * DAY_MS, HOUR_MS);
  const placements = await context.longReads
    .selectFrom('placements')
    .select(['number', 'house'])
    .where('first_reading_at', '<', before)
    .where('reading_count', '>', 0)
    .execute();
  for (const placement of placements) {
    const pruneBlock = () => context.commit((commit) => pruneOldest(commit, placement, before));
    do await setImmediate();
    while (!stopped.aborted && (await pruneBlock()));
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
 * Those of the times whose quarter has been pruned. Nothing tells any more which
 * readings it has, and to add one twice would falsify it for good.
 */
export async function prunedAmong(
  db: Database,
  { placement, pruned_before }: DeviceRow,
  times: readonly number[],
  now: number,
): Promise<Set<number>> {
  // Only a clock that was ahead can have pruned the last day, and what comes now is not from then.
  const until = Math.min(pruned_before, now - DAY_MS);
  const old = times.filter((at) => at < until);
  if (old.length === 0) return new Set();

  const pruned = new Set<number>();
  for (const days of inStatements([...new Set(old.map((at) => dayOf(at).from))])) {
    const rows = await db
      .selectFrom('blocks')
      .select(['first_at', 'quarters'])
      .where('placement', '=', placement)
      .where('first_at', 'in', days)
      .where('is_pruned', '=', 1)
      .execute();
    for (const row of rows) {
      const quarters = quartersOfDay(dayOf(row.first_at), row.quarters);
      for (const { at } of filledBuckets(quarters, READINGS)) pruned.add(at);
    }
  }
  return new Set(times.filter((at) => pruned.has(bucketStart(at, QUARTER_MS))));
}
