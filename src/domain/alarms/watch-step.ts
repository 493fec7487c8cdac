import type { AlarmDetails } from '../api/alerts';
import type { AlarmKind, ResolvedReason, Severity, SoundedAgainReason } from '../codes/alarm-kinds';
import { currentLimits } from '../flocks/limits-at';
import { isQuiet, modeAt } from '../flocks/modes';
import type { Limits } from '../metrics/limits';
import { MINUTE_MS } from '../time/durations';
import { pullTimesBack } from './future-times';
import type { AlarmEvent, WatchRules, WatchState } from './watch-state';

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

export interface Finding {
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
