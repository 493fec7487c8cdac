/** A day whose readings have been pruned keeps its roll-ups, as one block with nothing else. */
import { QUARTER_MS } from '../../../../domain/time/durations';
import type { TimeRange } from '../../../../domain/time/timestamps';
import type { Database } from '../../../platform/db/tables';
import { unpackColumns } from '../../../platform/runtime/packed-columns';
import { type Block, dayOf, seriesOf } from './block';
import {
  addBlock,
  addRollups,
  type Buckets,
  emptyBuckets,
  filledBuckets,
  packRollups,
  READINGS,
} from './buckets';

/** With room for `more` series. */
export function quartersOfDay(day: TimeRange, packed?: Buffer, more: string[] = []): Buckets {
  const kept = packed && unpackColumns(packed);
  const series = new Set([READINGS, ...more, ...(kept?.names ?? [])]);
  const quarters = emptyBuckets(day, QUARTER_MS, [...series]);
  if (kept) addRollups(quarters, kept, day.from, QUARTER_MS);
  return quarters;
}

/** `change` edits the day's quarters. The caller holds the house's lock. */
export async function changePruned(
  db: Database,
  { placement, day, series }: { placement: number; day: TimeRange; series?: string[] },
  change: (quarters: Buckets) => void,
): Promise<void> {
  const key = { placement, first_at: day.from, is_pruned: 1 } as const;
  const earlier = await db
    .deleteFrom('blocks')
    .where((eb) => eb.and(key))
    .returning('quarters')
    .executeTakeFirst();
  const quarters = quartersOfDay(day, earlier?.quarters, series);
  change(quarters);
  if (filledBuckets(quarters, READINGS).length === 0) return;
  await db
    .insertInto('blocks')
    .values({ ...key, last_at: day.to, ...packRollups(quarters) })
    .execute();
}

/** Keeps only the roll-ups of readings from one day, with those that were pruned from it before. */
export function addToPruned(db: Database, block: Block): Promise<void> {
  const { placement, times } = block;
  const where = { placement, day: dayOf(times[0] as number), series: seriesOf(block) };
  return changePruned(db, where, (quarters) => addBlock(quarters, block));
}
