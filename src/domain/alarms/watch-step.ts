import type { AlarmDetails } from '../api/alerts';
import {
  ALARM_KINDS,
  type AlarmKind,
  LIMIT_ALARM_KINDS,
  type ResolvedReason,
  type Severity,
  type SoundedAgainReason,
} from '../codes/alarm-kinds';
import { currentLimits } from '../flocks/limits-at';
import { isQuiet, modeAt } from '../flocks/modes';
import type { Limits } from '../metrics/limits';
import { METRICS } from '../metrics/metrics';
import { MINUTE_MS } from '../time/durations';
import { deviceWaitMs, isFromTheFuture, metricWindowMs } from './device-condition';
import type { AlarmEvent, Pace, WatchRules, WatchState } from './watch-state';

function pulledBack(pace: Pace, now: number): Pace {
  return { at: now, gapsMs: pace.gapsMs, usualMs: pace.usualMs };
}

/**
 * A clock that is set back, or a window that is shortened, leaves times in the state that lie too
 * far ahead. Left there, they would put alarms off and later make an old value fresh again.
 */
function pullTimesBack(state: WatchState, rules: WatchRules, now: number): void {
  state.firstCallAt &&= Math.min(state.firstCallAt, now);
  state.excusedUntil &&= Math.min(state.excusedUntil, now + deviceWaitMs(state, rules));
  if (state.backSince !== null && isFromTheFuture(state.backSince, now)) state.backSince = now;
  if (state.calls && state.calls.at > now) state.calls = pulledBack(state.calls, now);

  for (const metric of METRICS) {
    const [sensor, pace] = [state.sensors[metric], state.paces[metric]];
    if (pace && pace.at > now) state.paces[metric] = pulledBack(pace, now);
    if (!sensor || !isFromTheFuture(sensor.at, now)) continue;
    // Its true age is unknown, so it counts as stale.
    state.sensors[metric] = { ...sensor, at: now - metricWindowMs(state, rules, metric) };
  }
  for (const kind of LIMIT_ALARM_KINDS) {
    if (isFromTheFuture(state.outsideSince[kind] ?? now, now)) state.outsideSince[kind] = now;
  }
}

/** The delays and the answers that are running go back with the clock, and so last no longer. */
export function withWaitsSetBack(state: WatchState, byMs: number): WatchState {
  const [open, outsideSince] = [{ ...state.open }, { ...state.outsideSince }];
  for (const kind of LIMIT_ALARM_KINDS) {
    const since = outsideSince[kind];
    if (since !== undefined) outsideSince[kind] = since - byMs;
  }
  for (const kind of ALARM_KINDS) {
    const alarm = open[kind];
    if (!alarm) continue;
    const { acknowledged } = alarm;
    open[kind] = {
      ...alarm,
      insideSince: null,
      acknowledged: acknowledged && { ...acknowledged, at: acknowledged.at - byMs },
    };
  }
  return { ...state, open, outsideSince };
}

/** An alarm that comes back so often within this time must then stay away for as long. */
const UNSTEADY_RETURNS = 3;
const STEADY_AFTER_MS = 15 * MINUTE_MS;

/** One move of the state machine: a private copy of the state, and what has happened to it. */
export interface WatchStep {
  state: WatchState;
  events: AlarmEvent[];
  rules: WatchRules;
  now: number;
  /** When what is being judged happened: a reading's time, or else now. */
  at: number;
  /** Those in force now. */
  limits: Limits;
  /** Whether the house is empty or paused, in which case nothing is raised. */
  quiet: boolean;
}

interface Finding {
  severity: Severity;
  details?: AlarmDetails;
  value?: number;
  threshold?: number;
}

/** The copy is one level deep, so a step replaces an entry and never edits one. */
export function beginStep(state: WatchState, rules: WatchRules, now: number): WatchStep {
  const copy = {
    ...state,
    sensors: { ...state.sensors },
    paces: { ...state.paces },
    outsideSince: { ...state.outsideSince },
    open: { ...state.open },
  };
  pullTimesBack(copy, rules, now);
  return {
    state: copy,
    events: [],
    rules,
    now,
    at: now,
    limits: currentLimits(rules, now),
    quiet: isQuiet(modeAt(rules.mode, now)),
  };
}

/** From here the alarm needs acknowledging anew. */
export function soundAgain(
  step: WatchStep,
  kind: AlarmKind,
  reason: SoundedAgainReason,
  value: number | null,
): void {
  const open = step.state.open[kind];
  if (!open) return;
  step.state.open[kind] = { ...open, acknowledged: undefined };
  step.events.push({ type: 'sounded_again', kind, at: step.now, reason, value });
}

function recentRecoveries({ state, at }: WatchStep, kind: AlarmKind): number[] {
  return state.recoveries?.[kind]?.filter((then) => Math.abs(at - then) <= STEADY_AFTER_MS) ?? [];
}

export function setInsideSince(step: WatchStep, kind: AlarmKind, insideSince: number | null): void {
  const open = step.state.open[kind];
  if (open && open.insideSince !== insideSince) step.state.open[kind] = { ...open, insideSince };
}

/** Opens the alarm, or brings the open one up to date: there are never two of a kind. */
export function raise(step: WatchStep, kind: AlarmKind, finding: Finding): void {
  if (step.quiet) return;
  setInsideSince(step, kind, null);
  const { severity, value = null, threshold = null } = finding;
  const open = step.state.open[kind];
  const isUnsteady = open
    ? open.details.unsteady
    : recentRecoveries(step, kind).length >= UNSTEADY_RETURNS;
  const details: AlarmDetails = { ...finding.details, ...(isUnsteady && { unsteady: true }) };
  if (open?.severity === severity && JSON.stringify(open.details) === JSON.stringify(details)) {
    return;
  }
  step.state.open[kind] = { insideSince: null, raisedAt: step.at, ...open, severity, details };
  const event = { kind, at: step.at, severity, details };
  step.events.push(
    open ? { type: 'changed', ...event } : { type: 'raised', ...event, value, threshold },
  );
  if (open?.severity === 'warning' && severity === 'critical')
    soundAgain(step, kind, 'worsened', null);
}

export function resolve(step: WatchStep, kind: AlarmKind, reason: ResolvedReason): void {
  const open = step.state.open[kind];
  if (!open) return;
  delete step.state.open[kind];
  // A late reading can end an alarm that the clock raised.
  const at = Math.min(Math.max(step.at, open.raisedAt ?? 0), step.now);
  step.events.push({ type: 'resolved', kind, at, reason });
}

/** A reading says that all is well. That ends the alarm, unless it has been coming and going. */
export function recover(step: WatchStep, kind: AlarmKind, reason: ResolvedReason): void {
  const { state, at } = step;
  const open = state.open[kind];
  if (!open) return;
  const since = open.insideSince ?? at;
  if (open.details.unsteady && at - since < STEADY_AFTER_MS) {
    setInsideSince(step, kind, since);
    return;
  }
  state.recoveries = { ...state.recoveries, [kind]: [...recentRecoveries(step, kind), at] };
  resolve(step, kind, reason);
}
