/** A probe is a sensor as it stands at one moment: what was chosen for it, and what it last said. */
import type { AlarmSensor } from '../api/alerts';
import { isWeather, type Sensor } from '../metrics/sensors';
import { connectionOf, isFresh, sensorWindows } from './device-condition';
import {
  type DeviceRules,
  type DeviceState,
  deviceStateOf,
  type HouseRules,
  type HouseState,
  type SensorState,
  type Station,
} from './watch-state';

export interface Probe {
  sensor: Sensor;
  device: DeviceRules;
  live: SensorState | undefined;
  isFresh: boolean;
  /** An extra channel that has never given a good value has nothing plugged into it. */
  isUnplugged: boolean;
  /** Where its value alone does not tell its status. */
  verdict?: 'low' | 'warning';
}

export function probesOfDevice(state: DeviceState, device: DeviceRules, now: number): Probe[] {
  const isOnline = connectionOf(state, device, now) === 'online';
  const windowOf = sensorWindows(state, device);
  const works = ({ channel, use }: Sensor) =>
    use === 'alarm' && state.sensors[channel]?.lastGoodValue != null;
  return device.sensors.map((sensor) => {
    const live = state.sensors[sensor.channel];
    return {
      sensor,
      device,
      live,
      isFresh:
        isOnline &&
        live !== undefined &&
        !live.isFromElsewhere &&
        isFresh(live.at, windowOf(sensor.channel), now),
      isUnplugged:
        live?.lastGoodValue === null &&
        device.sensors.some((other) => other.metric === sensor.metric && works(other)),
    };
  });
}

export function probesOf(state: HouseState, rules: HouseRules, now: number): Probe[] {
  const probes: Probe[] = [];
  for (const device of rules.devices)
    probes.push(...probesOfDevice(deviceStateOf(state, device.number), device, now));
  for (const probe of probes) {
    const trouble = state.meters?.[probe.sensor.id]?.trouble;
    if (trouble) probe.verdict = trouble.kind === 'water_stopped' ? 'low' : 'warning';
  }
  return probes;
}

/** Whether it counts for its house's value and alarms. */
export function isJudged({ sensor, live, isUnplugged }: Probe): boolean {
  return sensor.use === 'alarm' && live !== undefined && !isUnplugged;
}

/** Whether its failure is its device's fault. */
export function isWatched(probe: Probe): boolean {
  const { sensor, live, isUnplugged } = probe;
  return isJudged(probe) || (sensor.use === 'outside' && live !== undefined && !isUnplugged);
}

/** Null while it is stale or failed. */
export function freshValue({ live, isFresh }: Probe): number | null {
  return isFresh ? (live?.value ?? null) : null;
}

/** What tells a sensor from the others of its metric in the house. Null where it is the only one. */
export function labelOf(
  sensor: Sensor,
  device: DeviceRules,
  { devices }: Pick<HouseRules, 'devices'>,
): string | null {
  if (sensor.label) return sensor.label;
  const hasAnother = ({ sensors }: DeviceRules): boolean =>
    sensors.some(
      ({ id, metric, use }) => id !== sensor.id && metric === sensor.metric && use !== 'off',
    );
  const isShared = devices.some((other) => other !== device && hasAnother(other));
  const parts = [isShared && device.name, hasAnother(device) && sensor.key];
  return parts.filter(Boolean).join(' ') || null;
}

export function toAlarmSensor(
  { sensor, device }: Pick<Probe, 'sensor' | 'device'>,
  rules: HouseRules,
  value: number | null,
): AlarmSensor {
  return { id: sensor.id, label: labelOf(sensor, device, rules), value };
}

/** What the house's outside thermometers say, where that can be trusted. */
export function weatherOf({ state, rules }: Station, now: number): number[] {
  return probesOf(state, rules, now)
    .filter(({ sensor, live }) => isWeather({ ...sensor, fault: live?.fault }, 'temperature'))
    .flatMap((probe) => freshValue(probe) ?? []);
}
