import type { Series, SeriesQuery, Stats } from '../../../domain/api/readings';
import { limitsBetween } from '../../../domain/flocks/limits-at';
import { flockDayAt } from '../../../domain/flocks/stays';
import { byMetric, METRICS } from '../../../domain/metrics/metrics';
import { chooseBucketMs, type Interval } from '../../../domain/time/buckets';
import { QUARTER_MS, SECOND_MS, toIso } from '../../../domain/time/durations';
import { ALL_TIME, type TimeRange } from '../../../domain/time/timestamps';
import type { Context } from '../../platform/context';
import type { Database } from '../../platform/db/tables';
import type { DeviceRow } from '../../things/houses/device-rows';
import { loadWatch } from '../../things/houses/watches';
import { toKeptDetail, wholeSince } from './retention';
import { bucketWriter, lineWriter } from './series-json';
import { meanOf } from './storage/block';
import {
  addUp,
  filledBuckets,
  meanFrom,
  READINGS,
  type Tally,
  WHOLE_RANGE_MS,
} from './storage/buckets';
import { readBuckets, toWholeRollups } from './storage/read-buckets';

/** A bucket's width depends on the range, so an open end is closed at the data, or at now. */
function closeRange(devices: readonly DeviceRow[], range: TimeRange, now: number): TimeRange {
  const newest = devices.reduce((at, device) => Math.max(at, device.last_reading_at ?? 0), 0);
  const isOpen = range.from === ALL_TIME.from;
  const openEnd = isOpen && newest > 0 ? newest : Math.max(newest, now, range.from);
  const to = range.to === ALL_TIME.to ? openEnd : range.to;
  const oldest = devices.reduce((at, device) => Math.min(at, device.first_reading_at ?? to), to);
  return { from: isOpen ? oldest : Math.min(range.from, to), to };
}

async function loadLimits(
  db: Database,
  devices: readonly DeviceRow[],
  range: TimeRange,
): Promise<Series['limits']> {
  const device = devices.at(-1);
  const isOne = (name: 'number' | 'house'): boolean =>
    devices.every((each) => each[name] === device?.[name]);
  if (!device || !(isOne('number') || isOne('house'))) return undefined;
  const all: Series['limits'] = [];
  let since = range.from;
  // A device that has moved goes by the limits of the house that it was in.
  for (const stay of isOne('house') ? [device] : devices) {
    const until = Math.min(stay === device ? range.to : (stay.ended_at ?? 0) - 1, range.to);
    if (until < since) continue;
    const { rules } = await loadWatch(db, stay.house);
    for (const { from, limits } of limitsBetween(rules, since, until)) {
      all.push({ from: toIso(from), ...limits, target: flockDayAt(rules.stays, from)?.target });
    }
    since = until + 1;
  }
  return all;
}

interface Frame {
  range: TimeRange;
  widthMs: number;
  /** What an answer says besides its buckets. */
  about: Omit<Series, 'readings'>;
}

export async function frameSeries(
  { db, clock }: Context,
  devices: readonly DeviceRow[],
  asked: TimeRange,
  interval: Interval,
): Promise<Frame> {
  const since = wholeSince(devices);
  const range = toKeptDetail(closeRange(devices, asked, clock()), since);
  const finestMs = range.from < since ? QUARTER_MS : 0;
  const widthMs = Math.max(finestMs, chooseBucketMs(interval, range.from, range.to));
  const about = {
    bucket_seconds: widthMs / SECOND_MS,
    start: toIso(range.from),
    end: toIso(range.to),
    limits: await loadLimits(db, devices, range),
  };
  return { range, widthMs, about };
}

/** A `Series` or a `CompactSeries` as JSON, in parts, each made only when the last has been taken. */
export async function* writeSeries(
  { longReads }: Context,
  devices: readonly DeviceRow[],
  { range, widthMs, about }: Frame,
  { sensorType, compact }: Pick<SeriesQuery, 'sensorType' | 'compact'>,
): AsyncGenerator<Buffer> {
  const metrics = sensorType ? [sensorType] : METRICS;
  const write = (compact ? lineWriter : bucketWriter)(metrics);
  const inOrder = devices.toSorted((a, b) => a.number - b.number || a.placement - b.placement);
  const series = metrics.map(meanOf);
  const wanted = { range: compact ? toWholeRollups(range, widthMs) : range, widthMs, series };
  yield Buffer.from(`{"${compact ? 'lines' : 'readings'}":[`);
  let isFirst = true;
  for await (const [device, buckets] of readBuckets(longReads, inOrder, wanted)) {
    const items = write(device.device_id, buckets);
    if (items.length === 0) continue;
    yield isFirst ? items.subarray(','.length) : items;
    isFirst = false;
  }
  yield Buffer.from(`],${JSON.stringify(about).slice('{'.length)}`);
}

export async function loadStats(
  db: Database,
  devices: readonly DeviceRow[],
  range: TimeRange,
): Promise<Stats> {
  const series = [READINGS, ...METRICS.map(meanOf)];
  const tallies = new Map(series.map((name): [string, Tally[]] => [name, []]));
  for await (const [, buckets] of readBuckets(db, devices, {
    range,
    widthMs: WHOLE_RANGE_MS,
    series,
  })) {
    for (const [name, all] of tallies) all.push(...filledBuckets(buckets, name));
  }
  return {
    total_devices: new Set(devices.map(({ number }) => number)).size,
    total_readings: addUp(tallies.get(READINGS) ?? []).count,
    ...byMetric((metric) => {
      const { count, sum, min, max } = addUp(tallies.get(meanOf(metric)) ?? []);
      if (count === 0) return { count, min: null, mean: null, max: null };
      return { count, min, mean: meanFrom(sum, count), max };
    }),
  };
}
