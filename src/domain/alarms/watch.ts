/**
 * The alarm state machine for one device. Each function takes the state and the time, and gives
 * the next state with the alarms raised, changed and ended on the way.
 */

import { ALARM_KINDS, type AlarmKind } from '../codes/alarm-kinds';
import { nextFlockDayAt } from '../flocks/stays';
import type { JudgedValue, JudgedValues } from '../metrics/faults';
import { METRICS, type Metric } from '../metrics/metrics';
import { MINUTE_MS, SECOND_MS } from '../time/durations';
import { acknowledgementEnds, judgeAcknowledgements, noteAcknowledgement } from './acknowledgement';
import { deviceWaitMs, deviceWindowMs, metricWindowMs, newestReadingAt } from './device-condition';
import { judgeSensors, sensorAfter } from './fault-alarms';
import {
  delayEndsAt,
  interruptRecovery,
  judgeAgainstLimits,
  judgeStandingValues,
  raiseDelayedAlarms,
  rejudgeLimits,
} from './limit-alarms';
import { judgeSilence, noteReconnection, offlineAlarmDueAt } from './offline-alarm';
import { isBacklog, paceAfter } from './pace';
import { dropUnwantedRise, judgeRise } from './rise-alarm';
import {
  type AlarmEvent,
  newWatchState,
  type SensorState,
  type WatchRules,
  type WatchState,
} from './watch-state';
import { beginStep, resolve, type WatchStep } from './watch-step';

export interface WatchResult {
  state: WatchState;
  events: AlarmEvent[];
}

export interface JudgedReading {
  at: number;
  values: JudgedValues;
  /** When it first arrived, if it has been sent before. */
  receivedAt?: number;
}

/** One call to ingest, which may have held nothing usable. */
interface DeviceCall {
  /** Oldest first. */
  readings: readonly JudgedReading[];
  /** The newest time that the device gave, less the server's. */
  clockOffsetMs: number;
}

type Times = Pick<SensorState, 'at' | 'datedAt'>;

const LIVE_FOR_MS = 15 * MINUTE_MS;
/** A right time is this far behind its arrival: cut to the second, and some while on its way. */
const TRANSIT_MS = 5 * SECOND_MS;

/** A time ahead of its arrival counts as its arrival, or it would outrank the readings to come. */
function timesOf({ at, receivedAt }: JudgedReading, now: number): Times {
  const arrival = Math.min(receivedAt ?? now, now);
  return at > arrival ? { at: arrival, datedAt: at } : { at };
}

function isNewer(reading: JudgedReading, before: SensorState | undefined, now: number): boolean {
  if (!before) return true;
  const { at, datedAt } = timesOf(reading, now);
  // Sent again, it must not overtake a reading that came just after it.
  if (datedAt && reading.receivedAt !== undefined) return at > before.at + TRANSIT_MS;
  if ((datedAt ?? at) === (before.datedAt ?? before.at)) return false;
  if (before.datedAt || before.at > now) return at > Math.min(before.at, now) - TRANSIT_MS;
  return datedAt ? at >= before.at : at > before.at;
}

function takeValue(step: WatchStep, metric: Metric, judged: JudgedValue, times: Times): void {
  const { state, rules } = step;
  const { at } = times;
  const before = state.sensors[metric];
  state.sensors[metric] = sensorAfter(before, metric, judged, times);
  if (rules.notFitted.includes(metric)) return;

  const wasSilent = before && at - before.at >= metricWindowMs(state, rules, metric);
  if (wasSilent || judged.value === null) interruptRecovery(step, metric);
  if (judged.value === null) return;
  judgeAgainstLimits(step, metric, judged.value, at);
  if (metric === 'temperature') judgeRise(step, [at, judged.value]);
}

function isRecent({ state, rules, now }: WatchStep, at: number): boolean {
  return now - at < Math.max(LIVE_FOR_MS, deviceWindowMs(state, rules));
}

/** Says whether any of it was live. The rest is history, and only teaches the device's pace. */
function takeReading(outer: WatchStep, reading: JudgedReading, isInLiveBatch: boolean): boolean {
  const { state, rules, now } = outer;
  const { values } = reading;
  const times = timesOf(reading, now);
  const { at } = times;
  for (const metric of METRICS) {
    if (values[metric]) state.paces[metric] = paceAfter(state.paces[metric], at);
  }
  if (isBacklog(at, now) || !(isInLiveBatch || isRecent(outer, at))) return false;

  const step = { ...outer, at };
  const previous = newestReadingAt(state);
  let isLive = false;
  for (const metric of METRICS) {
    const judged = values[metric];
    if (!judged || !isNewer(reading, state.sensors[metric], now)) continue;
    takeValue(step, metric, judged, times);
    isLive = true;
  }
  if (!isLive) return false;
  if (previous === null || at - previous >= deviceWindowMs(state, rules)) state.backSince = at;
  judgeSensors(step, 'sensor_recovered');
  return true;
}

/** What a device has gathered for a few hours is judged whole. A longer backlog is history. */
function isLiveBatch(step: WatchStep, readings: readonly JudgedReading[]): boolean {
  const [oldest, newest] = [readings[0], readings[readings.length - 1]];
  if (!oldest || !newest) return false;
  return !isBacklog(oldest.at, step.now) && isRecent(step, newest.at);
}

/** Ends every alarm of a house that has gone quiet, and judges one that is armed again afresh. */
function followMode(step: WatchStep): void {
  const { state } = step;
  if (step.quiet) {
    for (const kind of ALARM_KINDS) resolve(step, kind, 'house_quiet');
    state.outsideSince = {};
    state.quiet = true;
  } else if (state.quiet) {
    delete state.quiet;
    judgeSensors(step, 'sensor_recovered');
  }
}

function finish(step: WatchStep): WatchResult {
  followMode(step);
  judgeStandingValues(step);
  dropUnwantedRise(step);
  raiseDelayedAlarms(step);
  judgeSilence(step);
  judgeAcknowledgements(step);
  return { state: step.state, events: step.events };
}

export function takeCall(
  state: WatchState,
  rules: WatchRules,
  call: DeviceCall,
  now: number,
): WatchResult {
  const step = beginStep(state, rules, now);
  step.state.firstCallAt ??= now;
  step.state.clockOffsetMs = call.clockOffsetMs;
  const isWhole = isLiveBatch(step, call.readings);
  if (call.readings.filter((reading) => takeReading(step, reading, isWhole)).length > 0) {
    step.state.calls = paceAfter(step.state.calls, now);
    noteReconnection(step);
  }
  return finish(step);
}

/** What the passing of time alone does. */
export function checkWatch(state: WatchState, rules: WatchRules, now: number): WatchResult {
  return finish(beginStep(state, rules, now));
}

export function changeRules(
  state: WatchState,
  before: WatchRules,
  rules: WatchRules,
  now: number,
): WatchResult {
  const step = beginStep(state, rules, now);
  rejudgeLimits(step, before);
  if (String(rules.notFitted) !== String(before.notFitted)) judgeSensors(step, 'not_fitted');
  if (rules.offlineAfterSeconds !== before.offlineAfterSeconds) noteReconnection(step);
  return finish(step);
}

export function acknowledgeAlarm(
  state: WatchState,
  rules: WatchRules,
  kind: AlarmKind,
  now: number,
): WatchResult {
  const step = beginStep(state, rules, now);
  noteAcknowledgement(step, kind);
  return finish(step);
}

/** Nobody was listening, so the device gets its window to return: once for each silence. */
export function excuseSilence(state: WatchState, rules: WatchRules, now: number): WatchResult {
  const step = beginStep(state, rules, now);
  if (state.firstCallAt !== null) step.state.excusedUntil ??= now + deviceWaitMs(state, rules);
  return finish(step);
}

/** For a device that is removed. Should it be added again, it starts by waiting. */
export function endWatch(state: WatchState, rules: WatchRules, now: number): WatchResult {
  const step = beginStep(state, rules, now);
  for (const kind of ALARM_KINDS) resolve(step, kind, 'device_removed');
  return { state: newWatchState(), events: step.events };
}

/** The next time at which `checkWatch` or a status could differ, with no reading between. */
export function nextCheckAt(state: WatchState, rules: WatchRules, now: number): number | null {
  const newest = newestReadingAt(state);
  const times = [
    offlineAlarmDueAt(state, rules),
    newest === null ? null : newest + deviceWindowMs(state, rules),
    ...METRICS.map((metric) => {
      const sensor = state.sensors[metric];
      return sensor ? sensor.at + metricWindowMs(state, rules, metric) : null;
    }),
    ...Object.values(state.outsideSince).map((since) => delayEndsAt(rules, since, now)),
    ...acknowledgementEnds(state),
    nextFlockDayAt(rules.stays, now),
    rules.mode.until,
  ];
  const ahead = times.filter((time): time is number => time !== null && time > now);
  return ahead.length > 0 ? Math.min(...ahead) : null;
}
