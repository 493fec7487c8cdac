import { createHash } from 'node:crypto';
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
import { HOUR_MS, QUARTER_MS, toIso } from '../../../domain/time/durations';
import type { Database } from '../../platform/db/tables';
import type { Watch } from '../../things/houses/watches';
import { toKeptDetail } from '../../watching/history/retention';
import { addUp, filledBuckets, meanFrom, type Tally } from '../../watching/history/storage/buckets';
import { listOutlines, type Outlined } from '../../watching/history/storage/read';
import { loadBuckets } from '../../watching/history/storage/read-buckets';
import { loadTraces, type Probes } from './probes';

interface ProbeTally extends Tally {
  metric: Metric;
}

/** Of each probe that has a value. A day starts on a quarter of an hour, and a flock's last may end within one. */
async function loadTallies(db: Database, probes: Probes, day: Span): Promise<ProbeTally[]> {
  const range = toKeptDetail({ from: day.from, to: day.until - 1 }, probes.prunedBefore);
  const tallies: ProbeTally[] = [];
  for (const [device, own] of probes.byPlacement) {
    const series = own.map(({ channel }) => channel);
    const buckets = await loadBuckets(db, device, { range, widthMs: QUARTER_MS, series });
    for (const { channel, metric, offAt } of own) {
      const tally = addUp(filledBuckets(buckets, channel).filter(({ at }) => at < offAt));
      if (tally.count > 0) tallies.push({ ...tally, metric });
    }
  }
  return tallies;
}

/** A quick probe weighs no more than a slow one. */
function figuresOf(tallies: readonly Tally[]): Omit<Figures, 'hours'> {
  if (tallies.length === 0) return { count: 0, min: null, mean: null, max: null };
  const { count, min, max } = addUp(tallies);
  const means = tallies.reduce((total, each) => total + each.sum / each.count, 0);
  return { count, min, mean: meanFrom(means, tallies.length), max };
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

type DayFigures = ByMetric<Figures>;

/** Finished days, each under all that it was worked out from. */
export type KnownDays = Map<string, DayFigures>;

const MAX_KNOWN_DAYS = 30_000;

/** Whatever the probes do outside the day is left out, or each new reading would change it. */
function keyOf(
  probes: Probes,
  day: Span,
  history: readonly DatedLimits[],
  outlines: readonly Outlined[],
) {
  const [from, until] = [day.from - MAX_STAND_MS, day.until + MAX_STAND_MS];
  const clip = (at: number): number => Math.min(Math.max(at, from), until);
  const sources = [
    day,
    clip(probes.prunedBefore),
    history.filter((period) => period.from < until),
    outlines
      .filter((each) => each.first_at < until && each.last_at >= from)
      .map(({ stamp }) => stamp),
    [...probes.byPlacement].map(([{ placement }, own]) => [
      placement,
      own.map(({ channel, expected, connectedAt, offAt }) => [
        channel,
        [expected.from, expected.until, connectedAt, offAt].map(clip),
      ]),
    ]),
  ];
  return createHash('sha256').update(JSON.stringify(sources)).digest('base64');
}

async function loadFigures(
  db: Database,
  probes: Probes,
  day: Span,
  history: readonly DatedLimits[],
) {
  const tallies = await loadTallies(db, probes, day);
  const hours = await loadHours(db, probes, day, history);
  return byMetric((metric) => ({
    ...figuresOf(tallies.filter((tally) => tally.metric === metric)),
    hours: hours[metric],
  }));
}

/** A day at a time, so that other long reads get their turns and an abandoned report stops. */
export async function loadDays(
  db: Database,
  { rules }: Watch,
  probes: Probes,
  { flock, from, until }: Stay,
  { signal, known }: { signal: AbortSignal; known: KnownDays },
): Promise<ReportDay[]> {
  if (from >= until) return [];
  const history = limitsBetween(rules, from, until - 1);
  const around = { from: from - MAX_STAND_MS, to: until + MAX_STAND_MS };
  const outlines = await listOutlines(db, [...probes.byPlacement.keys()], around);
  const lastDay = ageAt(flock, until - 1);
  const days: ReportDay[] = [];
  for (let day = ageAt(flock, from); day <= lastDay && !signal.aborted; day += 1) {
    const span = {
      from: startOfAge(flock, day),
      until: Math.min(startOfAge(flock, day + 1), until),
    };
    const key = keyOf(probes, span, history, outlines);
    const figures = known.get(key) ?? (await loadFigures(db, probes, span, history));
    // Pruned days have no outline to tell of a change, and cost nothing to work out.
    if (span.from >= probes.prunedBefore) known.set(key, figures);
    if (known.size > MAX_KNOWN_DAYS) known.delete(known.keys().next().value ?? '');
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
      ...figures,
    });
  }
  return days;
}
