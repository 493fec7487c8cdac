import { randomUUID } from 'node:crypto';
import type { Insertable, Selectable } from 'kysely';
import { ALL_METRICS, type AnyMetric } from '../../../domain/metrics/metrics';
import { metricOf, nextChannel, type Sensor } from '../../../domain/metrics/sensors';
import { preparedForList } from '../../platform/db/prepared';
import type { Database } from '../../platform/db/tables';
import type { SensorsTable } from '../tables';

export type SensorRow = Selectable<SensorsTable> & Sensor;

type Choices = Partial<Omit<Insertable<SensorsTable>, 'number' | 'id' | 'device' | 'channel'>>;

const sensorsOfDevices = preparedForList('integer', (db, numbers) =>
  db.selectFrom('sensors').selectAll().where('device', 'in', numbers),
);

const byMetricOrder = (a: SensorRow, b: SensorRow): number =>
  ALL_METRICS.indexOf(a.metric) - ALL_METRICS.indexOf(b.metric) || a.number - b.number;

/** By device number, and within a device by metric. */
export async function loadSensors(
  db: Database,
  devices: number[],
): Promise<Map<number, SensorRow[]>> {
  const sensors = new Map(devices.map((device): [number, SensorRow[]] => [device, []]));
  const rows = (await sensorsOfDevices(db, devices))
    .map((row) => Object.assign(row, { metric: metricOf(row.channel) }))
    .sort(byMetricOrder);
  for (const row of rows) sensors.get(row.device)?.push(row);
  return sensors;
}

/** Adds it to the locked device's `sensors` too. */
export async function addSensor(
  db: Database,
  device: { number: number; sensors: SensorRow[] },
  metric: AnyMetric,
  choices: Choices = {},
): Promise<SensorRow> {
  const identity = {
    id: randomUUID(),
    device: device.number,
    channel: nextChannel(metric, device.sensors),
  };
  const row = await db
    .insertInto('sensors')
    .values({ ...identity, use: 'alarm', calibration: 0, is_new: 0, ...choices })
    .returningAll()
    .executeTakeFirstOrThrow();
  const sensor = Object.assign(row, { metric });
  device.sensors.push(sensor);
  device.sensors.sort(byMetricOrder);
  return sensor;
}

/** What a sensor that is off goes back to. */
export function formerUseOf({ former_use }: SensorRow): SensorRow['use'] {
  return former_use ?? 'alarm';
}

export async function updateSensor(
  db: Database,
  { number, use }: SensorRow,
  choices: Choices,
): Promise<void> {
  const isSwitched = choices.use !== undefined && choices.use !== use;
  const former = isSwitched && { former_use: choices.use === 'off' ? use : null };
  await db
    .updateTable('sensors')
    .set({ ...choices, ...former })
    .where('number', '=', number)
    .execute();
}

/** A choice for a whole metric of a device. With no such sensor yet, it waits for the first. */
export async function chooseForMetric(
  db: Database,
  { number, sensors }: { number: number; sensors: readonly SensorRow[] },
  metric: AnyMetric,
  choices: Choices,
): Promise<void> {
  const own = sensors.filter((sensor) => sensor.metric === metric);
  if (own.length === 0) await addSensor(db, { number, sensors: [] }, metric, choices);
  for (const sensor of own) await updateSensor(db, sensor, choices);
}
