/** Puts readings into blocks. The caller holds the house's lock, and all of it is in one commit. */
import { byMetric, METRICS } from '../../../../domain/metrics/metrics';
import { bucketStart } from '../../../../domain/time/buckets';
import { QUARTER_MS } from '../../../../domain/time/durations';
import { ALL_TIME, type TimeRange } from '../../../../domain/time/timestamps';
import { prepared } from '../../../platform/db/prepared';
import type { Database } from '../../../platform/db/tables';
import { packColumns, unpackColumns } from '../../../platform/runtime/packed-columns';
import { newStamp } from '../../../things/houses/watches';
import type { Outline } from '../../tables';
import {
  asBlock,
  type Block,
  columnOf,
  dayOf,
  meanOf,
  mergeBlocks,
  seriesOf,
  sliceRows,
  splitByDay,
  trimmed,
} from './block';
import { addBlock, emptyBuckets, packRollups, READINGS } from './buckets';
import { deleteRows, loadRows } from './rows';

/** A day of most devices, and little enough to be rewritten in a few milliseconds. */
const MAX_NUMBERS_A_BLOCK = 50_000;

function present(values: Float64Array | undefined): number {
  let count = 0;
  for (let row = 0; values && row < values.length; row += 1)
    if (!Number.isNaN(values[row])) count += 1;
  return count;
}

/** Null where the columns hold no number. */
function extreme(sign: 1 | -1, ...columns: (Float64Array | undefined)[]): number | null {
  let most = Number.NEGATIVE_INFINITY;
  for (const values of columns) {
    for (let row = 0; values && row < values.length; row += 1) {
      if (sign * (values[row] as number) > most) most = sign * (values[row] as number);
    }
  }
  return Number.isFinite(most) ? sign * most : null;
}

export function outlineOf(block: Block): Outline {
  const { placement, times } = block;
  const parts = byMetric((metric) => (part: string) => columnOf(block, meanOf(metric) + part));
  const bounds = METRICS.flatMap((metric) => [
    [`${metric}_count`, present(parts[metric](''))],
    [`${metric}_min`, extreme(-1, parts[metric](''), parts[metric](' min'))],
    [`${metric}_max`, extreme(1, parts[metric](''), parts[metric](' max'))],
  ]);
  return {
    placement,
    first_at: times[0],
    last_at: times.at(-1),
    stamp: newStamp(),
    count: times.length,
    faults: block.names
      .filter((name) => name.endsWith(' fault'))
      .reduce((sum, name) => sum + present(block.get(name)), 0),
    ...Object.fromEntries(bounds),
  };
}

async function insertBlock(db: Database, block: Block): Promise<void> {
  const outline = outlineOf(block);
  const from = bucketStart(outline.first_at, QUARTER_MS);
  const to = bucketStart(outline.last_at, QUARTER_MS) + QUARTER_MS - 1;
  const quarters = emptyBuckets({ from, to }, QUARTER_MS, [READINGS, ...seriesOf(block)]);
  addBlock(quarters, block);
  const readings = packColumns(block, { deflate: true });
  await db
    .insertInto('blocks')
    .values({ ...outline, is_pruned: 0, ...packRollups(quarters), readings })
    .execute();
}

const startsOfBlocks = prepared((db) =>
  db
    .selectFrom('blocks')
    .select('first_at')
    .where('placement', '=', 0)
    .where('first_at', '>=', 0)
    .where('first_at', '<=', 0)
    .where('is_pruned', '=', 0)
    .orderBy('first_at')
    .compile(),
);

/** Deletes the blocks that start in the range, and gives them. */
export async function takeBlocks(
  db: Database,
  placement: number,
  { from, to }: TimeRange,
): Promise<Block[]> {
  const rows = await db
    .deleteFrom('blocks')
    .where('placement', '=', placement)
    .where('first_at', '>=', from)
    .where('first_at', '<=', to)
    .where('is_pruned', '=', 0)
    .returning('readings')
    .execute();
  return rows.flatMap(({ readings }) =>
    readings ? asBlock(placement, unpackColumns(readings)) : [],
  );
}

/** Merges them with the blocks that they fall in or follow. A placement's blocks never overlap. */
export async function addToBlocks(db: Database, added: Block): Promise<void> {
  const { placement } = added;
  for (const part of splitByDay(added)) {
    const [first, last] = [part.times[0] as number, part.times.at(-1) as number];
    const { from: dayStart, to: dayEnd } = dayOf(first);
    const starts = (await startsOfBlocks(db, [placement, dayStart, dayEnd, 0])).map(
      (row) => row.first_at,
    );
    const from = starts.findLast((at) => at <= first) ?? starts[0];
    const neighbours =
      from === undefined ? [] : await takeBlocks(db, placement, { from, to: Math.max(from, last) });
    const whole = neighbours.reduce((merged, older) => mergeBlocks(older, merged), trimmed(part));
    const size = Math.ceil(MAX_NUMBERS_A_BLOCK / whole.names.length);
    for (let row = 0; row < whole.length; row += size) {
      await insertBlock(db, sliceRows(whole, row, row + size));
    }
  }
}

/** Deletes the placement's rows up to a time, and gives them. */
export async function takeRows(
  db: Database,
  placement: number,
  to: number,
): Promise<Block | undefined> {
  const [rows] = await loadRows(db, [placement], { ...ALL_TIME, to });
  if (rows) await deleteRows(db, placement, to);
  return rows;
}
