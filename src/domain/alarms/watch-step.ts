import type { AlarmDetails } from '../api/alerts';
import { limitsAt } from '../flocks/limits-at';
import { isQuiet, modeAt } from '../flocks/modes';
import type { Limits } from '../limits';
import { pullTimesBack } from './future-times';
import type { AlarmKind, ResolvedReason, Severity, SoundedAgainReason } from './kinds';
import type { AlarmEvent, WatchRules, WatchState } from './watch-state';

/** One move of the state machine: a private copy of the state, and what has happened to it. */
export interface WatchStep {
  state: WatchState;
  events: AlarmEvent[];
  rules: WatchRules;
  now: number;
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
    limits: limitsAt(rules, now),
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

/** Opens the alarm, or brings the open one up to date: there are never two of a kind. */
export function raise(step: WatchStep, kind: AlarmKind, finding: Finding): void {
  if (step.quiet) return;
  const { severity, details = {}, value = null, threshold = null } = finding;
  const open = step.state.open[kind];
  if (open?.severity === severity && JSON.stringify(open.details) === JSON.stringify(details)) {
    return;
  }
  step.state.open[kind] = { insideSince: null, ...open, severity, details };
  const event = { kind, at: step.now, severity, details };
  step.events.push(
    open ? { type: 'changed', ...event } : { type: 'raised', ...event, value, threshold },
  );
  if (open?.severity === 'warning' && severity === 'critical')
    soundAgain(step, kind, 'worsened', null);
}

export function resolve(step: WatchStep, kind: AlarmKind, reason: ResolvedReason): void {
  if (!step.state.open[kind]) return;
  delete step.state.open[kind];
  step.events.push({ type: 'resolved', kind, at: step.now, reason });
}
