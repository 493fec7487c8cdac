/** Tallies history from the coarsest roll-ups that fit, and a range's ragged ends from finer ones. */
import { bucketStart } from '../../../../domain/time/buckets';
import { HOUR_MS, QUARTER_MS } from '../../../../domain/time/durations';
import type { TimeRange } from '../../../../domain/time/timestamps';
import { isSqlite } from '../../../platform/db/prepared';
import type { Database } from '../../../platform/db/tables';
import { unpackColumns } from '../../../platform/runtime/packed-columns';
import { addBlock, addRollups, type Buckets, emptyBuckets } from './buckets';
import { blocksQuery, inGroups, type Placement, readBlocks, STEP_DAYS, step } from './read';

/** One row for each placement, since a row costs more to fetch than its roll-ups do to add. */
const joining = (column: string) =>
  blocksQuery<{ parts: string; joined: Buffer }>(
    (db) => `0 as is_pruned, max(case when is_pruned = 0 then last_at else 0 end) as last_at,
      string_agg('[' || first_at || ',' || length(${column}) || ']', ',') as parts,
      cast(string_agg(${column}, '') as ${isSqlite(db) ? 'blob' : 'bytea'}) as joined`,
    'group by placement',
  );

const TIERS = [
  { stepMs: HOUR_MS, query: joining('hours') },
  { stepMs: QUARTER_MS, query: joining('quarters') },
];

async function fill(
  db: Database,
  all: ReadonlyMap<Placement, Buckets>,
  range: TimeRange,
  [tier, ...finer]: typeof TIERS,
): Promise<void> {
  if (range.from > range.to) return;
  if (!tier) {
    for (const [device, buckets] of all) {
      for await (const block of readBlocks(db, device, range)) addBlock(buckets, block);
    }
    return;
  }
  const { stepMs, query } = tier;
  const from = bucketStart(range.from + stepMs - 1, stepMs);
  const to = bucketStart(range.to + 1, stepMs) - 1;
  if (from > to) return fill(db, all, range, finer);

  const whole = new Map(
    [...all].map(([{ placement }, buckets]) => [placement, { ...buckets, range: { from, to } }]),
  );
  for (const { devices, windows } of inGroups([...all.keys()], { from, to }, STEP_DAYS.rollups)) {
    for (const window of windows) {
      const { packed, loose } = await step(db, devices, window, query);
      for (const block of loose) addBlock(whole.get(block.placement) as Buckets, block);
      for (const { placement, parts, joined } of packed) {
        let end = 0;
        for (const [firstAt, bytes] of JSON.parse(`[${parts}]`) as [number, number][]) {
          end += bytes;
          const rollups = unpackColumns(joined.subarray(end - bytes, end));
          addRollups(whole.get(placement) as Buckets, rollups, firstAt, stepMs);
        }
      }
    }
  }
  await fill(db, all, { from: range.from, to: from - 1 }, finer);
  await fill(db, all, { from: to + 1, to: range.to }, finer);
}

interface Wanted {
  range: TimeRange;
  widthMs: number;
  series: readonly string[];
}

/** The least range around this one that the roll-ups can answer alone. */
export function toWholeRollups(range: TimeRange, widthMs: number): TimeRange {
  const stepMs = TIERS.find((tier) => widthMs % tier.stepMs === 0)?.stepMs ?? 1;
  return { from: bucketStart(range.from, stepMs), to: bucketStart(range.to, stepMs) + stepMs - 1 };
}

/** Each device with its buckets, in their order. Only a few are in memory at once. */
export async function* readBuckets<Device extends Placement>(
  db: Database,
  all: readonly Device[],
  { range, widthMs, series }: Wanted,
): AsyncGenerator<[Device, Buckets]> {
  const tiers = TIERS.filter(({ stepMs }) => widthMs % stepMs === 0);
  for (const { devices } of inGroups(all, range, STEP_DAYS.rollups)) {
    const group = new Map(devices.map((each) => [each, emptyBuckets(range, widthMs, series)]));
    await fill(db, group, range, tiers);
    yield* group;
  }
}

export async function loadBuckets(
  db: Database,
  device: Placement,
  wanted: Wanted,
): Promise<Buckets> {
  const { value } = await readBuckets(db, [device], wanted).next();
  return value[1];
}
