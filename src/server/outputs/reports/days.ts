/*
 * A flock can have millions of readings. The database judges them, away from this thread, and
 * hands over one number for each: its time, followed by a digit of flags for each sensor.
 */
import { type RawBuilder, sql } from 'kysely';
import type { Hours, ReportDay } from '../../../domain/api/report';
import { limitsBetween } from '../../../domain/flocks/limits-at';
import { ageAt, type Stay, startOfAge, targetOn } from '../../../domain/flocks/stays';
import {
  countHours,
  FLAGS,
  MAX_STAND_MS,
  type Span,
  sumHours,
  type Trace,
  WELFARE_LIMITS,
} from '../../../domain/history/flock-report';
import { bandOf, type DatedLimits, type Limits, ownLimitsAt } from '../../../domain/metrics/limits';
import { type ByMetric, byMetric, METRICS, type Metric } from '../../../domain/metrics/metrics';
import { HOUR_MS, toIso } from '../../../domain/time/durations';
import { numberList } from '../../platform/db/prepared';
import type { Database } from '../../platform/db/tables';
import type { DeviceRow } from '../../things/houses/device-rows';
import type { Watch } from '../../things/houses/watches';
import { totalsOver } from '../../watching/history/aggregate';
import { toKeptDetail, wholeSince } from '../../watching/history/retention';
import { meanOf } from '../../watching/history/totals';

const DIGIT = 2 * Math.max(...Object.values(FLAGS));
const TIME_PLACE = DIGIT ** METRICS.length;

function placeOf(metric: Metric): number {
  return DIGIT ** METRICS.indexOf(metric);
}

/** Zero where the reading says nothing of this sensor. A value on its limit is inside. */
function flagsOf(metric: Metric, limits: Limits): RawBuilder<number> {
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

async function loadTraces(
  db: Database,
  placements: readonly number[],
  { from, until }: Span,
  limits: Limits,
): Promise<ByMetric<Trace>> {
  const flags = METRICS.map((metric) => flagsOf(metric, limits));
  const packed = sql`(at - ${sql.lit(from)}) * ${sql.lit(TIME_PLACE)} + ${sql.join(flags, sql` + `)}`;
  const { rows } = await sql<{ list: string | null }>`
    select string_agg(cast(${packed} as text), ',') as list from readings
    where placement in (${numberList(db, placements)}) and at >= ${from} and at < ${until}`.execute(
    db,
  );
  const readings = new Float64Array(JSON.parse(`[${rows[0]?.list ?? ''}]`)).sort();

  return byMetric((metric) => {
    const trace: Trace = { times: [], flags: [] };
    const place = placeOf(metric);
    for (const reading of readings) {
      const flag = Math.floor(reading / place) & (DIGIT - 1);
      if (flag === 0) continue;
      trace.times.push(from + Math.floor(reading / TIME_PLACE));
      trace.flags.push(flag);
    }
    return trace;
  });
}

/** Counts each stretch between two changes of the limits by itself. */
async function loadHours(
  db: Database,
  placements: readonly DeviceRow[],
  day: Span,
  history: readonly DatedLimits[],
): Promise<ByMetric<Hours>> {
  const keptFrom = Math.min(Math.max(day.from, wholeSince(placements)), day.until);
  const pruned = { pruned: (keptFrom - day.from) / HOUR_MS };
  const stretches: ByMetric<Hours>[] = [];
  for (const [index, { from: since, limits }] of history.entries()) {
    const from = Math.max(since, keptFrom);
    const until = Math.min(history[index + 1]?.from ?? day.until, day.until);
    if (from >= until) continue;
    const around = { from: from - MAX_STAND_MS, until: until + MAX_STAND_MS };
    const traces = await loadTraces(
      db,
      placements.map(({ placement }) => placement),
      around,
      limits,
    );
    stretches.push(byMetric((metric) => countHours(traces[metric], { from, until })));
  }
  return byMetric((metric) => sumHours([pruned, ...stretches.map((hours) => hours[metric])]));
}

/** A day a query, so that other long reads get their turns and an abandoned report stops. */
export async function loadDays(
  db: Database,
  { rules }: Watch,
  placements: readonly DeviceRow[],
  { flock, from, until }: Stay,
  signal: AbortSignal,
): Promise<ReportDay[]> {
  if (from >= until) return [];
  const history = limitsBetween(rules, from, until - 1);
  const lastDay = ageAt(flock, until - 1);
  const days: ReportDay[] = [];
  for (let day = 0; day <= lastDay && !signal.aborted; day += 1) {
    const span = {
      from: startOfAge(flock, day),
      until: Math.min(startOfAge(flock, day + 1), until),
    };
    const range = toKeptDetail({ from: span.from, to: span.until - 1 }, wholeSince(placements));
    const totals = await totalsOver(
      db,
      placements.map(({ placement }) => placement),
      range,
    );
    const hours = await loadHours(db, placements, span, history);
    const lastLimits = ownLimitsAt(history, span.until - 1);
    days.push({
      day,
      started_at: toIso(span.from),
      hours: (span.until - span.from) / HOUR_MS,
      target: targetOn(flock.curve, day),
      limits: byMetric((metric) => {
        const { low, high } = bandOf(metric, lastLimits);
        return { low, high };
      }),
      ...byMetric((metric) => ({
        count: totals[`${metric}_count`],
        min: totals[`${metric}_min`],
        mean: meanOf(totals, metric),
        max: totals[`${metric}_max`],
        hours: hours[metric],
      })),
    });
  }
  return days;
}
