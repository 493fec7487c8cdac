/** What the summary tells of a device's last 24 hours. A new reading is added to it, and the day is not read again. */
import { METRICS, type Metric } from '../../../domain/metrics/metrics';
import { bucketStart } from '../../../domain/time/buckets';
import { DAY_MS, HOUR_MS, QUARTER_MS } from '../../../domain/time/durations';
import type { TimeRange } from '../../../domain/time/timestamps';
import { preparedForList } from '../../platform/db/prepared';
import type { Database } from '../../platform/db/tables';
import type { DeviceRow } from '../../things/houses/device-rows';
import { meanOf, sliceTime } from '../../watching/history/storage/block';
import {
  addBlock,
  type Buckets,
  emptyBuckets,
  meanFrom,
  READINGS,
  talliesOf,
} from '../../watching/history/storage/buckets';
import { readBuckets } from '../../watching/history/storage/read-buckets';
import { loadRows } from '../../watching/history/storage/rows';

export interface LastDay extends Pick<DeviceRow, 'placement' | 'reading_count'> {
  /** The start of the quarter of an hour in which it holds. */
  quarter: number;
  /** No reading after this is in it. */
  until: number;
  readings: number;
  /** For each metric in turn: a count and a sum for each quarter of its trend, and for all the others. */
  tallies: number[];
}

const TREND_QUARTERS = 12;
const SLOTS = TREND_QUARTERS + 1;
const SERIES = [READINGS, ...METRICS.map(meanOf)];

const placeOf = (metric: Metric, slot: number): number =>
  2 * (METRICS.indexOf(metric) * SLOTS + slot);

function byPlacement<Each extends { placement: number }>(all: readonly Each[]): Map<number, Each> {
  return new Map(all.map((each) => [each.placement, each]));
}

/** In whole quarters, which need no block unpacked. Ahead lie only those of a clock that is fast. */
function rangeOf(quarter: number): TimeRange {
  return {
    from: quarter - DAY_MS + QUARTER_MS,
    to: bucketStart(quarter, HOUR_MS) + 2 * HOUR_MS - 1,
  };
}

function add(day: LastDay, quarters: Buckets): void {
  for (const count of talliesOf(quarters, READINGS).count) day.readings += count;
  const first = (quarters.start - day.quarter) / QUARTER_MS + TREND_QUARTERS - 1;
  for (const metric of METRICS) {
    const { count, sum } = talliesOf(quarters, meanOf(metric));
    for (let bucket = 0; bucket < quarters.length; bucket += 1) {
      const slot = first + bucket;
      const place = placeOf(metric, slot < 0 ? TREND_QUARTERS : Math.min(slot, TREND_QUARTERS));
      (day.tallies[place] as number) += count[bucket] as number;
      (day.tallies[place + 1] as number) += sum[bucket] as number;
    }
  }
}

/** Gives those that it could bring up to date from their rows. */
async function carryOn(db: Database, known: [DeviceRow, LastDay][]): Promise<LastDay[]> {
  const behind = known.filter(([device, day]) => device.reading_count !== day.reading_count);
  const blocks = await loadRows(
    db,
    behind.map(([{ placement }]) => placement),
    { from: Math.min(...behind.map(([, { until }]) => until)) + 1, to: Number.MAX_SAFE_INTEGER },
  );
  const rows = byPlacement(blocks);
  return known.flatMap(([{ placement, reading_count, last_reading_at }, day]) => {
    if (reading_count === day.reading_count) return day;
    const since = { from: day.until + 1, to: last_reading_at ?? 0 };
    const own = rows.get(placement);
    const added = own && sliceTime(own, since);
    if (added?.length !== reading_count - day.reading_count) return [];
    Object.assign(day, { reading_count, until: since.to });
    const { from, to } = rangeOf(day.quarter);
    const range = { from: Math.max(from, since.from), to: Math.min(to, since.to) };
    if (range.from > range.to) return day;
    const quarters = emptyBuckets(range, QUARTER_MS, SERIES);
    addBlock(quarters, added);
    add(day, quarters);
    return day;
  });
}

const countsOfPlacements = preparedForList('integer', (db, numbers) =>
  db.selectFrom('placements').select(['number', 'reading_count']).where('number', 'in', numbers),
);

async function readAnew(db: Database, devices: readonly DeviceRow[], quarter: number) {
  const days = new Map<number, LastDay>();
  const wanted = { range: rangeOf(quarter), widthMs: QUARTER_MS, series: SERIES };
  for await (const [device, quarters] of readBuckets(db, devices, wanted)) {
    const { placement, reading_count } = device;
    const tallies = Array<number>(2 * SLOTS * METRICS.length).fill(0);
    const until = device.last_reading_at ?? 0;
    const day = { placement, reading_count, quarter, until, readings: 0, tallies };
    add(day, quarters);
    days.set(placement, day);
  }
  for (const { number, reading_count } of await countsOfPlacements(db, [...days.keys()])) {
    const day = days.get(number);
    // A reading that came meanwhile may be in it, and would be added again.
    if (day && day.reading_count !== reading_count) day.quarter = Number.NaN;
  }
  return days;
}

/** By placement. `kept` are earlier results, since which readings have only been added at the end. */
export async function loadLastDays(
  db: Database,
  devices: readonly DeviceRow[],
  kept: readonly LastDay[],
  now: number,
): Promise<Map<number, LastDay>> {
  const quarter = bucketStart(now, QUARTER_MS);
  const before = byPlacement(kept.filter((day) => day.quarter === quarter));
  const known = devices.flatMap((device): [DeviceRow, LastDay][] => {
    const day = before.get(device.placement);
    return day ? [[device, day]] : [];
  });
  const days = byPlacement(await carryOn(db, known));
  const others = devices.filter(({ placement }) => !days.has(placement));
  return new Map([...days, ...(await readAnew(db, others, quarter))]);
}

/** The means of the last quarters of an hour, oldest first. */
export function trendOf({ tallies }: LastDay, metric: Metric): (number | null)[] {
  const trend: (number | null)[] = [];
  for (let place = placeOf(metric, 0); trend.length < TREND_QUARTERS; place += 2) {
    const count = tallies[place] as number;
    trend.push(count > 0 ? meanFrom(tallies[place + 1] as number, count) : null);
  }
  return trend;
}

export function averageOf(days: readonly LastDay[], metric: Metric): number | null {
  let [count, sum] = [0, 0];
  const [from, until] = [placeOf(metric, 0), placeOf(metric, SLOTS)];
  for (const { tallies } of days) {
    for (let place = from; place < until; place += 2) {
      count += tallies[place] as number;
      sum += tallies[place + 1] as number;
    }
  }
  return count > 0 ? meanFrom(sum, count) : null;
}
