/** What follows from raw readings having been deleted while their roll-ups stay. */
import { sql } from 'kysely';
import { bucketStart } from '../../../domain/time/buckets';
import { DAY_MS, QUARTER_MS } from '../../../domain/time/durations';
import type { TimeRange } from '../../../domain/time/timestamps';
import { inStatements } from '../../platform/db/commit';
import type { Database } from '../../platform/db/tables';
import type { DeviceRow } from '../../things/devices/devices';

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
