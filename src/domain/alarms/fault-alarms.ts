import { type IssueCode, isStuckValue, type JudgedValue } from '../metrics/faults';
import type { AnyMetric } from '../metrics/metrics';
import { entriesOf } from '../metrics/sensors';
import { newestReadingAt, sensorWaits } from './device-condition';
import { freshValue, isJudged, isWatched, labelOf, type Probe, toAlarmSensor } from './probes';
import type { DeviceState, HouseRules, SensorState } from './watch-state';
import { type DeviceStep, raise, recover, resolve } from './watch-step';

const FAILURES_FOR_ALARM = 3;
/** In per cent. A battery reads higher on a warm day, so only a new one ends the alarm. */
const BATTERY = { low: 20, good: 40 };

function malfunctionAfter(
  before: SensorState | undefined,
  metric: AnyMetric,
  judged: JudgedValue,
  failuresRunning: number,
): IssueCode | null {
  if (judged.value !== null) return isStuckValue(metric, judged) ? 'SUSPICIOUS' : null;
  if (failuresRunning >= FAILURES_FOR_ALARM) return judged.fault ?? 'FAIL';
  return before?.malfunction ?? null;
}

export function sensorAfter(
  before: SensorState | undefined,
  metric: AnyMetric,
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
export function markSilentSensors({ state, rules }: DeviceStep, asOf: number): void {
  const newest = Math.min(newestReadingAt(state) ?? 0, asOf);
  const waitOf = sensorWaits(state, rules);
  for (const [channel, sensor] of entriesOf(state.sensors)) {
    const silentMs = newest - Math.max(sensor.at, state.backSince ?? 0);
    if (silentMs >= waitOf(channel)) state.sensors[channel] = { ...sensor, malfunction: 'NO_DATA' };
  }
}

function describeFaults(faulty: readonly Probe[], house: HouseRules) {
  const faults = faulty.map(({ sensor, device, live }) => ({
    metric: sensor.metric,
    code: live?.malfunction ?? 'FAIL',
    label: labelOf(sensor, device, house) ?? undefined,
  }));
  return {
    details: { sensors: faults },
    sensors: faulty.map((probe) => toAlarmSensor(probe, house, null)),
  };
}

/** `probes` are the whole house's. `reason` is why an alarm ends, should none be at fault any more. */
export function judgeSensors(
  step: DeviceStep,
  house: HouseRules,
  probes: readonly Probe[],
  reason: 'sensor_recovered' | 'not_fitted',
): void {
  const end = reason === 'not_fitted' ? resolve : recover;
  const own = probes.filter(({ device }) => device.number === step.device);
  const judged = own.filter(isJudged);
  const faulty = own.filter((probe) => isWatched(probe) && probe.live?.malfunction);

  if (judged.length > 0 && judged.every(({ live }) => live?.malfunction)) {
    raise(step, 'critical_failure', { severity: 'critical', ...describeFaults(faulty, house) });
    return;
  }
  // A sensor that first speaks with a failure is not yet at fault, but is no recovery either.
  const isBlind =
    judged.length > 0 &&
    judged.every(({ live }) => live?.lastGoodValue === null || live?.malfunction);
  if (isBlind && step.state.open.critical_failure) return;
  end(step, 'critical_failure', reason);
  if (faulty.length === 0) {
    end(step, 'sensor_malfunction', reason);
    return;
  }
  const thermometers = probes.filter(
    (probe) => isJudged(probe) && probe.sensor.metric === 'temperature',
  );
  const isBlindToHeat =
    thermometers.some((probe) => faulty.includes(probe)) &&
    thermometers.every((probe) => probe.live?.malfunction || freshValue(probe) === null);
  const severity = isBlindToHeat ? 'critical' : 'warning';
  raise(step, 'sensor_malfunction', { severity, ...describeFaults(faulty, house) });
}

/** Also in an empty house, which raises no alarm for it. */
export function isBatteryLow({ info, open }: DeviceState): boolean {
  return open.battery_low !== undefined || (info?.battery ?? BATTERY.good) < BATTERY.low;
}

export function judgeBattery(step: DeviceStep): void {
  const value = step.state.info?.battery;
  if (value === undefined || value >= BATTERY.good) resolve(step, 'battery_low', 'back_inside');
  else if (value < BATTERY.low) {
    raise(step, 'battery_low', { severity: 'warning', value, threshold: BATTERY.low });
  }
}
