import type { AlarmDetails, AlarmSensor } from '../api/alerts';
import {
  ALARM_KINDS,
  type AlarmKind,
  type ResolvedReason,
  type Severity,
  type SoundedAgainReason,
} from '../codes/alarm-kinds';
import { watchedLimits } from '../flocks/limits-at';
import { isQuiet, modeAt } from '../flocks/modes';
import { LIMIT_ALARM_KINDS, type Limits } from '../metrics/limits';
import { entriesOf } from '../metrics/sensors';
import { MINUTE_MS, SECOND_MS } from '../time/durations';
import { deviceWaitMs, isFromTheFuture, sensorWindows } from './device-condition';
import {
  type AlarmEvent,
  type Alarms,
  type DeviceRules,
  type DeviceState,
  deviceStateOf,
  type HouseRules,
  type HouseState,
  type Pace,
} from './watch-state';

const JUST_NOW_MS = 5 * SECOND_MS;

function pulledBack(pace: Pace, now: number): Pace {
  return { at: now, gapsMs: pace.gapsMs, usualMs: pace.usualMs };
}

/**
 * A clock that is set back, or a window that is shortened, leaves times in the state that lie too
 * far ahead. Left there, they would put alarms off and later make an old value fresh again.
 */
function pullTimesBack(state: DeviceState, rules: DeviceRules, now: number): void {
  state.firstCallAt &&= Math.min(state.firstCallAt, now);
  state.excusedUntil &&= Math.min(state.excusedUntil, now + deviceWaitMs(state, rules));
  if (state.backSince !== null && isFromTheFuture(state.backSince, now)) state.backSince = now;
  if (state.calls && state.calls.at > now) state.calls = pulledBack(state.calls, now);

  for (const channel in state.paces) {
    const pace = state.paces[channel];
    if (pace && pace.at > now) state.paces[channel] = pulledBack(pace, now);
  }
  for (const channel in state.sensors) {
    const sensor = state.sensors[channel];
    if (!sensor || !isFromTheFuture(sensor.at, now)) continue;
    // Its true age is unknown, so it counts as stale.
    state.sensors[channel] = { ...sensor, at: now - sensorWindows(state, rules)(channel) };
  }
}

function withAnswersSetBack<State extends Alarms>(state: State, byMs: number): State {
  const open = { ...state.open };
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
  return { ...state, open };
}

/** A value that has just come is by the new clock. Any other is older than it looks, by an unknown time. */
function withValuesStale(
  state: DeviceState,
  rules: DeviceRules,
  byMs: number,
  now: number,
): DeviceState {
  const windowOf = sensorWindows(state, rules);
  const sensors = entriesOf(state.sensors).map(([channel, sensor]) => {
    const hasJustCome = Math.abs(now - sensor.at) < JUST_NOW_MS;
    const at = Math.min(sensor.at - byMs, now - windowOf(channel));
    return [channel, hasJustCome ? sensor : { ...sensor, at }];
  });
  return { ...state, sensors: Object.fromEntries(sensors) };
}

/** The delays and the answers that are running go back with the clock, and so last no longer. */
export function withClockSetBack(
  state: HouseState,
  rules: HouseRules,
  byMs: number,
  now: number,
): HouseState {
  const outsideSince = Object.entries(state.outsideSince).map(([kind, at]) => [kind, at - byMs]);
  const devices = rules.devices.map((device) => {
    const own = withValuesStale(deviceStateOf(state, device.number), device, byMs, now);
    return [device.number, withAnswersSetBack(own, byMs)];
  });
  return {
    ...withAnswersSetBack(state, byMs),
    outsideSince: Object.fromEntries(outsideSince),
    devices: Object.fromEntries(devices),
  };
}

/** An alarm that comes back so often within this time must then stay away for as long. */
const UNSTEADY_RETURNS = 3;
const STEADY_AFTER_MS = 15 * MINUTE_MS;

/** One move of the state machine: a private copy of the state, and what has happened to it. */
export interface Step<State extends Alarms = Alarms> {
  state: State;
  /** Whose alarms these are. Null is the house's. */
  device: number | null;
  events: AlarmEvent[];
  now: number;
  /** When what is being judged happened: a reading's time, or else now. */
  at: number;
  /** Whether the house is empty or paused, in which case nothing is raised. */
  quiet: boolean;
}

export interface DeviceStep extends Step<DeviceState> {
  rules: DeviceRules;
}

export interface HouseStep extends Step<HouseState> {
  rules: HouseRules;
  /** Those in force now. */
  limits: Limits;
  /** Their states are those in `state`, and their events go into `events`. */
  devices: DeviceStep[];
}

interface Finding {
  severity: Severity;
  details?: AlarmDetails;
  sensors?: AlarmSensor[];
  /** The device whose sensor it is, for an alarm of the house. */
  by?: number;
  value?: number;
  threshold?: number;
}

/** On Node 20, a spread that is later given a new property costs many times as much. */
function copyOf<Some extends object>(original: Some, changes?: Partial<Some>): Some {
  return Object.assign({}, original, changes);
}

/** The copy stops above sensors, paces and alarms, so a step replaces one and never edits it. */
export function beginStep(before: HouseState, rules: HouseRules, now: number): HouseStep {
  const events: AlarmEvent[] = [];
  const quiet = isQuiet(modeAt(rules.mode, now));
  const state = copyOf(before, {
    devices: {},
    open: copyOf(before.open),
    past: copyOf(before.past),
    outsideSince: copyOf(before.outsideSince),
  });
  for (const kind of LIMIT_ALARM_KINDS) {
    if (isFromTheFuture(state.outsideSince[kind] ?? now, now)) state.outsideSince[kind] = now;
  }
  const devices = rules.devices.map((device): DeviceStep => {
    const own = deviceStateOf(before, device.number);
    const copy = copyOf(own, {
      sensors: copyOf(own.sensors),
      paces: copyOf(own.paces),
      open: copyOf(own.open),
    });
    pullTimesBack(copy, device, now);
    state.devices[device.number] = copy;
    return { events, now, at: now, quiet, state: copy, device: device.number, rules: device };
  });
  const limits = watchedLimits(rules, now);
  return { events, now, at: now, quiet, state, device: null, rules, limits, devices };
}

/** From here the alarm needs acknowledging anew. */
export function soundAgain(
  { state, events, device, now }: Step,
  kind: AlarmKind,
  reason: SoundedAgainReason,
  value: number | null,
): void {
  const open = state.open[kind];
  if (!open) return;
  state.open[kind] = { ...open, acknowledged: undefined };
  events.push({ type: 'sounded_again', kind, device, at: now, reason, value });
}

function recentRecoveries({ state, at }: Step, kind: AlarmKind): number[] {
  return state.recoveries?.[kind]?.filter((then) => Math.abs(at - then) <= STEADY_AFTER_MS) ?? [];
}

export function setInsideSince(step: Step, kind: AlarmKind, insideSince: number | null): void {
  const open = step.state.open[kind];
  if (open && open.insideSince !== insideSince) step.state.open[kind] = { ...open, insideSince };
}

/** Opens the alarm, or brings the open one up to date: there are never two of a kind. */
export function raise(step: Step, kind: AlarmKind, finding: Finding): void {
  if (step.quiet) return;
  setInsideSince(step, kind, null);
  const { device, at } = step;
  const { severity, sensors = [], by = device, value = null, threshold = null } = finding;
  const open = step.state.open[kind];
  const isUnsteady = open
    ? open.details.unsteady
    : recentRecoveries(step, kind).length >= UNSTEADY_RETURNS;
  const details: AlarmDetails = { ...finding.details, ...(isUnsteady && { unsteady: true }) };
  const was = open && [open.severity, open.details, open.sensors ?? []];
  if (JSON.stringify(was) === JSON.stringify([severity, details, sensors])) return;

  step.state.open[kind] = { insideSince: null, raisedAt: at, ...open, severity, details, sensors };
  const event = { kind, device, at, severity, details, sensors };
  step.events.push(
    open ? { type: 'changed', ...event } : { type: 'raised', ...event, by, value, threshold },
  );
  if (open?.severity === 'warning' && severity === 'critical')
    soundAgain(step, kind, 'worsened', finding.value ?? null);
}

export function resolve(step: Step, kind: AlarmKind, reason: ResolvedReason): void {
  const open = step.state.open[kind];
  if (!open) return;
  delete step.state.open[kind];
  // A late reading can end an alarm that the clock raised.
  const at = Math.min(Math.max(step.at, open.raisedAt ?? 0), step.now);
  step.events.push({ type: 'resolved', kind, device: step.device, at, reason });
}

export function resolveAll(step: Step, reason: ResolvedReason): void {
  for (const kind of ALARM_KINDS) resolve(step, kind, reason);
}

/** A reading says that all is well. That ends the alarm, unless it has been coming and going. */
export function recover(step: Step, kind: AlarmKind, reason: ResolvedReason): void {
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
