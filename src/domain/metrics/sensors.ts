/** A sensor is one measuring point of a device, for one metric. */
import { type AnyMetric, isAnyMetric } from './metrics';

/** `record` is charted and never judged, and `outside` is the farm's weather. */
export const SENSOR_USES = ['alarm', 'record', 'outside', 'off'] as const;

export type SensorUse = (typeof SENSOR_USES)[number];

export const MAX_SENSORS = 200;
export const MAX_SENSOR_KEY = 200;

/**
 * What a device's state and stored rows call a sensor, whatever becomes of its key and label:
 * `temperature` for its first of that metric, then `temperature#2` and so on.
 */
export type Channel = string;

export type ByChannel<T> = Partial<Record<Channel, T>>;

export interface Sensor {
  id: string;
  channel: Channel;
  metric: AnyMetric;
  /** The name that its messages give it. Null until a live one takes it over. */
  key: string | null;
  label: string | null;
  use: SensorUse;
}

export function nextChannel(
  metric: AnyMetric,
  sensors: readonly Pick<Sensor, 'channel'>[],
): Channel {
  // An import that was undone can leave a gap.
  for (let place = 1; ; place += 1) {
    const free = place === 1 ? metric : `${metric}#${place}`;
    if (!sensors.some(({ channel }) => channel === free)) return free;
  }
}

/** Every value of a batch asks. */
const metrics = new Map<Channel, AnyMetric>();

export function metricOf(channel: Channel): AnyMetric {
  const known = metrics.get(channel);
  if (known) return known;
  const [metric] = channel.split('#');
  if (!isAnyMetric(metric)) throw new RangeError(`${channel} is no sensor's channel.`);
  metrics.set(channel, metric);
  return metric;
}

/** Those that are there. */
export function entriesOf<T>(each: ByChannel<T>): [Channel, T][] {
  const entries: [Channel, T][] = [];
  for (const channel in each) {
    const value = each[channel];
    if (value !== undefined) entries.push([channel, value]);
  }
  return entries;
}

/** The sensors of a device that sends one value for each metric. */
export function plainSensors(metrics: readonly AnyMetric[]): Sensor[] {
  return metrics.map((metric) => ({
    id: metric,
    channel: metric,
    metric,
    key: metric,
    label: null,
    use: 'alarm',
  }));
}

/** Whether its value, while fresh, counts for the farm's weather. */
export function isWeather(
  { use, metric, fault }: Pick<Sensor, 'use' | 'metric'> & { fault?: string | null },
  wanted: AnyMetric,
): boolean {
  return use === 'outside' && metric === wanted && !fault;
}

/** The metrics with a sensor that is off, and none that raises alarms. */
export function notFittedOf<Name extends AnyMetric>(
  sensors: readonly Sensor[],
  among: readonly Name[],
): Name[] {
  return among.filter((metric) => {
    const uses = sensors.filter((sensor) => sensor.metric === metric).map(({ use }) => use);
    return uses.includes('off') && !uses.includes('alarm');
  });
}
