/** A reading's own value of a metric, which the table, the export and a device's chart show. */
import type { JudgedValue, JudgedValues } from '../../../../domain/metrics/faults';
import { average, isMetric, METRICS, type Metric } from '../../../../domain/metrics/metrics';
import { type Channel, notFittedOf } from '../../../../domain/metrics/sensors';
import { formerUseOf, type SensorRow } from '../../../things/houses/sensors';
import { type Draft, type Means, meanOf, seriesReader } from './block';

/** Gives the very same object where the means would only repeat the values. */
type ToMeans = (values: JudgedValues) => Means;

function meanOver(all: readonly JudgedValue[]): Means[Channel] {
  const good = all.filter(({ value }) => value !== null);
  if (good.length <= 1) return good[0] ?? all[0];
  const values = good.map((each) => each.value ?? 0);
  const value = average(values);
  return {
    value,
    raw: value,
    min: Math.min(...values),
    max: Math.max(...values),
    fault: good.find(({ fault }) => fault)?.fault,
  };
}

/** Over the sensors in alarm use. A metric that is not fitted is still shown as it was sent. */
function countedOf(sensors: readonly SensorRow[]): [Metric, Channel[]][] {
  const notFitted = notFittedOf(sensors, METRICS);
  return METRICS.map((metric) => {
    const own = sensors.filter((sensor) => sensor.metric === metric);
    const wanted = own.filter((sensor) =>
      notFitted.includes(metric)
        ? sensor.use === 'off' && formerUseOf(sensor) === 'alarm'
        : sensor.use === 'alarm',
    );
    return [metric, wanted.map(({ channel }) => channel)];
  });
}

function arePlain(sensors: readonly SensorRow[]): boolean {
  return sensors.every(({ channel, use }) => isMetric(channel) && use === 'alarm');
}

/** To a draft that has all its sensors' values. */
export function addMeans(draft: Draft, sensors: readonly SensorRow[]): void {
  if (arePlain(sensors)) return;
  const block = draft.block();
  for (const [metric, channels] of countedOf(sensors)) {
    const readers = channels.map((channel) => seriesReader(block, channel));
    const write = draft.writerOf(meanOf(metric));
    for (let row = 0; row < block.length; row += 1)
      write(row, meanOver(readers.map((read) => read(row)).filter((each) => each !== undefined)));
  }
}

export function meansFor(sensors: readonly SensorRow[]): ToMeans {
  if (arePlain(sensors)) return (values) => values;
  const counted = countedOf(sensors);
  const plain = new Set<Channel>(
    counted.filter(([metric, channels]) => channels.includes(metric)).map(([metric]) => metric),
  );
  return (values) => {
    if (Object.keys(values).every((channel) => plain.has(channel))) return values;
    return Object.fromEntries(
      counted.map(([metric, channels]) => [
        metric,
        meanOver(channels.flatMap((channel) => values[channel] ?? [])),
      ]),
    );
  };
}
