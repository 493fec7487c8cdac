/** What one call of a device does to its own state, and to its house's. */
import type { JudgedValues } from '../metrics/faults';
import { MINUTE_MS, SECOND_MS } from '../time/durations';
import { deviceWindowMs, newestReadingAt, sensorWindows } from './device-condition';
import { judgeSensors, markSilentSensors, sensorAfter } from './fault-alarms';
import { markCourse } from './forecast';
import { interruptRecovery, judgeLimits } from './limit-alarms';
import { isBacklog, paceAfter } from './pace';
import { judgePower } from './power-alarm';
import { isJudged, probesOf } from './probes';
import { judgeRise } from './rise-alarm';
import type { SensorState } from './watch-state';
import type { DeviceStep, HouseStep } from './watch-step';

export interface JudgedReading {
  at: number;
  values: JudgedValues;
  /** When it first arrived, if it has been sent before. */
  receivedAt?: number;
}

type Times = Pick<SensorState, 'at' | 'datedAt'>;

const LIVE_FOR_MS = 15 * MINUTE_MS;
/** A right time is this far behind its arrival: cut to the second, and some while on its way. */
const TRANSIT_MS = 5 * SECOND_MS;
const MAX_DRIFT_SHARE = 0.25;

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

function isRecent({ state, rules, now }: DeviceStep, at: number): boolean {
  return now - at < Math.max(LIVE_FOR_MS, deviceWindowMs(state, rules));
}

/** Gives the ids of the sensors for which the reading is the newest. */
function takeValues(
  house: HouseStep,
  { state, rules, now }: DeviceStep,
  reading: JudgedReading,
): Set<string> {
  const times = timesOf(reading, now);
  const windowOf = sensorWindows(state, rules);
  const taken = new Set<string>();
  for (const { id, channel, metric } of rules.sensors) {
    const [judged, before] = [reading.values[channel], state.sensors[channel]];
    if (!judged || !isNewer(reading, before, now)) continue;
    state.sensors[channel] = sensorAfter(before, metric, judged, times);
    taken.add(id);
    const wasSilent = before && times.at - before.at >= windowOf(channel);
    if (wasSilent || judged.value === null) interruptRecovery(house, id);
  }
  return taken;
}

/** All values are in before any is judged, so their order in the message cannot matter. */
function judgeTaken(house: HouseStep, device: DeviceStep, taken: ReadonlySet<string>): void {
  const probes = probesOf(house.state, house.rules, house.now);
  for (const probe of probes) probe.isFresh ||= taken.has(probe.sensor.id);
  const heard = probes.filter((probe) => taken.has(probe.sensor.id) && isJudged(probe));
  judgeLimits(house, probes, heard);
  judgeRise(house, probes, heard);
  markCourse(house.state, probes, house.at);
  judgePower(house, probes);
  judgeSensors({ ...device, at: house.at }, house.rules, probes, 'sensor_recovered');
}

/** Says whether any of it was live. The rest is history, and only teaches the device's pace. */
function takeReading(
  outer: HouseStep,
  device: DeviceStep,
  reading: JudgedReading,
  { isInLiveBatch, isLast }: { isInLiveBatch: boolean; isLast: boolean },
): boolean {
  const { state, rules, now } = device;
  const { at } = timesOf(reading, now);
  for (const channel in reading.values) {
    state.paces[channel] = paceAfter(state.paces[channel], at);
  }
  if (isBacklog(at, now) || !(isInLiveBatch || isRecent(device, at))) return false;

  const house = { ...outer, at };
  const previous = newestReadingAt(state);
  const taken = takeValues(house, device, reading);
  if (taken.size === 0) return false;
  if (previous === null || at - previous >= deviceWindowMs(state, rules)) state.backSince = at;
  // A sensor whose backlog comes after the others' is not silent while it catches up.
  markSilentSensors(device, isLast ? Number.POSITIVE_INFINITY : at);

  judgeTaken(house, device, taken);
  return true;
}

/**
 * Takes them oldest first, and says whether any was live. What a device has gathered for a few
 * hours is judged whole. A longer backlog is history.
 */
export function takeReadings(
  house: HouseStep,
  device: DeviceStep,
  readings: readonly JudgedReading[],
): boolean {
  const [oldest, newest] = [readings[0], readings[readings.length - 1]];
  if (!oldest || !newest) return false;
  const isInLiveBatch = !isBacklog(oldest.at, house.now) && isRecent(device, newest.at);
  const isLive = (reading: JudgedReading): boolean =>
    takeReading(house, device, reading, { isInLiveBatch, isLast: reading === newest });
  return readings.filter(isLive).length > 0;
}

/** Two calls that are behind by the same time come from a slow clock. A backlog would be catching up. */
export function hasSteadyClock({ state, now }: DeviceStep, clockOffsetMs: number): boolean {
  const gapMs = now - (state.lastCallAt ?? now);
  const driftMs = Math.abs(clockOffsetMs - state.clockOffsetMs);
  return clockOffsetMs < -TRANSIT_MS && gapMs >= TRANSIT_MS && driftMs < gapMs * MAX_DRIFT_SHARE;
}

/** What a slow clock has dated is the air of now, and is judged. It makes nothing fresh. */
export function takeMisdated(
  house: HouseStep,
  device: DeviceStep,
  readings: readonly JudgedReading[],
): void {
  const newest = readings[readings.length - 1];
  if (!newest || newest.receivedAt !== undefined) return;
  const { state, rules } = device;
  const taken = new Set<string>();
  for (const { id, channel, metric } of rules.sensors) {
    const [judged, before] = [newest.values[channel], state.sensors[channel]];
    if (!judged) continue;
    state.sensors[channel] = sensorAfter(before, metric, judged, before ?? { at: newest.at });
    taken.add(id);
  }
  judgeTaken(house, device, taken);
}
