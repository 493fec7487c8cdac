import type { Device } from '../api/devices';
import type { LatestReading } from '../api/summary';
import { currentLimits } from '../flocks/limits-at';
import { modeAt } from '../flocks/modes';
import { flockDayAt } from '../flocks/stays';
import { byMetric, METRICS, type Metric, valuesOf } from '../metrics/metrics';
import { cardStatus, type ValueStatus } from '../metrics/status';
import { SECOND_MS, toIso } from '../time/durations';
import { isTooSlow, waitForUnknownPace, windowFor } from '../time/intervals';
import { MAX_LEAD_MS } from '../time/timestamps';
import type { WatchRules, WatchState } from './watch-state';

type Connection = 'waiting' | 'online' | 'offline';

/** No reading is accepted this far ahead, so the server's clock has been set back since. */
export function isFromTheFuture(at: number, now: number): boolean {
  return at - now > 2 * MAX_LEAD_MS;
}

function isFresh(at: number, windowMs: number, now: number): boolean {
  return now - at < windowMs && !isFromTheFuture(at, now);
}

export function newestReadingAt(state: WatchState): number | null {
  let newest: number | null = null;
  for (const sensor of valuesOf(state.sensors)) {
    if (sensor) newest = Math.max(newest ?? sensor.at, sensor.at);
  }
  return newest;
}

/**
 * Paces are kept by metric, since some devices send each in a message of its own. One that has
 * stopped while others went on no longer speaks for the device.
 */
export function deviceIntervalMs(state: WatchState): number | null {
  const paces = valuesOf(state.paces);
  let newest = 0;
  for (const pace of paces) newest = Math.max(newest, pace?.at ?? 0);
  let shortest: number | null = null;
  for (const pace of paces) {
    if (!pace?.usualMs || newest - pace.at >= windowFor(pace.usualMs, null)) continue;
    shortest = Math.min(shortest ?? pace.usualMs, pace.usualMs);
  }
  return shortest === null ? null : Math.max(shortest, state.calls?.usualMs ?? 0);
}

export function deviceWindowMs(state: WatchState, rules: WatchRules): number {
  return windowFor(deviceIntervalMs(state), rules.offlineAfterSeconds);
}

/** A sensor that is always slower than the rest of its device is not late. */
export function metricWindowMs(state: WatchState, rules: WatchRules, metric: Metric): number {
  const own = windowFor(state.paces[metric]?.usualMs ?? null, rules.offlineAfterSeconds);
  return Math.max(own, deviceWindowMs(state, rules));
}

/** How long a silence lasts before it is an alarm: the window, once the pace behind it is known. */
export function deviceWaitMs(state: WatchState, rules: WatchRules): number {
  if (rules.offlineAfterSeconds !== null || deviceIntervalMs(state) !== null) {
    return deviceWindowMs(state, rules);
  }
  return waitForUnknownPace(valuesOf(state.paces).flatMap((pace) => pace?.gapsMs ?? []));
}

/** The same for one sensor, while the rest of its device goes on. */
export function metricWaitMs(state: WatchState, rules: WatchRules, metric: Metric): number {
  const pace = state.paces[metric];
  const windowMs = metricWindowMs(state, rules, metric);
  if (rules.offlineAfterSeconds !== null || pace?.usualMs) return windowMs;
  return Math.max(windowMs, waitForUnknownPace(pace?.gapsMs ?? []));
}

export function connectionOf(state: WatchState, rules: WatchRules, now: number): Connection {
  if (state.firstCallAt === null) return 'waiting';
  const newest = newestReadingAt(state);
  const fresh = newest !== null && isFresh(newest, deviceWindowMs(state, rules), now);
  return fresh ? 'online' : 'offline';
}

export function statusOf(
  state: WatchState,
  rules: WatchRules,
  metric: Metric,
  now: number,
): ValueStatus {
  const sensor = state.sensors[metric];
  if (!sensor || rules.notFitted.includes(metric)) return 'none';
  if (connectionOf(state, rules, now) !== 'online') return 'stale';
  if (!isFresh(sensor.at, metricWindowMs(state, rules, metric), now)) return 'stale';
  if (sensor.value === null) return 'failed';
  const status = cardStatus(metric, sensor.value, currentLimits(rules, now));
  return status === 'normal' && sensor.fault === 'SUSPICIOUS' ? 'suspect' : status;
}

/** A quiet house is never called normal, and an empty one's air is not judged at all. */
export function shownStatusOf(
  state: WatchState,
  rules: WatchRules,
  metric: Metric,
  now: number,
): ValueStatus {
  const status = statusOf(state, rules, metric, now);
  const { mode } = modeAt(rules.mode, now);
  if (mode === 'stocked' || status === 'stale' || status === 'failed') return status;
  return mode === 'empty' || status === 'normal' ? 'none' : status;
}

/** Differs exactly when a screen would show the device differently, its numbers aside. */
export function conditionKey(state: WatchState, rules: WatchRules, now: number): string {
  const statuses = METRICS.map((metric) => shownStatusOf(state, rules, metric, now));
  const use = [modeAt(rules.mode, now).mode, flockDayAt(rules.stays, now)?.day];
  return [connectionOf(state, rules, now), ...statuses, ...use].join();
}

type WatchView = Omit<LatestReading, 'settings'>;

function temperatureIntervalMs({ paces, calls }: WatchState): number | null {
  const own = paces.temperature?.usualMs ?? null;
  return own === null ? null : Math.max(own, calls?.usualMs ?? 0);
}

/** A device as screens see it at this moment, with its trends still empty. */
export function describeWatch(
  device: Pick<Device, 'id' | 'device_id' | 'name' | 'location'>,
  state: WatchState,
  rules: WatchRules,
  now: number,
): WatchView {
  const connection = connectionOf(state, rules, now);
  const view: WatchView = {
    id: device.id,
    device_id: device.device_id,
    device_name: device.name,
    location: device.location,
    timestamp: toIso(newestReadingAt(state)),
    online: connection === 'online',
    connection,
    window_seconds: deviceWindowMs(state, rules) / SECOND_MS,
    statuses: byMetric((metric) => shownStatusOf(state, rules, metric, now)),
    metric_times: {},
    faults: {},
    trends: {},
    too_slow: isTooSlow(temperatureIntervalMs(state)) || undefined,
  };
  for (const metric of METRICS) {
    const sensor = state.sensors[metric];
    if (!sensor || rules.notFitted.includes(metric)) continue;
    view[metric] = sensor.value;
    view.metric_times[metric] = toIso(sensor.at);
    const hasStopped = view.online && view.statuses[metric] === 'stale';
    const fault = hasStopped ? 'NO_DATA' : sensor.fault;
    if (fault) view.faults[metric] = fault;
  }
  return view;
}
