/** A house as cards, tiles and slides take it. An element for one device shows it in the same shape. */
import type { Alert } from '../api/alerts';
import type { House, HouseSensor } from '../api/houses';
import type { LatestReading, Summary } from '../api/summary';
import { DEVICE_ALARM_KINDS } from '../codes/alarm-kinds';
import { shownHeatIndex } from '../flocks/heat-index';
import {
  ALL_METRICS,
  type AnyMetric,
  average,
  byMetric,
  isMetric,
  METRICS,
  type Metric,
} from '../metrics/metrics';
import { isTrouble } from '../metrics/status';
import { connectionOf, type Statuses } from './farm-condition';

type OtherValues = Partial<Record<Exclude<AnyMetric, Metric>, number | null>>;

/** `id` and `device_id` are its first device's, which the elements' events and marks give. */
export interface ShownHouse
  extends Omit<LatestReading, 'device_name'>,
    OtherValues,
    Pick<House, 'name' | 'values' | 'sensors' | 'forecast'> {
  statuses: Statuses;
  /** `water` itself is the meters' running total. */
  waterUsed: House['water'];
  devices: LatestReading[];
  /** Its devices that are offline. The house itself is offline only when none is online. */
  silent: LatestReading[];
  /** The open ones. */
  alarms: Alert[];
}

type Farm = Pick<Summary, 'houses' | 'latest_readings' | 'alarms'>;

const isTroubled = ({ status }: HouseSensor): boolean => isTrouble(status);

/** The sensors of a metric that have ever reported, in this use. */
export function sensorsOf(
  { sensors }: Pick<House, 'sensors'>,
  wanted: AnyMetric,
  inUse: HouseSensor['use'] = 'alarm',
): HouseSensor[] {
  return sensors.filter(
    ({ metric, use, at, status }) =>
      metric === wanted && use === inUse && at !== null && status !== 'not_connected',
  );
}

/** For sensors that the server does not combine: those of one device, or the weather's. */
function valuesOf(sensors: HouseSensor[], use: HouseSensor['use']): House['values'] {
  const values: House['values'] = {};
  for (const metric of ALL_METRICS) {
    const own = sensorsOf({ sensors }, metric, use).sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
    const worst = own.find(isTroubled) ?? own[0];
    if (!worst || worst.status === 'not_connected') continue;
    const fresh = own.flatMap(({ value, status }) => (status === 'stale' ? [] : (value ?? [])));
    const { value, status, device_id, id: sensor_id } = worst;
    const [max = null, min = max] = [fresh[0], fresh[fresh.length - 1]];
    values[metric] = { value, status, device_id, sensor_id, min, max };
  }
  return values;
}

function isOnlyWeather({ sensors }: Pick<House, 'sensors'>): boolean {
  const used = sensors.filter(({ use }) => use !== 'off');
  return used.length > 0 && used.every(({ use }) => use === 'outside');
}

function meanTrend(
  devices: readonly LatestReading[],
  metric: Metric,
): (number | null)[] | undefined {
  const trends = devices.map(({ trends }) => trends[metric]).filter((trend) => trend !== undefined);
  return trends[0]?.map((_, quarter) => {
    const means = trends.flatMap((trend) => trend[quarter] ?? []);
    return means.length > 0 ? average(means) : null;
  });
}

/** Several devices as if they were one. Limits, mode and flock are the house's in each of them. */
function joined(first: LatestReading, devices: LatestReading[], house: House): LatestReading {
  const connections = devices.map(connectionOf);
  const online = connections.includes('online');
  const times = devices.flatMap(({ timestamp }) => timestamp ?? []).sort();
  const notFitted = devices.flatMap(({ settings }) => settings.notFitted);
  const whole: LatestReading = {
    ...first,
    location: null,
    timestamp: times[times.length - 1] ?? null,
    online,
    connection: online ? 'online' : connections.includes('offline') ? 'offline' : 'waiting',
    statuses: byMetric((metric) => house.values[metric]?.status ?? 'none'),
    settings: { ...first.settings, notFitted },
    metric_times: {},
    faults: {},
    trends: {},
  };
  for (const metric of METRICS) {
    const value = house.values[metric];
    const worst = devices.find(({ device_id }) => device_id === value?.device_id);
    whole[metric] = value?.value;
    whole.metric_times[metric] = worst?.metric_times[metric];
    whole.faults[metric] = worst?.faults[metric];
    whole.trends[metric] = meanTrend(devices, metric);
  }
  return { ...whole, heat_index: shownHeatIndex(whole) };
}

type Parts = Pick<
  ShownHouse,
  'name' | 'values' | 'sensors' | 'waterUsed' | 'forecast' | 'devices' | 'alarms'
>;

function toShown({ device_name: _, ...reading }: LatestReading, parts: Parts): ShownHouse {
  const isOutside = isOnlyWeather(parts);
  const values = isOutside ? valuesOf(parts.sensors, 'outside') : parts.values;
  const silent = parts.devices.filter((device) => connectionOf(device) === 'offline');
  const shown: ShownHouse = { ...reading, ...parts, values, silent };
  shown.statuses = { ...reading.statuses };
  for (const metric of ALL_METRICS) {
    const value = values[metric];
    if (!value || (isMetric(metric) && !isOutside)) continue;
    shown[metric] = value.value;
    shown.statuses[metric] = value.status;
  }
  return shown;
}

function showHouse(house: House, { latest_readings, alarms }: Farm): ShownHouse[] {
  const devices = latest_readings.filter(({ house_id }) => house_id === house.id);
  const [first] = devices;
  if (!first) return [];
  const reading = devices.length > 1 ? joined(first, devices, house) : first;
  const { name, values, sensors, water: waterUsed, forecast } = house;
  const own = alarms.filter(({ house_id }) => house_id === house.id);
  return [toShown(reading, { name, values, sensors, waterUsed, forecast, devices, alarms: own })];
}

/** A summary is never changed, and every card on a page asks. */
const known = new WeakMap<Farm, ShownHouse[]>();

function allHouses(farm: Farm): ShownHouse[] {
  const houses = known.get(farm) ?? farm.houses.flatMap((house) => showHouse(house, farm));
  known.set(farm, houses);
  return houses;
}

/** Those that get a card. One that only measures the weather gets one while it is in trouble. */
export function housesOf(farm: Farm): ShownHouse[] {
  const all = allHouses(farm);
  // A screen that has lost its server calls every device offline, which says nothing of this one.
  const isLive = all.some(({ online }) => online);
  const shown = all.filter(
    (house) =>
      !isOnlyWeather(house) ||
      house.alarms.length > 0 ||
      (isLive && (house.silent.length > 0 || house.sensors.some(isTroubled))),
  );
  return shown.length > 0 ? shown : all;
}

export function findHouse(farm: Farm, id: string | null): ShownHouse | undefined {
  return allHouses(farm).find(({ house_id }) => house_id === id);
}

/** One device's own values, with its own alarms and those of its house as a whole. */
export function showDevice(farm: Farm, device: LatestReading): ShownHouse {
  const house = findHouse(farm, device.house_id);
  if (house?.devices.length === 1) return { ...house, name: device.device_name };
  const isOwn = ({ device_id }: { device_id: string | null }): boolean =>
    device_id === device.device_id;
  const sensors = house?.sensors.filter(isOwn) ?? [];
  return toShown(device, {
    name: device.device_name,
    sensors,
    values: valuesOf(sensors, 'alarm'),
    waterUsed: house && sensorsOf(house, 'water').every(isOwn) ? house.waterUsed : undefined,
    devices: [device],
    alarms: (house?.alarms ?? []).filter(
      (alarm) => isOwn(alarm) || !DEVICE_ALARM_KINDS.includes(alarm.alert_type),
    ),
  });
}
