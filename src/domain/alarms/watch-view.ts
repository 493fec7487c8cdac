import type { Device } from '../api/devices';
import type { LatestReading } from '../api/summary';
import { byMetric, METRICS } from '../metrics/metrics';
import { SECOND_MS, toIso } from '../time/durations';
import { isTooSlow } from '../time/intervals';
import { connectionOf, deviceWindowMs, newestReadingAt, shownStatusOf } from './device-condition';
import type { WatchRules, WatchState } from './watch-state';

export type WatchView = Omit<LatestReading, 'settings'>;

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
