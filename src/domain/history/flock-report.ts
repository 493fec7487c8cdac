/** Turns readings into hours, and adds days up. Time that no sound reading stands for is no data. */
import type { Figures, Hours, Period, ReportAlarm } from '../api/report';
import { type ByMetric, byMetric } from '../metrics/metrics';
import { HOUR_MS } from '../time/durations';
import { DEFAULT_WINDOW_MS, LATE_AFTER_INTERVALS, usualInterval } from '../time/intervals';

/** The maxima of Council Directive 2007/43/EC, counted whatever the flock's own limits are. */
export const WELFARE_LIMITS: Partial<ByMetric<number>> = { co2: 3000, ammonia: 20 };

/** What is known of one reading, as bits. */
export const FLAGS = { faulty: 1, in_range: 2, below: 4, above: 8, over_welfare_limit: 16 };

const FLAG_NAMES = Object.keys(FLAGS) as (keyof typeof FLAGS)[];
const SLOWEST_INTERVAL_MS = HOUR_MS;
const NEIGHBOURS = 10;

/** No reading stands for longer. */
export const MAX_STAND_MS: number = SLOWEST_INTERVAL_MS * LATE_AFTER_INTERVALS;

/** One sensor's readings, oldest first. */
export interface Trace {
  times: number[];
  flags: number[];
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
    no_data: sum('no_data'),
    pruned: sum('pruned'),
    faulty: sum('faulty'),
    over_welfare_limit: sum('over_welfare_limit'),
  };
}

/** The trace should reach `MAX_STAND_MS` past each end of the span. */
export function countHours({ times, flags }: Trace, { from, until }: Span): Hours {
  const msByFlag = new Map<number, number>();
  times.forEach((at, index) => {
    const ms = Math.min(standsUntil(times, index, at), until) - Math.max(at, from);
    const flag = flags[index] ?? 0;
    if (ms > 0) msByFlag.set(flag, (msByFlag.get(flag) ?? 0) + ms);
  });
  const msWith = (bits: number): number =>
    [...msByFlag].reduce((total, [flag, ms]) => (flag & bits ? total + ms : total), 0);
  const knownMs = msWith(FLAGS.in_range | FLAGS.below | FLAGS.above);
  return sumHours([
    ...FLAG_NAMES.map((name) => ({ [name]: msWith(FLAGS[name]) / HOUR_MS })),
    { no_data: (until - from - knownMs) / HOUR_MS },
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
