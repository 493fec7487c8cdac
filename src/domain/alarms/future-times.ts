import { METRICS } from '../metrics';
import { deviceWindowMs, isFromTheFuture, metricWindowMs } from './device-condition';
import { LIMIT_ALARM_KINDS } from './kinds';
import type { WatchRules, WatchState } from './watch-state';

/**
 * A clock that is set back, or a window that is shortened, leaves times in the state that lie too
 * far ahead. Left there, they would put alarms off and later make an old value fresh again.
 */
export function pullTimesBack(state: WatchState, rules: WatchRules, now: number): void {
  state.firstCallAt &&= Math.min(state.firstCallAt, now);
  state.excusedUntil &&= Math.min(state.excusedUntil, now + deviceWindowMs(state, rules));
  if (state.backSince !== null && isFromTheFuture(state.backSince, now)) state.backSince = now;

  for (const metric of METRICS) {
    const sensor = state.sensors[metric];
    if (!sensor || !isFromTheFuture(sensor.at, now)) continue;
    // Its true age is unknown, so it counts as stale.
    state.sensors[metric] = { ...sensor, at: now - metricWindowMs(state, rules, metric) };
  }
  for (const kind of LIMIT_ALARM_KINDS) {
    if (isFromTheFuture(state.outsideSince[kind] ?? now, now)) state.outsideSince[kind] = now;
  }
}
