/** The sensors that speak for a house, and their judged readings. */
import { FLAGS, type Span, type Trace, WELFARE_LIMITS } from '../../../domain/history/flock-report';
import { bandOf, type Limits } from '../../../domain/metrics/limits';
import { type ByMetric, byMetric, METRICS, type Metric } from '../../../domain/metrics/metrics';
import { type Channel, plainSensors, type Sensor } from '../../../domain/metrics/sensors';
import { DAY_MS, QUARTER_MS } from '../../../domain/time/durations';
import type { Database } from '../../platform/db/tables';
import type { DeviceRow } from '../../things/houses/device-rows';
import { loadSensors } from '../../things/houses/sensors';
import { wholeSince } from '../../watching/history/retention';
import { type Block, dayOf } from '../../watching/history/storage/block';
import { filledBuckets } from '../../watching/history/storage/buckets';
import { readBlocks } from '../../watching/history/storage/read';
import { loadBuckets } from '../../watching/history/storage/read-buckets';

/** A sensor, while its device was in the house. */
interface Probe {
  channel: Channel;
  metric: Metric;
  expected: Span;
  /** Until its first good value, a probe beside others is not connected rather than failed. */
  connectedAt: number;
  offAt: number;
}

type Counted = Sensor & { off_at?: number | null };

export interface Probes {
  byPlacement: Map<DeviceRow, Probe[]>;
  prunedBefore: number;
}

const NEVER = Number.POSITIVE_INFINITY;
const SEARCH_STEP_MS = 32 * DAY_MS;

/** The first and the last quarter of an hour with a good value, each looked for from its own end. */
async function loadHeard(db: Database, device: DeviceRow, channel: Channel) {
  const starts: number[] = [];
  const { first_reading_at: first, last_reading_at: last } = device;
  for (let from = dayOf(first ?? 0).from; from <= (last ?? -1); from += SEARCH_STEP_MS)
    starts.push(from);
  async function firstFilled(among: readonly number[]): Promise<{ at: number }[]> {
    for (const from of among) {
      const range = { from, to: from + SEARCH_STEP_MS - 1 };
      const buckets = await loadBuckets(db, device, {
        range,
        widthMs: QUARTER_MS,
        series: [channel],
      });
      const filled = filledBuckets(buckets, channel);
      if (filled.length > 0) return filled;
    }
    return [];
  }
  const [earliest] = await firstFilled(starts);
  const latest = earliest && (await firstFilled(starts.toReversed())).at(-1);
  return { first: earliest?.at ?? NEVER, last: latest?.at ?? 0 };
}

/** Those in alarm use, now or until they were turned off. A metric that is not fitted is still reported as it was sent. */
function countedOf(rows: readonly DeviceRow[], sensors: Map<number, Counted[]>, metric: Metric) {
  const all = rows.flatMap((row) => {
    const own = sensors.get(row.number)?.filter((sensor) => sensor.metric === metric) ?? [];
    return own.map((sensor) => ({ row, sensor }));
  });
  if (all.length === 0) {
    return rows.flatMap((row) =>
      plainSensors([metric]).map((sensor: Counted) => ({ row, sensor })),
    );
  }
  const use = all.some(({ sensor }) => sensor.use === 'alarm') ? 'alarm' : 'off';
  return all.filter(({ sensor }) => sensor.use === use || sensor.off_at);
}

export async function loadProbes(db: Database, placements: readonly DeviceRow[]): Promise<Probes> {
  const sensors = await loadSensors(db, [...new Set(placements.map(({ number }) => number))]);
  const byPlacement = new Map<DeviceRow, Probe[]>();
  for (const metric of METRICS) {
    const counted = [];
    for (const each of countedOf(placements, sensors, metric)) {
      counted.push({ ...each, ...(await loadHeard(db, each.row, each.sensor.channel)) });
    }
    const earliest = Math.min(...counted.map(({ first }) => first));
    for (const { row, sensor, first, last } of counted) {
      // One that only a file has filled owes nothing after the file's end.
      const until = sensor.key === null ? last : (row.ended_at ?? row.archived_at ?? NEVER);
      const offAt = sensor.off_at ?? NEVER;
      const probe = {
        channel: sensor.channel,
        metric,
        expected: { from: first + QUARTER_MS, until: Math.min(until, offAt) },
        offAt,
        connectedAt: first > earliest ? first : 0,
      };
      byPlacement.set(row, [...(byPlacement.get(row) ?? []), probe]);
    }
  }
  return { byPlacement, prunedBefore: wholeSince(placements) };
}

/** A value on its limit is inside. */
function addFlags(trace: Probe & Trace, block: Block, limits: Limits): void {
  const { channel, metric, offAt, connectedAt } = trace;
  const { low = Number.NEGATIVE_INFINITY, high } = bandOf(metric, limits);
  const welfare = WELFARE_LIMITS[metric] ?? NEVER;
  const [values, faults] = [block.get(channel), block.get(`${channel} fault`)];
  block.times.forEach((at, row) => {
    const value = values?.[row] ?? Number.NaN;
    const isFaulty = !Number.isNaN(faults?.[row] ?? Number.NaN);
    if (at >= offAt || (isFaulty ? at < connectedAt : Number.isNaN(value))) return;
    const side = value > high ? FLAGS.above : value < low ? FLAGS.below : FLAGS.in_range;
    trace.times.push(at);
    trace.flags.push(
      isFaulty ? FLAGS.faulty : side + (value > welfare ? FLAGS.over_welfare_limit : 0),
    );
  });
}

/** One for each probe. */
export async function loadTraces(
  db: Database,
  { byPlacement }: Probes,
  { from, until }: Span,
  limits: Limits,
): Promise<ByMetric<Trace[]>> {
  const all: (Probe & Trace)[] = [];
  for (const [device, probes] of byPlacement) {
    const traces = probes.map((probe): Probe & Trace => ({ ...probe, times: [], flags: [] }));
    all.push(...traces);
    for await (const block of readBlocks(db, device, { from, to: until - 1 })) {
      for (const trace of traces) addFlags(trace, block, limits);
    }
  }
  return byMetric((metric) => all.filter((trace) => trace.metric === metric));
}
