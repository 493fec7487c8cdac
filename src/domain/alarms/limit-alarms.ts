import {
  LIMIT_ALARM_KINDS,
  LIMIT_ALARMS,
  type LimitAlarmKind,
  WORSE_BY,
} from '../codes/alarm-kinds';
import { currentLimits } from '../flocks/limits-at';
import { flockDayAt } from '../flocks/stays';
import { type ByMetric, byMetric, difference, METRICS, type Metric } from '../metrics/metrics';
import { MINUTE_MS, SECOND_MS } from '../time/durations';
import { statusOf } from './device-condition';
import type { WatchRules } from './watch-state';
import { raise, recover, resolve, setInsideSince, type WatchStep } from './watch-step';

/** How far inside its limit a value must come, so that hovering about it is one alarm. */
const END_MARGINS: ByMetric<number> = { temperature: 0.5, humidity: 2, co2: 100, ammonia: 1 };
const END_AFTER_INSIDE_MS = 30 * MINUTE_MS;

const KINDS_OF = byMetric((metric) =>
  LIMIT_ALARM_KINDS.filter((kind) => LIMIT_ALARMS[kind].metric === metric),
);

function thresholdOf(step: WatchStep, kind: LimitAlarmKind): number {
  return step.limits[LIMIT_ALARMS[kind].limit];
}

/** Positive when the value is past the limit. */
function excessOf(step: WatchStep, kind: LimitAlarmKind, value: number): number {
  const over = difference(value, thresholdOf(step, kind));
  return LIMIT_ALARMS[kind].side === 'above' ? over : -over;
}

/** A flock's delay stands in for the device's own. */
export function delaySecondsAt(rules: WatchRules, now: number): number {
  return (flockDayAt(rules.stays, now)?.flock.alarms ?? rules).alarmDelaySeconds;
}

export function delayEndsAt(rules: WatchRules, outsideSince: number, now: number): number {
  return outsideSince + delaySecondsAt(rules, now) * SECOND_MS;
}

/** A flock's delay forgives a door left ajar, and not a value this far past its limit. */
function skipsDelay(step: WatchStep, kind: LimitAlarmKind, value: number): boolean {
  const far = WORSE_BY[LIMIT_ALARMS[kind].metric] ?? Number.POSITIVE_INFINITY;
  return excessOf(step, kind, value) >= far && flockDayAt(step.rules.stays, step.now) !== null;
}

export function isOutranked(step: WatchStep, kind: LimitAlarmKind): boolean {
  const graver = LIMIT_ALARMS[kind].outrankedBy;
  return graver !== undefined && step.state.open[graver] !== undefined;
}

function noteOutside(step: WatchStep, kind: LimitAlarmKind, value: number, at: number): void {
  const { state } = step;
  if (state.open[kind] || step.quiet) return;
  const since = state.outsideSince[kind] ?? at;
  state.outsideSince[kind] = since;
  const isWaiting = at < delayEndsAt(step.rules, since, step.now) && !skipsDelay(step, kind, value);
  if (isWaiting || isOutranked(step, kind)) return;

  delete state.outsideSince[kind];
  const { severity } = LIMIT_ALARMS[kind];
  raise(step, kind, { severity, value, threshold: thresholdOf(step, kind) });
}

/** Time without a value is not time inside the limit. */
export function interruptRecovery(step: WatchStep, metric: Metric): void {
  for (const kind of KINDS_OF[metric]) setInsideSince(step, kind, null);
}

export function judgeAgainstLimits(
  step: WatchStep,
  metric: Metric,
  value: number,
  at: number,
): void {
  for (const kind of KINDS_OF[metric]) {
    const excess = excessOf(step, kind, value);
    if (excess > 0) {
      setInsideSince(step, kind, null);
      noteOutside(step, kind, value, at);
      continue;
    }
    delete step.state.outsideSince[kind];
    const open = step.state.open[kind];
    const since = open?.insideSince ?? at;
    if (open?.details.unsteady) recover({ ...step, at }, kind, 'stayed_inside');
    else if (-excess >= END_MARGINS[metric]) recover(step, kind, 'back_inside');
    else if (at - since >= END_AFTER_INSIDE_MS) resolve(step, kind, 'stayed_inside');
    else setInsideSince(step, kind, since);
  }
}

/** A delay runs out by the clock: a sensor that dies while it is too hot must not cancel it. */
export function raiseDelayedAlarms(step: WatchStep): void {
  for (const kind of LIMIT_ALARM_KINDS) {
    const value = step.state.sensors[LIMIT_ALARMS[kind].metric]?.lastGoodValue ?? null;
    if (step.state.outsideSince[kind] === undefined || value === null) continue;
    if (excessOf(step, kind, value) > 0) noteOutside(step, kind, value, step.now);
    else delete step.state.outsideSince[kind];
  }
}

/** A value that is still fresh may be at odds with its alarms: a day has turned, or a pause ended. */
export function judgeStandingValues(step: WatchStep): void {
  const { state, rules, now } = step;
  for (const metric of METRICS) {
    const sensor = state.sensors[metric];
    const value = sensor?.value ?? null;
    if (!sensor || value === null) continue;
    const isAtOdds = KINDS_OF[metric].some(
      (kind) => excessOf(step, kind, value) > 0 === !state.open[kind],
    );
    const status = isAtOdds ? statusOf(state, rules, metric, now) : 'none';
    if (status !== 'stale' && status !== 'none') judgeAgainstLimits(step, metric, value, sensor.at);
  }
}

/** After a person changed the settings. `before` tells which limits they moved. */
export function rejudgeLimits(step: WatchStep, before: WatchRules): void {
  const { state, rules, now } = step;
  const oldLimits = currentLimits(before, now);
  for (const kind of LIMIT_ALARM_KINDS) {
    const { metric, limit } = LIMIT_ALARMS[kind];
    const value = state.sensors[metric]?.lastGoodValue ?? null;
    if (rules.notFitted.includes(metric)) {
      delete state.outsideSince[kind];
      resolve(step, kind, 'not_fitted');
    } else if (value !== null && excessOf(step, kind, value) <= 0) {
      delete state.outsideSince[kind];
      if (oldLimits[limit] !== thresholdOf(step, kind)) resolve(step, kind, 'limits_changed');
    } else if (value !== null) {
      const status = statusOf(state, rules, metric, now);
      if (status !== 'stale' && status !== 'failed') noteOutside(step, kind, value, now);
    }
  }
}
