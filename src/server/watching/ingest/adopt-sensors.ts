/** Finds the sensor for each key in a device's message, and makes those that it has not had. */

import { deviceStateOf } from '../../../domain/alarms/watch-state';
import {
  isOutsideDevice,
  readMetricName,
  withoutOutside,
} from '../../../domain/metrics/metric-names';
import {
  ALL_METRICS,
  type AnyMetric,
  factsOf,
  isInSensorRange,
  isMetric,
} from '../../../domain/metrics/metrics';
import { type Channel, MAX_SENSORS, type SensorUse } from '../../../domain/metrics/sensors';
import { compareNames } from '../../../domain/text/name-order';
import { MINUTE_MS } from '../../../domain/time/durations';
import type { Commit } from '../../platform/db/commit';
import type { Database } from '../../platform/db/tables';
import { addSensor, type SensorRow, updateSensor } from '../../things/houses/sensors';
import type { DeviceWatch, WatchedDevice } from '../../things/houses/watches';
import { isWarmPart } from './formats/names';
import type { SentSeries, SentTable } from './formats/table';
import { toKey, useByName } from './formats/values';
import { type ByChannels, pickRows } from './sent-times';

/** Some devices send each sensor in a message of its own, so the first minutes bring no news. */
const SETTLING_MS = 10 * MINUTE_MS;

type Channels = Map<string, Map<AnyMetric, Channel>>;

function channelsOf(sensors: readonly SensorRow[], isHistory: boolean): Channels {
  const channels: Channels = new Map();
  const note = (key: string, { metric, channel }: SensorRow) =>
    channels.set(key, (channels.get(key) ?? new Map()).set(metric, channel));
  // A file's plain column belongs to the first sensor of its metric, whatever that one's key.
  for (const sensor of sensors)
    if (isHistory && !channels.has(sensor.metric)) note(sensor.metric, sensor);
  for (const sensor of sensors) if (sensor.key !== null) note(sensor.key, sensor);
  return channels;
}

/**
 * A key belongs to the first topic that sends it. From any other it is another sensor, whose key
 * begins with that topic.
 */
async function keysOfOrigin(
  db: Database,
  { sensors }: WatchedDevice,
  series: readonly SentSeries[],
  origin: string,
): Promise<SentSeries[]> {
  // In a topic, `out` is the way that its messages go.
  const isOutside = origin
    .split('/')
    .some((level) => !/^(\w+[_-])?out$/i.test(level) && isOutsideDevice(level));
  const unclaimed = new Set<SensorRow>();
  const placed = series.map((sent): SentSeries => {
    const find = (key: string) =>
      sensors.find((sensor) => sensor.key === key && sensor.metric === sent.metric);
    const [holder, long] = [find(sent.key), toKey(`${origin} ${sent.key}`)];
    const isAnother = find(long) !== undefined || (holder?.origin ?? origin) !== origin;
    if (holder?.origin === null && !isAnother) unclaimed.add(holder);
    const use = isOutside && factsOf(sent.metric).kind === 'gauge' ? 'outside' : sent.use;
    return { ...sent, key: isAnother ? long : sent.key, use };
  });
  for (const sensor of unclaimed) await change(db, sensor, { origin });
  return placed;
}

function isGood({ metric, values }: SentSeries): boolean {
  const value = values.at(-1) ?? null;
  const { failures = [] } = factsOf(metric);
  return value !== null && isInSensorRange(metric, value) && !failures.includes(value);
}

/** Each once, and in an order that the message's own cannot change: the likeliest heir first. */
function strangersIn(series: readonly SentSeries[], channels: Channels): SentSeries[] {
  const strangers = new Map<string, SentSeries>();
  for (const sent of series) {
    if (!channels.get(sent.key)?.has(sent.metric))
      strangers.set(`${sent.metric} ${sent.key}`, sent);
  }
  const rank = (sent: SentSeries): number =>
    ALL_METRICS.indexOf(sent.metric) * 16 +
    (sent.use === 'outside' ? 8 : 0) +
    (sent.use ? 4 : 0) +
    (isGood(sent) ? 0 : 2) +
    (sent.key === sent.metric ? 0 : 1);
  return [...strangers.values()]
    .map((sent) => ({ ...sent, use: useByName(sent) }))
    .sort((a, b) => rank(a) - rank(b) || compareNames(a.key, b.key));
}

/** The sensors of a metric that are judged, and that a message has named. */
function judgedOf({ sensors }: WatchedDevice, metric: AnyMetric): SensorRow[] {
  return sensors.filter((each) => each.metric === metric && each.use === 'alarm' && each.key);
}

const isStandIn = ({ key, metric }: SensorRow): boolean => isWarmPart(key ?? '', metric);

/** A chip's own warmth is judged only where there is nothing better. */
function useOf({ metric, use, isInCase }: SentSeries, device: WatchedDevice): SensorUse {
  const standsIn = use === 'record' && !isInCase && judgedOf(device, metric).every(isStandIn);
  return standsIn ? 'alarm' : (use ?? 'alarm');
}

/** In a device's first minutes, which topic spoke first must not decide what is judged. */
async function relieveStandIns(db: Database, { device, state }: DeviceWatch, probe: SentSeries) {
  const judged = judgedOf(device, probe.metric);
  if (probe.use || !isGood(probe) || !judged.every(isStandIn)) return;
  // Only a person takes a sensor out of an alarm.
  const isPast = (id: string) => Object.values(state.past).some((sensors) => id in sensors);
  for (const sensor of judged) {
    if (!isPast(sensor.id)) await change(db, sensor, { use: 'record' });
  }
}

function keylessFor(
  sent: SentSeries,
  { device, state }: DeviceWatch,
  strangers: readonly SentSeries[],
): SensorRow | undefined {
  const keyless = device.sensors.filter(
    ({ key, metric }) => key === null && metric === sent.metric,
  );
  if (keyless.length === 0) return undefined;
  const use = useOf(sent, device);
  const isAwaited = ({ former_key }: SensorRow): boolean =>
    strangers.some(({ key, metric }) => key === former_key && metric === sent.metric);
  const free = keyless.filter((sensor) => !isAwaited(sensor));
  // An upgraded sensor may have been fed by the topic `outside/temperature`, and would now fall
  // silent. A field `outside_temperature` never fed one.
  const name = sent.key.split(/[/:]/).at(-1) ?? '';
  const wasRead = readMetricName(name) !== null || readMetricName(withoutOutside(name)) === null;
  const wasFed = ({ channel, former_key }: SensorRow): boolean =>
    use === 'outside' &&
    wasRead &&
    former_key === null &&
    channel in deviceStateOf(state, device.number).sensors;
  return (
    keyless.find(({ former_key }) => former_key === sent.key) ??
    free.find((sensor) => sensor.use === use) ??
    (use === 'alarm' ? free[0] : free.find(wasFed))
  );
}

async function change(
  db: Database,
  sensor: SensorRow,
  choices: Parameters<typeof updateSensor>[2],
): Promise<void> {
  await updateSensor(db, sensor, choices);
  Object.assign(sensor, choices);
}

/** The lowest among a bridge's transmitters, or one's full battery would end another's warning. */
export async function lowestBattery(
  db: Database,
  { sensors }: WatchedDevice,
  batteries: ReadonlyMap<string, number>,
): Promise<number | undefined> {
  for (const [part, battery] of batteries) {
    for (const sensor of sensors) {
      const isOwn = sensor.key === part || sensor.key?.startsWith(`${part} `);
      if (isOwn && sensor.battery !== battery) await change(db, sensor, { battery });
    }
  }
  const levels = sensors.flatMap(({ use, battery }) => (use === 'off' ? [] : (battery ?? [])));
  return levels.length > 0 ? Math.min(...levels) : undefined;
}

/** Without the readings that have no value of a known sensor. */
function byChannels({ times, series }: SentTable, channels: Channels): ByChannels {
  const raws = new Map<Channel, (number | null | undefined)[]>();
  // Where a file has a sensor both in the plain column and by its key, the key's value stays.
  const plainFirst = series.toSorted(
    (a, b) => Number(b.key === b.metric) - Number(a.key === a.metric),
  );
  for (const { key, metric, rows, values } of plainFirst) {
    const channel = channels.get(key)?.get(metric);
    if (!channel) continue;
    const own = raws.get(channel) ?? Array(times.length);
    raws.set(channel, own);
    for (let place = 0; place < rows.length; place += 1) own[rows[place] as number] = values[place];
  }
  if (raws.size === series.length) return { times, raws };
  const columns = [...raws.values()];
  const known = [...times.keys()].filter((row) => columns.some((own) => own[row] !== undefined));
  return pickRows({ times, raws }, known);
}

/** The device is locked, and its `sensors` are brought up to date. Gives the keys that found no room. */
export async function adoptSensors(
  { db, touchFarm }: Commit,
  watch: DeviceWatch,
  { readings: asSent, origin }: { readings: SentTable; origin?: string },
  { isHistory, now }: { isHistory: boolean; now: number },
): Promise<{ readings: ByChannels; refused: string[] }> {
  const { device, state } = watch;
  const series = origin ? await keysOfOrigin(db, device, asSent.series, origin) : asSent.series;
  const readings = { times: asSent.times, series };
  const channels = channelsOf(device.sensors, isHistory);
  if (series.every(({ key, metric }) => channels.get(key)?.has(metric)))
    return { readings: byChannels(readings, channels), refused: [] };

  const isNews =
    !isHistory && now - (deviceStateOf(state, device.number).firstCallAt ?? now) > SETTLING_MS;
  // On a device in use, a `mains` of 230 or a `water` of "ok" is another thing, and no fault.
  const strangers = strangersIn(series, channels).filter(
    (sent) => !isNews || isMetric(sent.metric) || isGood(sent),
  );
  const refused: string[] = [];
  for (const sent of strangers) {
    const { key, metric } = sent;
    const keyless = keylessFor(sent, watch, strangers);
    if (keyless) {
      await change(db, keyless, { key, former_key: null, origin: origin ?? null, battery: null });
    } else if (device.sensors.length >= MAX_SENSORS) refused.push(key);
    else {
      const isWeather = factsOf(metric).kind === 'gauge' && isOutsideDevice(device.name);
      if (!isHistory && !isNews && !isWeather) await relieveStandIns(db, watch, sent);
      await addSensor(db, device, metric, {
        key: isHistory && key === metric ? null : key,
        origin,
        use: isWeather ? 'outside' : useOf(sent, device),
        is_new: isNews ? 1 : 0,
      });
    }
  }
  if (strangers.length > refused.length) touchFarm(device.farm_id);
  return { readings: byChannels(readings, channelsOf(device.sensors, isHistory)), refused };
}
