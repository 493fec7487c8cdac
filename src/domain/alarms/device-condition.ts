/** Whether a device and each of its sensors is being heard, by their own paces. */
import { type Channel, entriesOf } from '../metrics/sensors';
import { isTooSlow, waitForUnknownPace, windowFor } from '../time/intervals';
import { MAX_LEAD_MS } from '../time/timestamps';
import type { DeviceRules, DeviceState } from './watch-state';

type Connection = 'waiting' | 'online' | 'offline';

type Window = Pick<DeviceRules, 'offlineAfterSeconds'>;

/** No reading is accepted this far ahead, so the server's clock has been set back since. */
export function isFromTheFuture(at: number, now: number): boolean {
  return at - now > 2 * MAX_LEAD_MS;
}

export function isFresh(at: number, windowMs: number, now: number): boolean {
  return now - at < windowMs && !isFromTheFuture(at, now);
}

export function newestReadingAt(state: DeviceState): number | null {
  let newest: number | null = null;
  for (const channel in state.sensors) {
    const sensor = state.sensors[channel];
    if (sensor) newest = Math.max(newest ?? sensor.at, sensor.at);
  }
  return newest;
}

/**
 * Paces are kept by sensor, since some devices send each in a message of its own. One that has
 * stopped while others went on no longer speaks for the device.
 */
export function deviceIntervalMs({ paces, calls }: DeviceState): number | null {
  let newest = 0;
  for (const channel in paces) newest = Math.max(newest, paces[channel]?.at ?? 0);
  let shortest: number | null = null;
  for (const channel in paces) {
    const pace = paces[channel];
    if (!pace?.usualMs || newest - pace.at >= windowFor(pace.usualMs, null)) continue;
    shortest = Math.min(shortest ?? pace.usualMs, pace.usualMs);
  }
  return shortest === null ? null : Math.max(shortest, calls?.usualMs ?? 0);
}

export function deviceWindowMs(state: DeviceState, rules: Window): number {
  return windowFor(deviceIntervalMs(state), rules.offlineAfterSeconds);
}

/** Gives each sensor's window. One that is always slower than the rest of its device is not late. */
export function sensorWindows(state: DeviceState, rules: Window): (channel: Channel) => number {
  const deviceMs = deviceWindowMs(state, rules);
  return (channel) =>
    Math.max(windowFor(state.paces[channel]?.usualMs ?? null, rules.offlineAfterSeconds), deviceMs);
}

/** How long a silence lasts before it is an alarm: the window, once the pace behind it is known. */
export function deviceWaitMs(state: DeviceState, rules: Window): number {
  if (rules.offlineAfterSeconds !== null || deviceIntervalMs(state) !== null) {
    return deviceWindowMs(state, rules);
  }
  const gapsMs: number[] = [];
  for (const channel in state.paces) gapsMs.push(...(state.paces[channel]?.gapsMs ?? []));
  return waitForUnknownPace(gapsMs);
}

/** The same for each sensor, while the rest of its device goes on. */
export function sensorWaits(state: DeviceState, rules: Window): (channel: Channel) => number {
  const windowOf = sensorWindows(state, rules);
  return (channel) => {
    const pace = state.paces[channel];
    if (rules.offlineAfterSeconds !== null || pace?.usualMs) return windowOf(channel);
    return Math.max(windowOf(channel), waitForUnknownPace(pace?.gapsMs ?? []));
  };
}

export function connectionOf(state: DeviceState, rules: Window, now: number): Connection {
  if (state.firstCallAt === null) return 'waiting';
  const newest = newestReadingAt(state);
  const fresh = newest !== null && isFresh(newest, deviceWindowMs(state, rules), now);
  return fresh ? 'online' : 'offline';
}

/** When the device and each of its sensors turn stale. */
export function staleTimes(state: DeviceState, rules: Window): number[] {
  const windowOf = sensorWindows(state, rules);
  const times = entriesOf(state.sensors).map(([channel, { at }]) => at + windowOf(channel));
  const newest = newestReadingAt(state);
  return newest === null ? [] : [newest + deviceWindowMs(state, rules), ...times];
}

/** Whether even its quickest probe comes too seldom to protect birds. */
export function isTemperatureTooSlow({ paces, calls }: DeviceState, rules: DeviceRules): boolean {
  const intervals = rules.sensors
    .filter(({ metric, use }) => metric === 'temperature' && use === 'alarm')
    .flatMap(({ channel }) => paces[channel]?.usualMs ?? []);
  return intervals.length > 0 && isTooSlow(Math.max(Math.min(...intervals), calls?.usualMs ?? 0));
}
