/*
 * The sensors that speak for a house, and their judged readings. A flock can have millions. The
 * database judges each row that has one value for a metric, away from this thread, and hands over
 * one number for it: its time, followed by a digit of flags for each metric.
 */
import { type RawBuilder, type SelectQueryBuilder, sql } from 'kysely';
import { FLAGS, type Span, type Trace, WELFARE_LIMITS } from '../../../domain/history/flock-report';
import type { JudgedValue } from '../../../domain/metrics/faults';
import { bandOf, type Limits } from '../../../domain/metrics/limits';
import { type ByMetric, byMetric, METRICS, type Metric } from '../../../domain/metrics/metrics';
import { type Channel, plainSensors, type Sensor } from '../../../domain/metrics/sensors';
import { QUARTER_MS } from '../../../domain/time/durations';
import type { Database, Tables } from '../../platform/db/tables';
import type { DeviceRow } from '../../things/houses/device-rows';
import { loadSensors } from '../../things/houses/sensors';
import { valuesOfRow } from '../../watching/history/reading-columns';
import { wholeSince } from '../../watching/history/retention';
import type { ReadingsTable } from '../../watching/tables';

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
  byPlacement: Map<number, Probe[]>;
  prunedBefore: number;
}

const NEVER = Number.POSITIVE_INFINITY;
const DIGIT = 2 * Math.max(...Object.values(FLAGS));
const TIME_PLACE = DIGIT ** METRICS.length;

/** Few enough that a reading which arrives meanwhile waits a few milliseconds. */
const ROWS_A_QUERY = 2000;

/** The first and the last quarter of an hour with a good value. */
async function loadHeard(db: Database, placement: number, channel: Channel) {
  const own = db
    .selectFrom('sensor_rollups')
    .select('at')
    .where('placement', '=', placement)
    .where('channel', '=', channel)
    .limit(1);
  const first = await own.orderBy('at').executeTakeFirst();
  const last = await own.orderBy('at', 'desc').executeTakeFirst();
  return { first: first?.at ?? NEVER, last: last?.at ?? 0 };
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
  const byPlacement = new Map<number, Probe[]>();
  for (const metric of METRICS) {
    const counted = [];
    for (const each of countedOf(placements, sensors, metric)) {
      counted.push({ ...each, ...(await loadHeard(db, each.row.placement, each.sensor.channel)) });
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
      byPlacement.set(row.placement, [...(byPlacement.get(row.placement) ?? []), probe]);
    }
  }
  return { byPlacement, prunedBefore: wholeSince(placements) };
}

export function rowsIn(
  db: Database,
  placement: number,
  { from, until }: Span,
): SelectQueryBuilder<Tables, 'readings', ReadingsTable> {
  return db
    .selectFrom('readings')
    .selectAll()
    .where('placement', '=', placement)
    .where('at', '>=', from)
    .where('at', '<', until);
}

function placeOf(metric: Metric): number {
  return DIGIT ** METRICS.indexOf(metric);
}

/** Zero where the reading says nothing of this sensor. A value on its limit is inside. */
function flagsOf(metric: Metric, limits: Limits): (judged?: JudgedValue) => number {
  const { low = Number.NEGATIVE_INFINITY, high } = bandOf(metric, limits);
  const welfare = WELFARE_LIMITS[metric] ?? NEVER;
  return (judged) => {
    if (judged?.fault) return FLAGS.faulty;
    if (judged?.value == null) return 0;
    const over = judged.value > welfare ? FLAGS.over_welfare_limit : 0;
    if (judged.value > high) return FLAGS.above + over;
    return (judged.value < low ? FLAGS.below : FLAGS.in_range) + over;
  };
}

/** The same, of a row's column. */
function flagsSql(metric: Metric, limits: Limits): RawBuilder<number> {
  const { low, high } = bandOf(metric, limits);
  const welfare = WELFARE_LIMITS[metric];
  const over =
    welfare === undefined
      ? ''
      : `+ case when ${metric} > ${welfare} then ${FLAGS.over_welfare_limit} else 0 end`;
  return sql.raw(`${placeOf(metric)} * case
    when faults is not null and faults like '%"${metric}"%' then ${FLAGS.faulty}
    when ${metric} is null then 0
    else case
      when ${metric} > ${high} then ${FLAGS.above}
      when ${metric} < ${low ?? 'null'} then ${FLAGS.below}
      else ${FLAGS.in_range} end ${over}
    end`);
}

/** Oldest first. Null if any row has more values than its columns. */
async function loadPacked(
  db: Database,
  placement: number,
  { from, until }: Span,
  limits: Limits,
): Promise<Float64Array | null> {
  const flags = METRICS.map((metric) => flagsSql(metric, limits));
  const packed = sql`(at - ${sql.lit(from)}) * ${sql.lit(TIME_PLACE)} + ${sql.join(flags, sql` + `)}`;
  const { rows } = await sql<{ list: string | null; wide: number }>`
    select string_agg(cast(${packed} as text), ',') as list, count(sensors) as wide from readings
    where placement = ${placement} and at >= ${from} and at < ${until}`.execute(db);
  if (Number(rows[0]?.wide) > 0) return null;
  return new Float64Array(JSON.parse(`[${rows[0]?.list ?? ''}]`)).sort();
}

type ProbeTrace = Probe & Trace;

function add(trace: ProbeTrace, at: number, flag: number): void {
  if (flag === 0 || at >= trace.offAt || (flag === FLAGS.faulty && at < trace.connectedAt)) return;
  trace.times.push(at);
  trace.flags.push(flag);
}

async function addRows(
  db: Database,
  placement: number,
  traces: readonly ProbeTrace[],
  { from: start, until }: Span,
  limits: Limits,
): Promise<void> {
  const judges = byMetric((metric) => flagsOf(metric, limits));
  for (let from: number | undefined = start; from !== undefined; ) {
    const rows: ReadingsTable[] = await rowsIn(db, placement, { from, until })
      .orderBy('at')
      .limit(ROWS_A_QUERY + 1)
      .execute();
    for (const row of rows.slice(0, ROWS_A_QUERY)) {
      const values = valuesOfRow(row);
      for (const trace of traces) add(trace, row.at, judges[trace.metric](values[trace.channel]));
    }
    from = rows[ROWS_A_QUERY]?.at;
  }
}

/** One for each probe. */
export async function loadTraces(
  db: Database,
  { byPlacement }: Probes,
  span: Span,
  limits: Limits,
): Promise<ByMetric<Trace[]>> {
  const all: ProbeTrace[] = [];
  for (const [placement, probes] of byPlacement) {
    const traces = probes.map((probe): ProbeTrace => ({ ...probe, times: [], flags: [] }));
    all.push(...traces);
    const readings = await loadPacked(db, placement, span, limits);
    if (!readings) {
      await addRows(db, placement, traces, span, limits);
      continue;
    }
    for (const trace of traces.filter(({ channel, metric }) => channel === metric)) {
      const place = placeOf(trace.metric);
      for (const reading of readings) {
        const at = span.from + Math.floor(reading / TIME_PLACE);
        add(trace, at, Math.floor(reading / place) & (DIGIT - 1));
      }
    }
  }
  return byMetric((metric) => all.filter((trace) => trace.metric === metric));
}
