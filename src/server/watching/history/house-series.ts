/** One metric of a house over time: each sensor, and over those in alarm use the mean and the spread. */
import { sql } from 'kysely';
import { labelOf } from '../../../domain/alarms/probes';
import type { HouseSeries, HouseSeriesQuery } from '../../../domain/api/houses';
import { average, difference } from '../../../domain/metrics/metrics';
import { bucketStart, chooseBucketMs } from '../../../domain/time/buckets';
import { QUARTER_MS, SECOND_MS, toIso } from '../../../domain/time/durations';
import type { TimeRange } from '../../../domain/time/timestamps';
import type { Context } from '../../platform/context';
import type { Database } from '../../platform/db/tables';
import { placementsOfHouse } from '../../things/houses/device-rows';
import { loadSensors } from '../../things/houses/sensors';
import { valuesOfRow } from './reading-columns';
import { toKeptDetail, wholeSince } from './retention';
import { addValue, emptyTally, type Tally } from './rollups';
import { closeRange, loadLimits } from './series';

type Point = HouseSeries['house'][number];

/** By channel, and then by the bucket's start. */
type Buckets = Map<string, Map<number, Tally>>;

interface Wanted {
  placement: number;
  range: TimeRange;
  bucketMs: number;
}

/** Few enough that a reading which arrives meanwhile waits a few milliseconds. */
const ROWS_A_QUERY = 2000;

function tallyIn(buckets: Buckets, channel: string, start: number): Tally | undefined {
  const own = buckets.get(channel);
  if (own && !own.has(start)) own.set(start, emptyTally());
  return own?.get(start);
}

async function addRows(
  db: Database,
  buckets: Buckets,
  { placement, range, bucketMs }: Wanted,
): Promise<void> {
  const inRange = db
    .selectFrom('readings')
    .selectAll()
    .where('placement', '=', placement)
    .where('at', '<=', range.to);
  for (let from: number | undefined = range.from; from !== undefined; ) {
    const rows = await inRange
      .where('at', '>=', from)
      .orderBy('at')
      .limit(ROWS_A_QUERY + 1)
      .execute();
    for (const row of rows.slice(0, ROWS_A_QUERY)) {
      for (const [channel, judged] of Object.entries(valuesOfRow(row))) {
        if (judged?.value == null) continue;
        const tally = tallyIn(buckets, channel, bucketStart(row.at, bucketMs));
        if (tally) addValue(tally, judged.value);
      }
    }
    from = rows[ROWS_A_QUERY]?.at;
  }
}

async function addRollups(
  db: Database,
  buckets: Buckets,
  { placement, range, bucketMs }: Wanted,
): Promise<void> {
  const { rows } = await sql<Tally & { channel: string; start: number }>`
    select channel, at - at % ${sql.lit(bucketMs)} as start,
      sum(count) as count, sum(sum) as sum, min(min) as min, max(max) as max
    from sensor_rollups
    where placement = ${placement} and channel in (${sql.join([...buckets.keys()])})
      and at >= ${bucketStart(range.from, QUARTER_MS)} and at <= ${range.to}
    group by 1, 2`.execute(db);
  for (const { channel, start, count, sum, min, max } of rows) {
    const tally = tallyIn(buckets, channel, start);
    if (!tally) continue;
    tally.count += count;
    tally.sum += sum;
    tally.min = Math.min(tally.min, min);
    tally.max = Math.max(tally.max, max);
  }
}

function toPoints(tallies: ReadonlyMap<number, Tally>): Point[] {
  return [...tallies]
    .sort(([a], [b]) => a - b)
    .map(([start, { count, sum, min, max }]) => ({
      timestamp: toIso(start),
      mean: difference(sum / count, 0),
      min,
      max,
    }));
}

/** A quick probe weighs no more than a slow one. */
function together(points: readonly Point[]): Point[] {
  const byTime = new Map<string, Point[]>();
  for (const point of points)
    byTime.set(point.timestamp, [...(byTime.get(point.timestamp) ?? []), point]);
  return [...byTime]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([timestamp, each]) => ({
      timestamp,
      mean: average(each.map(({ mean }) => mean)),
      min: Math.min(...each.map(({ min }) => min)),
      max: Math.max(...each.map(({ max }) => max)),
    }));
}

export async function loadHouseSeries(
  context: Context,
  house: number,
  asked: TimeRange,
  { metric, interval }: Pick<HouseSeriesQuery, 'metric' | 'interval'>,
): Promise<HouseSeries> {
  const placements = await placementsOfHouse(context.db, house);
  const since = wholeSince(placements);
  const range = toKeptDetail(await closeRange(context, placements, asked), since);
  const bucketMs = Math.max(
    range.from < since ? QUARTER_MS : 0,
    chooseBucketMs(interval, range.from, range.to),
  );
  const sensorsOf = await loadSensors(
    context.db,
    placements.map(({ number }) => number),
  );
  const devices = [...new Map(placements.map((row) => [row.number, row])).values()].map((row) => ({
    ...row,
    offlineAfterSeconds: row.offline_after_seconds,
    sensors: sensorsOf.get(row.number) ?? [],
  }));

  const sensors: HouseSeries['sensors'] = [];
  const judged: Point[][] = [];
  for (const device of devices) {
    const own = device.sensors.filter((sensor) => sensor.metric === metric);
    const buckets: Buckets = new Map(own.map(({ channel }) => [channel, new Map()]));
    for (const { placement, number } of own.length > 0 ? placements : []) {
      if (number !== device.number) continue;
      await (bucketMs < QUARTER_MS ? addRows : addRollups)(context.longReads, buckets, {
        placement,
        range,
        bucketMs,
      });
    }
    for (const sensor of own) {
      const points = toPoints(buckets.get(sensor.channel) ?? new Map());
      const until = sensor.use === 'alarm' ? Number.POSITIVE_INFINITY : (sensor.off_at ?? 0);
      judged.push(points.filter(({ timestamp }) => Date.parse(timestamp) < until));
      const label = labelOf(sensor, device, { devices });
      if (points.length > 0)
        sensors.push({
          id: sensor.id,
          device_id: device.device_id,
          label,
          use: sensor.use,
          points,
        });
    }
  }
  return {
    house: together(judged.flat()),
    sensors,
    bucket_seconds: bucketMs / SECOND_MS,
    start: toIso(range.from),
    end: toIso(range.to),
    limits: (await loadLimits(context.db, placements, range)) ?? [],
  };
}
