/** A house and its devices as screens see them at one moment. */
import type { Device } from '../api/devices';
import type { House, HouseSensor, HouseValue } from '../api/houses';
import type { LatestReading } from '../api/summary';
import { frostLimitAt, watchedLimits } from '../flocks/limits-at';
import { modeAt } from '../flocks/modes';
import { flockDayAt } from '../flocks/stays';
import { bandOf, type Limits } from '../metrics/limits';
import {
  ALL_METRICS,
  type AnyMetric,
  average,
  byMetric,
  factsOf,
  METRICS,
} from '../metrics/metrics';
import type { Sensor } from '../metrics/sensors';
import { cardStatus, type ValueStatus } from '../metrics/status';
import { SECOND_MS, toIso } from '../time/durations';
import {
  connectionOf,
  deviceWindowMs,
  isTemperatureTooSlow,
  newestReadingAt,
} from './device-condition';
import { forecastOf } from './forecast';
import { isJudged, labelOf, type Probe, probesOf, probesOfDevice } from './probes';
import { type DeviceRules, deviceStateOf, type HouseRules, type HouseState } from './watch-state';
import { waterOf } from './water-alarms';

/** Only a sensor in alarm use is held against the limits. */
function statusOf({ sensor, live, isFresh, verdict }: Probe, limits: Limits): ValueStatus {
  if (!live || sensor.use === 'off') return 'none';
  if (!isFresh) return 'stale';
  if (live.value === null) return 'failed';
  if (sensor.use !== 'alarm') return 'none';
  const status = verdict ?? cardStatus(sensor.metric, live.value, limits);
  return status === 'normal' && live.fault === 'SUSPICIOUS' ? 'suspect' : status;
}

/** A quiet house is never called normal, and an empty one's air is not judged at all. */
function inMode(status: ValueStatus, rules: HouseRules, now: number): ValueStatus {
  const { mode } = modeAt(rules.mode, now);
  if (mode === 'stocked' || status === 'stale' || status === 'failed') return status;
  if (status === 'low' && frostLimitAt(rules, now) !== null) return status;
  return mode === 'empty' || status === 'normal' ? 'none' : status;
}

function shownStatusOf(probe: Probe, rules: HouseRules, now: number): HouseSensor['status'] {
  if (probe.isUnplugged && probe.sensor.use !== 'off') return 'not_connected';
  return inMode(statusOf(probe, watchedLimits(rules, now)), rules, now);
}

/** The worst first. A fresh value says more than a failure, and that more than an old value. */
const RANKS: ValueStatus[] = ['high', 'low', 'warning', 'suspect', 'normal', 'failed', 'stale'];

interface Combined extends Pick<HouseValue, 'value' | 'min' | 'max' | 'status'> {
  worst: Probe;
}

/** The mean of the fresh, good sensors while all are inside the limits, and otherwise the worst. */
function combine(
  metric: AnyMetric,
  probes: readonly Probe[],
  rules: HouseRules,
  now: number,
): Combined | undefined {
  const own = probes.filter((probe) => probe.sensor.metric === metric && isJudged(probe));
  if (own.length === 0) return undefined;
  const limits = watchedLimits(rules, now);
  const { low = Number.NEGATIVE_INFINITY, high } = bandOf(metric, limits);
  const excess = (value: number | null): number =>
    value === null ? 0 : Math.max(value - high, low - value);
  const ranked = own
    .map((probe) => ({ probe, value: probe.live?.value ?? null, status: statusOf(probe, limits) }))
    .sort(
      (a, b) =>
        RANKS.indexOf(a.status) - RANKS.indexOf(b.status) || excess(b.value) - excess(a.value) || 0,
    );
  const first = ranked[0] as (typeof ranked)[number];

  const valuesOf = (isWanted: (status: ValueStatus) => boolean): number[] =>
    ranked
      .filter(({ value, status }) => value !== null && isWanted(status))
      .map(({ value }) => value ?? 0);
  const fresh = valuesOf((status) => status !== 'stale');
  const good = valuesOf((status) => status === 'normal');
  const isInside = first.status === 'normal' || first.status === 'suspect';
  const total = fresh.reduce((sum, value) => sum + value, 0);
  const whole =
    factsOf(metric).kind === 'counter' ? total : average(good.length > 0 ? good : fresh);
  const status = isInside && good.length < ranked.length ? 'suspect' : first.status;
  const doubted = isInside ? ranked.find((each) => each.status !== 'normal') : undefined;
  return {
    value: isInside ? whole : first.value,
    min: fresh.length > 0 ? Math.min(...fresh) : null,
    max: fresh.length > 0 ? Math.max(...fresh) : null,
    status: inMode(status, rules, now),
    worst: (doubted ?? first).probe,
  };
}

/** Differs exactly when a screen would show the house differently, its gauges' numbers aside. */
export function conditionKey(state: HouseState, rules: HouseRules, now: number): string {
  const limits = watchedLimits(rules, now);
  const statuses = probesOf(state, rules, now).map((probe) => {
    // A sensor that is not judged has one status before its first value and after.
    return probe.live ? inMode(statusOf(probe, limits), rules, now) : '';
  });
  const connections = rules.devices.map((device) =>
    connectionOf(deviceStateOf(state, device.number), device, now),
  );
  const use = [modeAt(rules.mode, now).mode, flockDayAt(rules.stays, now)?.day];
  return [...connections, ...statuses, ...use].join();
}

interface ShownSensor extends Sensor {
  calibration?: number;
  position?: string | null;
  is_new?: number;
}

interface ShownHouse {
  house: Pick<House, 'id' | 'name'>;
  state: HouseState;
  rules: HouseRules;
  /** The very ones that `rules` has. */
  devices: readonly { device_id: string; sensors: readonly ShownSensor[] }[];
}

export function describeHouse({ house, state, rules, devices }: ShownHouse, now: number): House {
  const probes = probesOf(state, rules, now);
  const sensors = probes.map((probe): HouseSensor => {
    const sensor: ShownSensor = probe.sensor;
    const { id, key, metric, use } = sensor;
    return {
      id,
      device_id: devices[rules.devices.indexOf(probe.device)]?.device_id ?? '',
      key,
      metric,
      label: labelOf(sensor, probe.device, rules),
      use,
      offset: sensor.calibration ?? 0,
      position: JSON.parse(sensor.position ?? 'null'),
      is_new: Boolean(sensor.is_new),
      value: probe.live?.value ?? null,
      status: shownStatusOf(probe, rules, now),
      fault: probe.live?.fault ?? null,
      at: toIso(probe.live?.at ?? null),
    };
  });
  const values: House['values'] = {};
  for (const metric of ALL_METRICS) {
    const combined = combine(metric, probes, rules, now);
    if (!combined) continue;
    const { worst, ...value } = combined;
    const device_id = sensors[probes.indexOf(worst)]?.device_id ?? '';
    values[metric] = { ...value, sensor_id: worst.sensor.id, device_id };
  }
  const status = values.temperature?.status;
  const isInside = (status === 'normal' || status === 'suspect') && !state.quiet;
  return {
    id: house.id,
    name: house.name,
    devices: devices.map(({ device_id }) => device_id),
    values,
    sensors,
    water: waterOf(state, probes, now),
    forecast: isInside ? forecastOf(state, probes, watchedLimits(rules, now), now) : undefined,
  };
}

type DeviceView = Omit<LatestReading, 'settings' | 'house_id'>;

/** A device's own values are its house's rule over its own sensors. Its trends are still empty. */
export function describeDevice(
  named: Pick<Device, 'id' | 'device_id' | 'name' | 'location'>,
  device: DeviceRules,
  house: { state: HouseState; rules: HouseRules },
  now: number,
): DeviceView {
  const state = deviceStateOf(house.state, device.number);
  const connection = connectionOf(state, device, now);
  const view: DeviceView = {
    id: named.id,
    device_id: named.device_id,
    device_name: named.name,
    location: named.location,
    timestamp: toIso(newestReadingAt(state)),
    online: connection === 'online',
    connection,
    window_seconds: deviceWindowMs(state, device) / SECOND_MS,
    statuses: byMetric(() => 'none'),
    metric_times: {},
    faults: {},
    trends: {},
    too_slow: isTemperatureTooSlow(state, device) || undefined,
    ...state.info,
  };
  const probes = probesOfDevice(state, device, now);
  for (const metric of METRICS) {
    const combined = combine(metric, probes, house.rules, now);
    const live = combined?.worst.live;
    if (!combined || !live) continue;
    view[metric] = combined.value;
    view.statuses[metric] = combined.status;
    view.metric_times[metric] = toIso(live.at);
    const fault = view.online && !combined.worst.isFresh ? 'NO_DATA' : live.fault;
    if (fault) view.faults[metric] = fault;
  }
  return view;
}
