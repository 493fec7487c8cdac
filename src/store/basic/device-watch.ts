/* Runs the server's own alarm state machine in the browser, on each device's latest reading. Each is a house. */

import { describeDevice, describeHouse } from '../../domain/alarms/house-view';
import { changeRules, checkWatch, takeCall, type WatchResult } from '../../domain/alarms/watch';
import { deviceStateOf, type HouseRules, newHouseState } from '../../domain/alarms/watch-state';
import type { Alert } from '../../domain/api/alerts';
import type { Device } from '../../domain/api/devices';
import type { House } from '../../domain/api/houses';
import type { DeviceSettings } from '../../domain/api/settings';
import type { LatestReading } from '../../domain/api/summary';
import { STOCKED } from '../../domain/flocks/modes';
import { judgeReading, type Runs } from '../../domain/metrics/faults';
import type { Limits } from '../../domain/metrics/limits';
import { METRICS } from '../../domain/metrics/metrics';
import { plainSensors } from '../../domain/metrics/sensors';
import { SECOND_MS } from '../../domain/time/durations';
import { DEFAULT_WINDOW_MS } from '../../domain/time/intervals';
import type { Sample } from './readings';
import { toAlert } from './records';

/** Polling sees too few readings to learn a device's pace, so the window is always a minute. */
const FIXED_RULES = {
  offlineAfterSeconds: DEFAULT_WINDOW_MS / SECOND_MS,
  alarmDelaySeconds: 0,
  notFitted: [],
};

export function settingsOf(limits: Limits): DeviceSettings {
  return { ...limits, ...FIXED_RULES };
}

interface Sighting {
  device: Device;
  limits: Limits;
  sample: Sample | null;
}

export type DeviceWatch = (
  seen: Sighting,
  now: number,
) => { latest: LatestReading; house: House; open: Alert[] };

export function createDeviceWatch(): DeviceWatch {
  const open = new Map<string, Alert>();
  let state = newHouseState();
  let rulesBefore: HouseRules | undefined;
  let runs: Runs | null = null;

  function apply(result: WatchResult, { device_id, name, house_id }: Device): void {
    state = result.state;
    for (const event of result.events) {
      const before = open.get(event.kind);
      if (event.type === 'resolved') open.delete(event.kind);
      if (event.type === 'changed' && before) {
        open.set(event.kind, { ...before, severity: event.severity, details: event.details });
      }
      if (event.type !== 'raised') continue;
      const { kind, at, details } = event;
      // An outage keeps its id, and so its read state, across a reload.
      const id = `${device_id}/${kind}/${details.silent_since ?? at}`;
      const row = { ...event, id, device_id, device_name: name, alert_type: kind, timestamp: at };
      open.set(kind, { ...toAlert(row), house_id, details });
    }
  }

  return ({ device, limits, sample }, now) => {
    const ownLimits = [{ from: 0, limits }];
    const sensors = plainSensors(METRICS).map((sensor) => ({
      ...sensor,
      id: `${device.id}/${sensor.id}`,
    }));
    const unit = { ...device, ...FIXED_RULES, number: 0, sensors };
    const rules = { ...FIXED_RULES, mode: STOCKED, stays: [], ownLimits, devices: [unit] };
    if (sample) {
      const judged = judgeReading(sample.at, sample.raw, runs);
      runs = judged.runs;
      const call = {
        device: 0,
        readings: [{ at: sample.at, values: judged.values }],
        clockOffsetMs: 0,
      };
      // Taken as of its own time, so that an old value stays on screen, stale.
      apply(takeCall(state, rules, call, Math.min(sample.at, now)), device);
    } else if (device.last_reading) {
      const own = deviceStateOf(state, 0);
      const firstCallAt = own.firstCallAt ?? Date.parse(device.last_reading);
      state = { ...state, devices: { 0: { ...own, firstCallAt } } };
    }
    const hasMoved = JSON.stringify(rulesBefore?.ownLimits) !== JSON.stringify(ownLimits);
    if (rulesBefore && hasMoved) apply(changeRules(state, rulesBefore, rules, now), device);
    apply(checkWatch(state, rules, now), device);
    rulesBefore = rules;

    const { house_id, name } = device;
    const latest = {
      ...describeDevice(device, unit, { state, rules }, now),
      house_id,
      settings: settingsOf(limits),
    };
    const house = describeHouse(
      { house: { id: house_id, name }, state, rules, devices: [unit] },
      now,
    );
    return { latest, house, open: [...open.values()] };
  };
}
