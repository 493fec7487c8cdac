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
import type { DeviceRow } from '../../things/devices/devices';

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
  { number, pruned_before }: DeviceRow,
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
      where device = ${number} and width = ${QUARTER_MS} and at in (${sql.join(quarters)})
        and rollups.readings > (
          select count(*) from readings as kept where kept.device = rollups.device
            and kept.at >= rollups.at and kept.at < rollups.at + rollups.width)`.execute(db);
    for (const { at } of rows) pruned.add(at);
  }
  return readings.filter((reading) => !pruned.has(quarterOf(reading)));
}
