/** Takes values out of history. The caller holds the house's lock, and all of it is in one commit. */
import type { JudgedValue } from '../../../../domain/metrics/faults';
import { type Channel, entriesOf } from '../../../../domain/metrics/sensors';
import { bucketStart } from '../../../../domain/time/buckets';
import { QUARTER_MS } from '../../../../domain/time/durations';
import type { TimeRange } from '../../../../domain/time/timestamps';
import type { Commit } from '../../../platform/db/commit';
import type { Database } from '../../../platform/db/tables';
import type { SensorRow } from '../../../things/houses/sensors';
import { dayOf, isMean, rowReader, type StoredReading, toBlock } from './block';
import { type Buckets, filledBuckets, READINGS, talliesOf } from './buckets';
import { meansFor } from './means';
import { addToBlocks, takeBlocks } from './pack';
import { type Packable, packRows } from './packer';
import { changePruned } from './pruned';

/** By time, within one day of UTC. Each channel has what takes its place, if anything does. */
export type Unwanted = Map<number, Map<Channel, JudgedValue | undefined>>;

/** Strikes the times that it finds from `unwanted`. Gives how many readings had no other value. */
async function removeFromBlocks(
  db: Database,
  placement: number,
  day: TimeRange,
  unwanted: Unwanted,
  sensors: readonly SensorRow[],
): Promise<number> {
  const toMeans = meansFor(sensors);
  const left: StoredReading[] = [];
  let emptied = 0;
  for (const block of await takeBlocks(db, placement, day)) {
    const read = rowReader(block);
    for (const [row, at] of block.times.entries()) {
      const [reading, channels] = [read(row), unwanted.get(at)];
      unwanted.delete(at);
      const others = entriesOf({ ...reading.values, ...Object.fromEntries(channels ?? []) });
      const values = Object.fromEntries(others);
      if (!channels) left.push(reading);
      else if (others.length > 0) left.push({ ...reading, values, means: toMeans(values) });
      else emptied += 1;
    }
  }
  left.sort((a, b) => a.at - b.at);
  if (left.length > 0) await addToBlocks(db, toBlock(placement, left));
  return emptied;
}

/** A pruned quarter cannot be taken apart, so it goes only where it holds nothing else. */
function removeFromPruned(quarters: Buckets, unwanted: Unwanted): void {
  const own = [...quarters.series.keys()].filter((name) => name !== READINGS && !isMean(name));
  for (const { at: start, count } of filledBuckets(quarters, READINGS)) {
    const quarter = (start - quarters.start) / QUARTER_MS;
    const inside = [...unwanted].filter(([at]) => bucketStart(at, QUARTER_MS) === start);
    const isAllUnwanted = (channel: Channel): boolean =>
      (talliesOf(quarters, channel).count[quarter] ?? 0) <=
      inside.filter(([, channels]) => channels.has(channel)).length;
    if (inside.length !== count || !own.every(isAllUnwanted)) continue;
    for (const [at] of inside) unwanted.delete(at);
    for (const tallies of quarters.series.values()) {
      tallies.count[quarter] = tallies.sum[quarter] = 0;
      tallies.min[quarter] = tallies.max[quarter] = Number.NaN;
    }
  }
}

/** With no rows left, the blocks tell its span. A pruned one claims its whole day. */
async function retally(db: Database, placement: number, emptied: number): Promise<void> {
  const before = await db
    .selectFrom('placements')
    .select(['reading_count', 'first_reading_at', 'last_reading_at'])
    .where('number', '=', placement)
    .executeTakeFirstOrThrow();
  const { first, last } = await db
    .selectFrom('blocks')
    .select(({ fn }) => [
      fn.min<number | null>('first_at').as('first'),
      fn.max<number | null>('last_at').as('last'),
    ])
    .where('placement', '=', placement)
    .executeTakeFirstOrThrow();
  await db
    .updateTable('placements')
    .set({
      reading_count: before.reading_count - emptied,
      first_reading_at: first && Math.max(first, before.first_reading_at ?? first),
      last_reading_at: last && Math.min(last, before.last_reading_at ?? last),
    })
    .where('number', '=', placement)
    .execute();
}

/** Gives at how many of the times the values stay, as part of a pruned quarter. */
export async function removeValues(
  commit: Commit,
  placement: Packable,
  unwanted: Unwanted,
  sensors: readonly SensorRow[],
): Promise<number> {
  const { db } = commit;
  const left = new Map(unwanted);
  const [first = 0] = left.keys();
  while ((await packRows(commit, placement)) > 0);
  const emptied = await removeFromBlocks(db, placement.number, dayOf(first), left, sensors);
  const pruned = { placement: placement.number, day: dayOf(first) };
  if (left.size > 0) await changePruned(db, pruned, (quarters) => removeFromPruned(quarters, left));
  await retally(db, placement.number, emptied);
  return left.size;
}
