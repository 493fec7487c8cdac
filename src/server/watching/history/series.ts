import type { CompactSeries, Series, SeriesQuery, Stats } from '../../../domain/api/readings';
import { limitsBetween } from '../../../domain/flocks/limits-at';
import { flockDayAt } from '../../../domain/flocks/stays';
import { COMPACT_SCALE } from '../../../domain/history/compact-series';
import { byMetric, METRICS, type Metric } from '../../../domain/metrics/metrics';
import { chooseBucketMs, type Interval } from '../../../domain/time/buckets';
import { QUARTER_MS, SECOND_MS, toIso } from '../../../domain/time/durations';
import { ALL_TIME, type TimeRange } from '../../../domain/time/timestamps';
import type { Context } from '../../platform/context';
import type { Database } from '../../platform/db/tables';
import type { DeviceRow } from '../../things/houses/device-rows';
import { loadWatch } from '../../things/houses/watches';
import { toKeptDetail, wholeSince } from './retention';
import { meanOf } from './storage/block';
import {
  addUp,
  type Buckets,
  filledBuckets,
  meanFrom,
  READINGS,
  type Tally,
  talliesOf,
  WHOLE_RANGE_MS,
} from './storage/buckets';
import { readBuckets } from './storage/read';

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
  const { rules } = await loadWatch(db, device.house);
  return limitsBetween(rules, range.from, range.to).map(({ from, limits }) => ({
    from: toIso(from),
    ...limits,
    target: flockDayAt(rules.stays, from)?.target,
  }));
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

type WriteDevice = (id: string, buckets: Buckets) => string;

/** Writes `Bucket`s as text, since making them as objects first would take twice as long. */
function bucketWriter(metrics: readonly Metric[]): WriteDevice {
  const times: string[] = [];
  return (id, buckets) => {
    const opening = `{"device_id":${JSON.stringify(id)},"timestamp":"`;
    const columns = metrics.map((metric) => ({
      ...talliesOf(buckets, meanOf(metric)),
      names: ['', '_min', '_max', '_count'].map((part) => `,"${metric}${part}":`),
    }));
    const texts: string[] = [];
    for (let place = 0; place < buckets.length; place += 1) {
      let fields = '';
      for (const { count, sum, min, max, names } of columns) {
        if (!count[place]) continue;
        const mean = meanFrom(sum[place] as number, count[place] as number);
        fields += `${names[0]}${mean}${names[1]}${min[place]}${names[2]}${max[place]}${names[3]}${count[place]}`;
      }
      if (!fields) continue;
      times[place] ??= toIso(buckets.start + place * buckets.widthMs);
      texts.push(`${opening}${times[place]}"${fields}}`);
    }
    return texts.join();
  };
}

function lineWriter(metrics: readonly Metric[]): WriteDevice {
  const scaled = (value: number): number => Math.round(value * COMPACT_SCALE) | 0;
  return (device_id, buckets) => {
    const line: CompactSeries['lines'][number] = { device_id };
    for (const metric of metrics) {
      const { count, sum, min, max } = talliesOf(buckets, meanOf(metric));
      const numbers: number[] = [];
      for (let place = 0; place < buckets.length; place += 1) {
        const values = (count[place] as number) | 0;
        if (numbers.push(values) && values === 0) continue;
        const mean = scaled(meanFrom(sum[place] as number, values));
        numbers.push(
          mean,
          mean - scaled(min[place] as number),
          scaled(max[place] as number) - mean,
        );
      }
      if (numbers.length > buckets.length) line[metric] = numbers;
    }
    return JSON.stringify(line);
  };
}

/** A `Series` or a `CompactSeries` as JSON, in parts, each made only when the last has been taken. */
export async function* writeSeries(
  { longReads }: Context,
  devices: readonly DeviceRow[],
  { range, widthMs, about }: Frame,
  { sensorType, compact }: Pick<SeriesQuery, 'sensorType' | 'compact'>,
): AsyncGenerator<string> {
  const metrics = sensorType ? [sensorType] : METRICS;
  const write = (compact ? lineWriter : bucketWriter)(metrics);
  const inOrder = devices.toSorted((a, b) => a.number - b.number || a.placement - b.placement);
  const wanted = { range, widthMs, series: metrics.map(meanOf) };
  let before = `{"${compact ? 'lines' : 'readings'}":[`;
  for await (const [device, buckets] of readBuckets(longReads, inOrder, wanted)) {
    const text = write(device.device_id, buckets);
    if (text === '') continue;
    yield before + text;
    before = ',';
  }
  yield `${before === ',' ? '' : before}],${JSON.stringify(about).slice('{'.length)}`;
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
