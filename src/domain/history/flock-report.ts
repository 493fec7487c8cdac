/** Turns readings into hours, and adds days up. Time that no sound reading stands for is no data. */
import type { Figures, Hours, Period, ReportAlarm } from '../api/report';
import { type ByMetric, byMetric } from '../metrics/metrics';
import { HOUR_MS } from '../time/durations';
import { DEFAULT_WINDOW_MS, LATE_AFTER_INTERVALS, usualInterval } from '../time/intervals';

/** The maxima of Council Directive 2007/43/EC, counted whatever the flock's own limits are. */
export const WELFARE_LIMITS: Partial<ByMetric<number>> = { co2: 3000, ammonia: 20 };

/** What is known of one reading, as bits. */
export const FLAGS = { faulty: 1, in_range: 2, below: 4, above: 8, over_welfare_limit: 16 };

/** Of a time for which a probe owes a reading and has none. */
const SILENT = 32;
const OUTSIDE = FLAGS.below | FLAGS.above;
const SLOWEST_INTERVAL_MS = HOUR_MS;
const NEIGHBOURS = 10;

/** No reading stands for longer. */
export const MAX_STAND_MS: number = SLOWEST_INTERVAL_MS * LATE_AFTER_INTERVALS;

/** One sensor's readings, oldest first. */
export interface Trace {
  times: number[];
  flags: number[];
  /** While it is in use, so that its silence leaves a part of the house unknown. */
  expected: Span;
}

/** `until` is not part of it. */
export interface Span {
  from: number;
  until: number;
}

/** The pace is taken from the gaps nearby, because a sensor's can change in mid-flock. */
function intervalNear(times: readonly number[], index: number): number {
  const near = times.slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS + 2);
  const gaps = near.slice(1).map((at, before) => at - (near[before] ?? at));
  return Math.min(usualInterval(gaps) ?? 0, SLOWEST_INTERVAL_MS);
}

/** Spares nearly every reading the median: a gap that is short beside all those nearby is not late. */
function isPlainlyOnTime(times: readonly number[], index: number, gap: number): boolean {
  if (gap <= DEFAULT_WINDOW_MS) return true;
  if (gap > MAX_STAND_MS || times.length <= 2) return false;
  const last = Math.min(index + NEIGHBOURS, times.length - 2);
  for (let near = Math.max(0, index - NEIGHBOURS); near <= last; near += 1) {
    if (gap > ((times[near + 1] ?? 0) - (times[near] ?? 0)) * LATE_AFTER_INTERVALS) return false;
  }
  return true;
}

/** Until the next reading. Before a silence, only until the next was due. */
function standsUntil(times: readonly number[], index: number, at: number): number {
  const next = times[index + 1] ?? Number.POSITIVE_INFINITY;
  if (isPlainlyOnTime(times, index, next - at)) return next;
  const usual = intervalNear(times, index);
  return next - at <= usual * LATE_AFTER_INTERVALS ? next : at + usual;
}

export function sumHours(parts: readonly Partial<Hours>[]): Hours {
  const sum = (name: keyof Hours): number =>
    Math.round(parts.reduce((total, part) => total + (part[name] ?? 0), 0) * 1e6) / 1e6;
  return {
    in_range: sum('in_range'),
    below: sum('below'),
    above: sum('above'),
    above_and_below: sum('above_and_below'),
    no_data: sum('no_data'),
    pruned: sum('pruned'),
    faulty: sum('faulty'),
    over_welfare_limit: sum('over_welfare_limit'),
  };
}

interface Run extends Span {
  flag: number;
}

/** The times within the span for which a probe's readings stand, or for which it is silent. */
function runsOf({ times, flags, expected }: Trace, span: Span): Run[] {
  const runs: Run[] = [];
  function add(start: number, end: number, flag: number): void {
    const from = Math.max(start, span.from);
    const until = Math.min(end, span.until);
    if (from >= until) return;
    const last = runs[runs.length - 1];
    if (last?.flag === flag && last.until === from) last.until = until;
    else runs.push({ from, until, flag });
  }
  let heardUntil = expected.from;
  times.forEach((at, index) => {
    add(heardUntil, Math.min(at, expected.until), SILENT);
    const until = standsUntil(times, index, at);
    add(at, until, flags[index] ?? 0);
    heardUntil = Math.max(until, expected.from);
  });
  add(heardUntil, expected.until, SILENT);
  return runs;
}

/** How long each set of flags held, over all the probes together. */
function msByFlags(probes: readonly Run[][]): Map<number, number> {
  const totals = new Map<number, number>();
  const add = (flags: number, ms: number) => totals.set(flags, (totals.get(flags) ?? 0) + ms);
  // One probe's runs never overlap, which spares the sort.
  if (probes.length === 1) {
    for (const { from, until, flag } of probes[0] ?? []) add(flag, until - from);
    return totals;
  }
  const turns = probes
    .flat()
    .flatMap(({ from, until, flag }) => [
      { at: from, flag, step: 1 },
      { at: until, flag, step: -1 },
    ])
    .sort((a, b) => a.at - b.at);
  const probesByFlag = new Map<number, number>();
  turns.forEach(({ at, flag, step }, index) => {
    probesByFlag.set(flag, (probesByFlag.get(flag) ?? 0) + step);
    let flags = 0;
    for (const [each, count] of probesByFlag) if (count > 0) flags |= each;
    add(flags, (turns[index + 1]?.at ?? at) - at);
  });
  return totals;
}

/**
 * A house is outside while any of its probes is, and in range only while all are. Each trace should
 * reach `MAX_STAND_MS` past each end of the span.
 */
export function countHours(traces: readonly Trace[], span: Span): Hours {
  const totals = [...msByFlags(traces.map((trace) => runsOf(trace, span)))];
  const hoursWith = (all: number, none = 0): number =>
    sum(totals.map(([flags, ms]) => ((flags & all) === all && !(flags & none) ? ms : 0))) / HOUR_MS;
  const in_range = hoursWith(FLAGS.in_range, OUTSIDE | FLAGS.faulty | SILENT);
  const outside = hoursWith(FLAGS.above) + hoursWith(FLAGS.below, FLAGS.above);
  return sumHours([
    {
      in_range,
      below: hoursWith(FLAGS.below),
      above: hoursWith(FLAGS.above),
      above_and_below: hoursWith(OUTSIDE),
      no_data: Math.max(0, (span.until - span.from) / HOUR_MS - in_range - outside),
      faulty: hoursWith(FLAGS.faulty, OUTSIDE),
      over_welfare_limit: hoursWith(FLAGS.over_welfare_limit),
    },
  ]);
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}

function sumFigures(parts: readonly Figures[]): Figures {
  const count = sum(parts.map((part) => part.count));
  const hours = sumHours(parts.map((part) => part.hours));
  if (count === 0) return { count, min: null, mean: null, max: null, hours };
  const mean = sum(parts.map((part) => (part.mean ?? 0) * part.count)) / count;
  return {
    count,
    min: Math.min(...parts.flatMap(({ min }) => min ?? [])),
    mean: Math.round(mean * 1e6) / 1e6,
    max: Math.max(...parts.flatMap(({ max }) => max ?? [])),
    hours,
  };
}

export function sumPeriods(periods: readonly Period[]): Period {
  return {
    hours: sum(periods.map(({ hours }) => hours)),
    ...byMetric((metric) => sumFigures(periods.map((period) => period[metric]))),
  };
}

export interface Answers {
  raised: number;
  unanswered: number;
  /** Of an even number, the slower of the middle two. */
  medianSeconds?: number;
  slowestSeconds?: number;
}

export function sumAnswers(alarms: readonly ReportAlarm[]): Answers {
  const waits = alarms.flatMap((alarm) => alarm.acknowledged_after_seconds ?? []);
  waits.sort((a, b) => a - b);
  return {
    raised: alarms.length,
    unanswered: alarms.length - waits.length,
    medianSeconds: waits[Math.floor(waits.length / 2)],
    slowestSeconds: waits[waits.length - 1],
  };
}
