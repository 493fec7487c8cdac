import { ALARM_KINDS, LIMIT_ALARM_KINDS } from '../codes/alarm-kinds';
import { METRICS } from '../metrics/metrics';
import { deviceWaitMs, isFromTheFuture, metricWindowMs } from './device-condition';
import type { Pace, WatchRules, WatchState } from './watch-state';

function pulledBack(pace: Pace, now: number): Pace {
  return { at: now, gapsMs: pace.gapsMs, usualMs: pace.usualMs };
}

/**
 * A clock that is set back, or a window that is shortened, leaves times in the state that lie too
 * far ahead. Left there, they would put alarms off and later make an old value fresh again.
 */
export function pullTimesBack(state: WatchState, rules: WatchRules, now: number): void {
  state.firstCallAt &&= Math.min(state.firstCallAt, now);
  state.excusedUntil &&= Math.min(state.excusedUntil, now + deviceWaitMs(state, rules));
  if (state.backSince !== null && isFromTheFuture(state.backSince, now)) state.backSince = now;
  if (state.calls && state.calls.at > now) state.calls = pulledBack(state.calls, now);

  for (const metric of METRICS) {
    const [sensor, pace] = [state.sensors[metric], state.paces[metric]];
    if (pace && pace.at > now) state.paces[metric] = pulledBack(pace, now);
    if (!sensor || !isFromTheFuture(sensor.at, now)) continue;
    // Its true age is unknown, so it counts as stale.
    state.sensors[metric] = { ...sensor, at: now - metricWindowMs(state, rules, metric) };
  }
  for (const kind of LIMIT_ALARM_KINDS) {
    if (isFromTheFuture(state.outsideSince[kind] ?? now, now)) state.outsideSince[kind] = now;
  }
}

/** The delays and the answers that are running go back with the clock, and so last no longer. */
export function withWaitsSetBack(state: WatchState, byMs: number): WatchState {
  const [open, outsideSince] = [{ ...state.open }, { ...state.outsideSince }];
  for (const kind of LIMIT_ALARM_KINDS) {
    const since = outsideSince[kind];
    if (since !== undefined) outsideSince[kind] = since - byMs;
  }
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
  return { ...state, open, outsideSince };
}
