/**
 * The alarm state machine for one house. Each function takes the state and the time, and gives
 * the next state with the alarms raised, changed and ended on the way.
 */

import type { AlarmKind } from '../codes/alarm-kinds';
import { frostLimitAt } from '../flocks/limits-at';
import { nextFlockDayAt } from '../flocks/stays';
import { acknowledgementEnds, judgeAcknowledgements, noteAcknowledgement } from './acknowledgement';
import { deviceWaitMs, staleTimes } from './device-condition';
import { judgeBattery, judgeSensors } from './fault-alarms';
import { delayEndsAt, judgeStandingValues, rejudgeLimits } from './limit-alarms';
import { judgeSilence, noteReconnection, offlineAlarmDueAt } from './offline-alarm';
import { paceAfter } from './pace';
import { judgePower } from './power-alarm';
import { type Probe, probesOf } from './probes';
import { dropUnwantedRise } from './rise-alarm';
import { hasSteadyClock, type JudgedReading, takeMisdated, takeReadings } from './take-reading';
import {
  type AlarmEvent,
  type DeviceInfo,
  deviceStateOf,
  type HouseRules,
  type HouseState,
} from './watch-state';
import { beginStep, type HouseStep, resolveAll } from './watch-step';
import { judgeWater, type MeterHistory, readMeter } from './water-alarms';

export interface WatchResult {
  state: HouseState;
  events: AlarmEvent[];
}

/** One call to ingest, which may have held nothing usable. */
interface DeviceCall {
  device: number;
  /** Oldest first. */
  readings: readonly JudgedReading[];
  /** The newest time that the device gave, less the server's. */
  clockOffsetMs: number;
  info?: DeviceInfo;
  /** Of the device's water meters, with these readings in it. */
  meters?: readonly MeterHistory[];
}

/** Ends the alarms of a house that has gone quiet, and judges one that is armed again afresh. */
function followMode(step: HouseStep, probes: readonly Probe[]): void {
  const { state, rules, devices } = step;
  const hadFrostWatch = state.frost;
  state.frost = frostLimitAt(rules, step.now) !== null || undefined;
  if (hadFrostWatch && state.frost) return;
  if (step.quiet) {
    for (const each of [step, ...devices]) resolveAll(each, 'house_quiet');
    Object.assign(state, { outsideSince: {}, past: {}, quiet: true });
  } else if (state.quiet) {
    delete state.quiet;
    for (const device of devices) judgeSensors(device, rules, probes, 'sensor_recovered');
  }
}

function finish(step: HouseStep): WatchResult {
  const probes = probesOf(step.state, step.rules, step.now);
  followMode(step, probes);
  judgeStandingValues(step.state.frost ? { ...step, quiet: false } : step, probes);
  dropUnwantedRise(step, probes);
  judgePower(step, probes);
  judgeWater(step, probes);
  for (const device of step.devices) {
    judgeSilence(device);
    judgeBattery(device);
  }
  judgeAcknowledgements(step, probes);
  return { state: step.state, events: step.events };
}

export function takeCall(
  state: HouseState,
  rules: HouseRules,
  call: DeviceCall,
  now: number,
): WatchResult {
  const step = beginStep(state, rules, now);
  const caller = step.devices.find(({ device }) => device === call.device);
  if (!caller) throw new RangeError('The device is not in this house.');
  caller.state.firstCallAt ??= now;
  const isSteady = hasSteadyClock(caller, call.clockOffsetMs);
  Object.assign(caller.state, { clockOffsetMs: call.clockOffsetMs, lastCallAt: now });
  if (call.info) caller.state.info = { ...caller.state.info, ...call.info };
  if (takeReadings(step, caller, call.readings)) {
    caller.state.calls = paceAfter(caller.state.calls, now);
    noteReconnection(caller);
  } else if (isSteady) takeMisdated(step, caller, call.readings);
  for (const meter of call.meters ?? []) {
    const channel = caller.rules.sensors.find(({ id }) => id === meter.sensorId)?.channel;
    const live = caller.state.sensors[channel ?? ''];
    if (live?.value != null) readMeter(step, meter, live.at);
  }
  return finish(step);
}

/** What the passing of time alone does. */
export function checkWatch(state: HouseState, rules: HouseRules, now: number): WatchResult {
  return finish(beginStep(state, rules, now));
}

/** Also for devices that have come or gone. One that comes brings its state with it, in `state`. */
export function changeRules(
  state: HouseState,
  before: HouseRules,
  rules: HouseRules,
  now: number,
): WatchResult {
  const step = beginStep(state, rules, now);
  const probes = probesOf(step.state, rules, now);
  for (const gone of beginStep(state, before, now).devices) {
    if (gone.device !== null && gone.device in step.state.devices) continue;
    resolveAll({ ...gone, events: step.events }, 'device_removed');
  }
  rejudgeLimits(step, probes, before);
  for (const device of step.devices) {
    const old = before.devices.find(({ number }) => number === device.device);
    const hasChanged = JSON.stringify(device.rules.sensors) !== JSON.stringify(old?.sensors);
    if (hasChanged) judgeSensors(device, rules, probes, 'not_fitted');
    if (device.rules.offlineAfterSeconds !== old?.offlineAfterSeconds) noteReconnection(device);
  }
  if (rules.devices.length === 0) resolveAll(step, 'device_removed');
  return finish(step);
}

export function acknowledgeAlarm(
  state: HouseState,
  rules: HouseRules,
  { kind, device }: { kind: AlarmKind; device: number | null },
  now: number,
): WatchResult {
  const step = beginStep(state, rules, now);
  noteAcknowledgement(step, probesOf(step.state, rules, now), kind, device);
  return finish(step);
}

/** Nobody was listening, so each device gets its window to return: once for each silence. */
export function excuseSilence(state: HouseState, rules: HouseRules, now: number): WatchResult {
  const step = beginStep(state, rules, now);
  for (const device of step.devices) {
    if (device.state.firstCallAt === null) continue;
    device.state.excusedUntil ??= now + deviceWaitMs(device.state, device.rules);
  }
  return finish(step);
}

/** The next time at which `checkWatch` or a status could differ, with no reading between. */
export function nextCheckAt(state: HouseState, rules: HouseRules, now: number): number | null {
  if (rules.devices.length === 0) return null;
  const times = [
    nextFlockDayAt(rules.stays, now),
    rules.mode.until,
    ...Object.values(state.outsideSince).map((since) => delayEndsAt(rules, since, now)),
    ...acknowledgementEnds(state),
  ];
  for (const device of rules.devices) {
    const own = deviceStateOf(state, device.number);
    times.push(
      offlineAlarmDueAt(own, device),
      ...staleTimes(own, device),
      ...acknowledgementEnds(own),
    );
  }
  const ahead = times.filter((time): time is number => time !== null && time > now);
  return ahead.length > 0 ? Math.min(...ahead) : null;
}
