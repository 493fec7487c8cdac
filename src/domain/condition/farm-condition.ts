import type { House } from '../api/houses';
import type { LatestReading, Summary } from '../api/summary';
import { isQuiet } from '../flocks/modes';
import { ALL_METRICS, type AnyMetric, average, byMetric } from '../metrics/metrics';
import { isWeather } from '../metrics/sensors';
import { isTrouble, type ValueStatus } from '../metrics/status';

export type Statuses = LatestReading['statuses'] & Partial<Record<AnyMetric, ValueStatus>>;

/** Of a device, or of a house, which alone can have some devices that are `silent` and some not. */
export interface DeviceFacts
  extends Pick<LatestReading, 'connection' | 'online' | 'mode' | 'rising_fast' | 'heat_index'> {
  statuses: Statuses;
  silent?: readonly unknown[];
  forecast?: unknown;
}

/** A reason not to call the farm normal: silence, heat stress, a limit ahead, no sensor, or a value that is not normal. */
export type Doubt<House> =
  { house: House; metric: null } | { house: House; metric: AnyMetric; status: ValueStatus };

export interface FarmCondition<House> {
  counts: Record<LatestReading['connection'] | 'total', number>;
  /** `partly_online`, with a device or a sensor out, is worded 'System Online' too, but is never green. */
  system: 'online' | 'partly_online' | 'issues';
  doubts: Doubt<House>[];
  /** Empty and paused houses. Nothing is said for or against their air. */
  quiet: House[];
  /** Whether 'All systems normal' may be said. */
  allNormal: boolean;
}

export const UNKNOWN: readonly ValueStatus[] = ['failed', 'stale', 'suspect'];

/** `online` has the last word, because a screen that loses its server turns it off. */
export function connectionOf(device: DeviceFacts): LatestReading['connection'] {
  if (device.online) return 'online';
  return device.connection === 'waiting' ? 'waiting' : 'offline';
}

export function hasSilence(device: DeviceFacts): boolean {
  return connectionOf(device) === 'offline' || Boolean(device.silent?.length);
}

export function statusOf({ statuses }: DeviceFacts, metric: AnyMetric): ValueStatus {
  return statuses[metric] ?? 'none';
}

export function hasHeatStress({ heat_index }: DeviceFacts): boolean {
  return heat_index !== undefined && heat_index.band !== 'none';
}

/** It reports and has animals, yet every sensor is unfitted, off or only recorded. */
export function isUnwatched(device: DeviceFacts): boolean {
  const isBlank = ALL_METRICS.every((metric) => statusOf(device, metric) === 'none');
  return device.online && !isQuiet(device) && isBlank;
}

function doubtsOf<House extends DeviceFacts>(house: House): Doubt<House>[] {
  if (connectionOf(house) === 'offline' || isUnwatched(house)) return [{ house, metric: null }];
  const values = ALL_METRICS.map((metric) => ({
    house,
    metric,
    status: statusOf(house, metric),
  }));
  const doubts = values.filter(({ status }) => isTrouble(status));
  return hasHeatStress(house) || hasSilence(house) || house.forecast
    ? [{ house, metric: null }, ...doubts]
    : doubts;
}

/**
 * What may be said of these houses as a whole. One that is waiting for its first call counts
 * neither for nor against, so a farm where nothing reports is never called normal.
 */
export function farmCondition<House extends DeviceFacts>(
  houses: readonly House[],
  openAlarms: readonly unknown[],
): FarmCondition<House> {
  const counts = { total: houses.length, online: 0, offline: 0, waiting: 0 };
  for (const house of houses) counts[hasSilence(house) ? 'offline' : connectionOf(house)] += 1;

  const reporting = houses.filter((house) => connectionOf(house) !== 'waiting');
  const quiet = reporting.filter(isQuiet);
  const doubts = reporting.filter((house) => !isQuiet(house)).flatMap(doubtsOf);
  const isPartlyBlind = doubts.some((doubt) => doubt.metric && UNKNOWN.includes(doubt.status));
  const whileOnline = counts.offline > 0 || isPartlyBlind ? 'partly_online' : 'online';
  return {
    counts,
    system: houses.some(({ online }) => online) ? whileOnline : 'issues',
    doubts,
    quiet,
    allNormal: reporting.length > 0 && doubts.length + quiet.length + openAlarms.length === 0,
  };
}

export function staleDevice(device: LatestReading): LatestReading {
  return {
    ...device,
    online: false,
    connection: device.connection === 'waiting' ? 'waiting' : 'offline',
    statuses: byMetric((metric) =>
      device[metric] === undefined && device.statuses[metric] === 'none' ? 'none' : 'stale',
    ),
    heat_index: undefined,
  };
}

export function staleHouse(house: House): House {
  const values = Object.entries(house.values).map(([metric, value]) => [
    metric,
    { ...value, status: 'stale' },
  ]);
  return {
    ...house,
    values: Object.fromEntries(values),
    forecast: undefined,
    sensors: house.sensors.map((sensor) =>
      sensor.at && sensor.use !== 'off' && sensor.status !== 'not_connected'
        ? { ...sensor, status: 'stale' }
        : sensor,
    ),
  };
}

/** The same values and alarms, with nothing left that could be shown as fine. */
export function staleSummary(summary: Summary): Summary {
  return {
    ...summary,
    houses: summary.houses.map(staleHouse),
    latest_readings: summary.latest_readings.map(staleDevice),
  };
}

/** The farm's weather: the mean of its fresh, good outside sensors. Null when there is none. */
export function outsideOf(
  houses: readonly Pick<House, 'sensors'>[],
  wanted: AnyMetric = 'temperature',
): number | null {
  const values = houses
    .flatMap(({ sensors }) => sensors)
    .filter((sensor) => isWeather(sensor, wanted) && sensor.status !== 'stale')
    .flatMap(({ value }) => value ?? []);
  return values.length > 0 ? average(values) : null;
}

/** A real house can raise an alarm, and nobody away from a screen would hear of it. */
export function alarmsCannotLeave({ nobody_reachable, farm, latest_readings }: Summary): boolean {
  const canAlarm = latest_readings.some(({ connection }) => connection !== 'waiting');
  return nobody_reachable === true && canAlarm && !farm.simulated;
}
