/**
 * How soon a house's temperature will pass a limit. It raises no alarm. Most climbs in a real house
 * are its controller's cycle and turn back, so the rule is strict: see docs/using/alarms.md.
 */
import type { Forecast } from '../api/houses';
import { MIN_FORECAST_MINUTES } from '../codes/alarm-kinds';
import type { Limits } from '../metrics/limits';
import { HOUR_MS, MINUTE_MS, SECOND_MS } from '../time/durations';
import { freshValue, isJudged, type Probe } from './probes';
import type { Course, HouseState, Sample } from './watch-state';

/** A little short, so that a device that calls every five minutes leaves a mark each time. */
const MARK_EVERY_MS = 5 * MINUTE_MS - 12 * SECOND_MS;
const MARKS = 4;
const MAX_GAP_MS = 20 * MINUTE_MS;
/** Inside the extremes of this long, a house is only going through its usual cycle. */
const RECORD_LASTS_MS = 3 * HOUR_MS;

/** In degrees a minute. */
const MIN_RATE = 0.015;
const STEEP_RATE = 0.3;
/** Shares of a climb's rate that each step, the latest stretch, and a steep one's must keep up. */
const STEADY_SHARE = 0.6;
const LATEST_SHARE = 0.75;
const STEEP_SHARE = 0.9;
const CONFIRM_MS = 48 * SECOND_MS;

const MAX_FORECAST_MINUTES = 15;

type Side = Forecast['side'];

/** Cold is kept negated, so that heading for either limit is a climb. */
const SIGNS = { high: 1, low: -1 } as const;

/** The fresh probe that is nearest to this side's limit. */
function leaderOf(probes: readonly Probe[], side: Side): Sample | undefined {
  let leader: Sample | undefined;
  for (const probe of probes) {
    const value = probe.sensor.metric === 'temperature' && isJudged(probe) && freshValue(probe);
    if (typeof value !== 'number' || (leader && leader[1] >= SIGNS[side] * value)) continue;
    leader = [probe.live?.at ?? 0, SIGNS[side] * value];
  }
  return leader;
}

/** Changes the state once in five minutes, however often readings come. */
export function markCourse(state: HouseState, probes: readonly Probe[], at: number): void {
  const { course } = state;
  const sinceMs = at - (course?.times[course.times.length - 1] ?? Number.NEGATIVE_INFINITY);
  if (Math.abs(sinceMs) < MARK_EVERY_MS) return;
  const [hottest, coldest] = [leaderOf(probes, 'high'), leaderOf(probes, 'low')];
  if (!hottest || !coldest) return;

  const unbroken = sinceMs > 0 && sinceMs <= MAX_GAP_MS ? course : undefined;
  const marked = (side: Side, value: number): Course[Side] => {
    const record = course?.[side].record;
    const stands = record && record[1] > value && Math.abs(at - record[0]) <= RECORD_LASTS_MS;
    return {
      values: [...(unbroken?.[side].values ?? []), value].slice(-MARKS),
      record: stands ? record : [at, value],
    };
  };
  state.course = {
    times: [...(unbroken?.times ?? []), at].slice(-MARKS),
    high: marked('high', hottest[1]),
    low: marked('low', coldest[1]),
  };
}

function rateOf([from, then]: Sample, [to, value]: Sample): number {
  return ((value - then) * MINUTE_MS) / (to - from);
}

/** A quarter of an hour at one pace, which is not easing. Zero if it is not that. */
function steadyRate(marks: readonly Sample[], latest: Sample): number {
  const [first, second, third, last] = marks;
  if (!first || !second || !third || !last) return 0;
  const whole = rateOf(first, last);
  const slowest = Math.min(rateOf(first, second), rateOf(second, third), rateOf(third, last));
  const lately = rateOf(third, latest);
  const isSteady = slowest >= whole * STEADY_SHARE && lately >= whole * LATEST_SHARE;
  return isSteady && whole >= MIN_RATE ? Math.min(whole, lately) : 0;
}

/** Stopped fans do not leave a quarter of an hour: one steep step that goes on is enough. */
function steepRate(marks: readonly Sample[], latest: Sample): number {
  const [from, to] = marks.filter(([at]) => latest[0] - at >= CONFIRM_MS).slice(-2);
  if (!from || !to) return 0;
  const [step, lately] = [rateOf(from, to), rateOf(to, latest)];
  return step >= STEEP_RATE && lately >= step * STEEP_SHARE ? Math.min(step, lately) : 0;
}

function minutesTo(limit: number, side: Side, course: Course, latest: Sample, now: number): number {
  const { values, record } = course[side];
  const marks = course.times.map((at, index): Sample => [at, values[index] ?? 0]);
  const isAtRecord = latest[1] >= record[1] && record[0] === marks[marks.length - 1]?.[0];
  if (!isAtRecord) return Number.POSITIVE_INFINITY;
  const rate = (side === 'high' && steepRate(marks, latest)) || steadyRate(marks, latest);
  if (rate === 0) return Number.POSITIVE_INFINITY;
  return (SIGNS[side] * limit - latest[1]) / rate - (now - latest[0]) / MINUTE_MS;
}

/** For a house that is watched and still inside its limits. */
export function forecastOf(
  { course, open }: HouseState,
  probes: readonly Probe[],
  limits: Limits,
  now: number,
): Forecast | undefined {
  if (!course || open.temperature_high || open.temperature_low) return;
  for (const side of ['high', 'low'] as const) {
    const limit = side === 'high' ? limits.temperatureHigh : limits.temperatureLow;
    const latest = leaderOf(probes, side);
    if (!latest) return;
    const minutes = Math.ceil(Number(minutesTo(limit, side, course, latest, now).toFixed(2)));
    if (minutes > MAX_FORECAST_MINUTES) continue;
    return { side, limit, minutes: Math.max(minutes, MIN_FORECAST_MINUTES) };
  }
}
