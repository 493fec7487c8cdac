import { sql } from 'kysely';
import type { Figures, Hours, ReportDay } from '../../../domain/api/report';
import { limitsBetween } from '../../../domain/flocks/limits-at';
import { ageAt, type Stay, startOfAge, targetOn } from '../../../domain/flocks/stays';
import {
  countHours,
  MAX_STAND_MS,
  type Span,
  sumHours,
} from '../../../domain/history/flock-report';
import { bandOf, type DatedLimits, ownLimitsAt } from '../../../domain/metrics/limits';
import { type ByMetric, byMetric, type Metric } from '../../../domain/metrics/metrics';
import { bucketStart } from '../../../domain/time/buckets';
import { HOUR_MS, QUARTER_MS, toIso } from '../../../domain/time/durations';
import type { Database } from '../../platform/db/tables';
import type { Watch } from '../../things/houses/watches';
import { valuesOfRow } from '../../watching/history/reading-columns';
import { toKeptDetail } from '../../watching/history/retention';
import { addValue, emptyTally, type Tally } from '../../watching/history/rollups';
import { roundMean } from '../../watching/history/totals';
import { loadTraces, type Probes, rowsIn } from './probes';

interface ProbeTally extends Tally {
  metric: Metric;
}

/** Of each probe that has a value. A day starts on a quarter of an hour, and a flock's last may end within one. */
async function loadTallies(db: Database, probes: Probes, day: Span): Promise<ProbeTally[]> {
  const until = toKeptDetail({ from: day.from, to: day.until - 1 }, probes.prunedBefore).to + 1;
  const rest = { from: bucketStart(until, QUARTER_MS), until };
  const tallies: ProbeTally[] = [];
  for (const [placement, own] of probes.byPlacement) {
    const last = rest.from < until ? await rowsIn(db, placement, rest).execute() : [];
    const values = last.map(valuesOfRow);
    for (const { channel, metric, offAt } of own) {
      const { rows } = await sql<Tally>`
        select cast(sum(count) as integer) as count, sum(sum) as sum, min(min) as min, max(max) as max
        from sensor_rollups
        where placement = ${placement} and channel = ${channel}
          and at >= ${day.from} and at < ${Math.min(rest.from, offAt)}
        group by channel`.execute(db);
      const [tally = emptyTally()] = rows;
      const late = rest.from < offAt ? values.flatMap((each) => each[channel]?.value ?? []) : [];
      for (const value of late) addValue(tally, value);
      if (tally.count > 0) tallies.push({ ...tally, metric });
    }
  }
  return tallies;
}

/** A quick probe weighs no more than a slow one. */
function figuresOf(tallies: readonly Tally[]): Omit<Figures, 'hours'> {
  if (tallies.length === 0) return { count: 0, min: null, mean: null, max: null };
  const means = tallies.reduce((total, { sum, count }) => total + sum / count, 0);
  return {
    count: tallies.reduce((total, { count }) => total + count, 0),
    min: Math.min(...tallies.map(({ min }) => min)),
    mean: roundMean(means / tallies.length),
    max: Math.max(...tallies.map(({ max }) => max)),
  };
}

/** Counts each stretch between two changes of the limits by itself. */
async function loadHours(
  db: Database,
  probes: Probes,
  day: Span,
  history: readonly DatedLimits[],
): Promise<ByMetric<Hours>> {
  const keptFrom = Math.min(Math.max(day.from, probes.prunedBefore), day.until);
  const pruned = { pruned: (keptFrom - day.from) / HOUR_MS };
  const stretches: ByMetric<Hours>[] = [];
  for (const [index, { from: since, limits }] of history.entries()) {
    const from = Math.max(since, keptFrom);
    const until = Math.min(history[index + 1]?.from ?? day.until, day.until);
    if (from >= until) continue;
    const around = { from: from - MAX_STAND_MS, until: until + MAX_STAND_MS };
    const traces = await loadTraces(db, probes, around, limits);
    stretches.push(byMetric((metric) => countHours(traces[metric], { from, until })));
  }
  return byMetric((metric) => sumHours([pruned, ...stretches.map((hours) => hours[metric])]));
}

/** A day a query, so that other long reads get their turns and an abandoned report stops. */
export async function loadDays(
  db: Database,
  { rules }: Watch,
  probes: Probes,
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
    const tallies = await loadTallies(db, probes, span);
    const hours = await loadHours(db, probes, span, history);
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
        ...figuresOf(tallies.filter((tally) => tally.metric === metric)),
        hours: hours[metric],
      })),
    });
  }
  return days;
}
