/** One metric of a house over time: each sensor, and over those in alarm use the mean and the spread. */
import { labelOf } from '../../../domain/alarms/probes';
import type { HouseSeries, HouseSeriesQuery } from '../../../domain/api/houses';
import { average } from '../../../domain/metrics/metrics';
import { toIso } from '../../../domain/time/durations';
import type { TimeRange } from '../../../domain/time/timestamps';
import type { Context } from '../../platform/context';
import { placementsOfHouse } from '../../things/houses/device-rows';
import { loadSensors } from '../../things/houses/sensors';
import { frameSeries } from './series';
import { addUp, type Buckets, filledBuckets, meanFrom, type Tally } from './storage/buckets';
import { readBuckets } from './storage/read-buckets';

type Point = HouseSeries['house'][number];

/** A device that left the house and came back has buckets for each time. */
function toPoints(all: readonly Buckets[], channel: string): Point[] {
  const byStart = new Map<number, Tally>();
  for (const tally of all.flatMap((buckets) => filledBuckets(buckets, channel))) {
    const other = byStart.get(tally.at);
    byStart.set(tally.at, other ? addUp([other, tally]) : tally);
  }
  return [...byStart]
    .sort(([a], [b]) => a - b)
    .map(([at, { count, sum, min, max }]) => ({
      timestamp: toIso(at),
      mean: meanFrom(sum, count),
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
  const { range, widthMs, about } = await frameSeries(context, placements, asked, interval);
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
    const stays = own.length > 0 ? placements.filter(({ number }) => number === device.number) : [];
    const wanted = { range, widthMs, series: own.map(({ channel }) => channel) };
    const buckets: Buckets[] = [];
    for await (const [, each] of readBuckets(context.longReads, stays, wanted)) buckets.push(each);
    for (const sensor of own) {
      const points = toPoints(buckets, sensor.channel);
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
  return { house: together(judged.flat()), sensors, ...about, limits: about.limits ?? [] };
}
