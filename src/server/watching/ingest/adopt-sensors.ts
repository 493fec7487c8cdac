/** Finds the sensor for each key in a device's message, and makes those that it has not had. */
import { deviceStateOf } from '../../../domain/alarms/watch-state';
import type { SentByChannel } from '../../../domain/metrics/faults';
import { isOutsideDevice } from '../../../domain/metrics/metric-names';
import { type AnyMetric, factsOf } from '../../../domain/metrics/metrics';
import { type Channel, MAX_SENSORS, type SensorUse } from '../../../domain/metrics/sensors';
import { MINUTE_MS } from '../../../domain/time/durations';
import type { Commit } from '../../platform/db/commit';
import type { Database } from '../../platform/db/tables';
import { addSensor, type SensorRow, updateSensor } from '../../things/houses/sensors';
import type { DeviceWatch, WatchedDevice } from '../../things/houses/watches';
import type { SentValue, SentValues } from './formats/decoded';

/** Some devices send each sensor in a message of its own, so the first minutes bring no news. */
const SETTLING_MS = 10 * MINUTE_MS;

export interface ByChannels {
  at: number | null;
  raw: SentByChannel;
}

type Channels = Map<string, Partial<Record<AnyMetric, Channel>>>;

function channelsOf(sensors: readonly SensorRow[], isHistory: boolean): Channels {
  const channels: Channels = new Map();
  const note = (key: string, { metric, channel }: SensorRow) =>
    channels.set(key, { ...channels.get(key), [metric]: channel });
  // A file's plain column belongs to the first sensor of its metric, whatever that one's key.
  for (const sensor of sensors)
    if (isHistory && sensor.channel === sensor.metric) note(sensor.metric, sensor);
  for (const sensor of sensors) if (sensor.key !== null) note(sensor.key, sensor);
  return channels;
}

/** Each once, and in an order that the message's own cannot change: the likeliest heir first. */
function strangersIn(readings: readonly SentValues[], channels: Channels): SentValue[] {
  const strangers = new Map<string, SentValue>();
  for (const { values } of readings) {
    for (const sent of values) {
      if (!channels.get(sent.key)?.[sent.metric]) strangers.set(`${sent.metric} ${sent.key}`, sent);
    }
  }
  const rank = ({ key, metric, value, use }: SentValue): number =>
    (use ? 4 : 0) + (value === null ? 2 : 0) + (key === metric ? 0 : 1);
  return [...strangers.values()].sort(
    (a, b) => rank(a) - rank(b) || a.key.localeCompare(b.key, 'en', { numeric: true }),
  );
}

/** A chip's own warmth is judged only where there is nothing better. */
function useOf({ metric, use }: SentValue, { sensors }: WatchedDevice): SensorUse {
  const hasProbe = sensors.some(
    (other) => other.metric === metric && other.use === 'alarm' && other.key !== null,
  );
  return use === 'record' && !hasProbe ? 'alarm' : (use ?? 'alarm');
}

function keylessFor(
  sent: SentValue,
  device: WatchedDevice,
  strangers: readonly SentValue[],
): SensorRow | undefined {
  const keyless = device.sensors.filter(
    ({ key, metric }) => key === null && metric === sent.metric,
  );
  const use = useOf(sent, device);
  const isAwaited = ({ former_key }: SensorRow): boolean =>
    strangers.some(({ key, metric }) => key === former_key && metric === sent.metric);
  const free = keyless.filter((sensor) => !isAwaited(sensor));
  return (
    keyless.find(({ former_key }) => former_key === sent.key) ??
    free.find((sensor) => sensor.use === use) ??
    (use === 'alarm' ? free[0] : undefined)
  );
}

async function takeOver(
  db: Database,
  device: WatchedDevice,
  sensor: SensorRow,
  key: string,
): Promise<void> {
  await updateSensor(db, sensor, { key, former_key: null });
  device.sensors[device.sensors.indexOf(sensor)] = { ...sensor, key, former_key: null };
}

/** The device is locked, and its `sensors` are brought up to date. Gives the keys that found no room. */
export async function adoptSensors(
  { db, touchFarm }: Commit,
  { device, state }: DeviceWatch,
  readings: readonly SentValues[],
  { isHistory, now }: { isHistory: boolean; now: number },
): Promise<{ readings: ByChannels[]; refused: string[] }> {
  let channels = channelsOf(device.sensors, isHistory);
  const strangers = strangersIn(readings, channels);
  const isNews =
    !isHistory && now - (deviceStateOf(state, device.number).firstCallAt ?? now) > SETTLING_MS;
  const refused: string[] = [];
  for (const sent of strangers) {
    const { key, metric } = sent;
    const keyless = keylessFor(sent, device, strangers);
    if (keyless) await takeOver(db, device, keyless, key);
    else if (device.sensors.length >= MAX_SENSORS) refused.push(key);
    else {
      const isWeather = factsOf(metric).kind === 'gauge' && isOutsideDevice(device.name);
      await addSensor(db, device, metric, {
        key: isHistory && key === metric ? null : key,
        use: isWeather ? 'outside' : useOf(sent, device),
        is_new: isNews ? 1 : 0,
      });
    }
  }
  if (strangers.length > refused.length) {
    touchFarm(device.farm_id);
    channels = channelsOf(device.sensors, isHistory);
  }

  const known = readings.flatMap(({ at, values }) => {
    let raw: SentByChannel | undefined;
    for (const { key, metric, value } of values) {
      const channel = channels.get(key)?.[metric];
      if (!channel) continue;
      raw ??= {};
      raw[channel] = value;
    }
    return raw ? [{ at, raw }] : [];
  });
  return { readings: known, refused };
}
