import { type IssueCode, isStuckValue, type JudgedValue } from '../metrics/faults';
import { METRICS, type Metric } from '../metrics/metrics';
import { metricWaitMs, newestReadingAt } from './device-condition';
import type { SensorState } from './watch-state';
import { raise, recover, resolve, type WatchStep } from './watch-step';

const FAILURES_FOR_ALARM = 3;

function malfunctionAfter(
  before: SensorState | undefined,
  metric: Metric,
  judged: JudgedValue,
  failuresRunning: number,
): IssueCode | null {
  if (judged.value !== null) return isStuckValue(metric, judged) ? 'SUSPICIOUS' : null;
  if (failuresRunning >= FAILURES_FOR_ALARM) return judged.fault ?? 'FAIL';
  return before?.malfunction ?? null;
}

export function sensorAfter(
  before: SensorState | undefined,
  metric: Metric,
  judged: JudgedValue,
  { at, datedAt }: Pick<SensorState, 'at' | 'datedAt'>,
): SensorState {
  const failuresRunning = judged.value === null ? (before?.failuresRunning ?? 0) + 1 : 0;
  return {
    at,
    datedAt,
    value: judged.value,
    fault: judged.fault ?? null,
    lastGoodValue: judged.value ?? before?.lastGoodValue ?? null,
    failuresRunning,
    malfunction: malfunctionAfter(before, metric, judged, failuresRunning),
  };
}

/** Silent while the others went on. When all are silent, the device is offline instead. */
function markSilentSensors({ state, rules }: WatchStep): void {
  const newest = newestReadingAt(state) ?? 0;
  for (const metric of METRICS) {
    const sensor = state.sensors[metric];
    if (!sensor) continue;
    const silentMs = newest - Math.max(sensor.at, state.backSince ?? 0);
    if (silentMs < metricWaitMs(state, rules, metric)) continue;
    state.sensors[metric] = { ...sensor, malfunction: 'NO_DATA' };
  }
}

/** `reason` is why an alarm ends, should no sensor be at fault any more. */
export function judgeSensors(step: WatchStep, reason: 'sensor_recovered' | 'not_fitted'): void {
  const end = reason === 'not_fitted' ? resolve : recover;
  markSilentSensors(step);
  const { state, rules } = step;
  const fitted = METRICS.filter((name) => state.sensors[name] && !rules.notFitted.includes(name));
  const sensors = fitted.flatMap((metric) => {
    const code = state.sensors[metric]?.malfunction;
    return code ? [{ metric, code }] : [];
  });

  if (sensors.length > 0 && sensors.length === fitted.length) {
    raise(step, 'critical_failure', { severity: 'critical', details: { sensors } });
    return;
  }
  // A sensor that first speaks with a failure is not yet at fault, but is no recovery either.
  const isBlind =
    fitted.length > 0 &&
    fitted.every(
      (name) => state.sensors[name]?.lastGoodValue === null || state.sensors[name]?.malfunction,
    );
  if (isBlind && state.open.critical_failure) return;
  end(step, 'critical_failure', reason);
  if (sensors.length === 0) {
    end(step, 'sensor_malfunction', reason);
    return;
  }
  const blindToHeat = sensors.some(({ metric }) => metric === 'temperature');
  const severity = blindToHeat ? 'critical' : 'warning';
  raise(step, 'sensor_malfunction', { severity, details: { sensors } });
}
