import type { JudgedReading } from '../../../domain/alarms/take-reading';
import { type MeterHistory, WATER_MEMORY_MS } from '../../../domain/alarms/water-alarms';
import { MINUTE_MS } from '../../../domain/time/durations';
import type { Database } from '../../platform/db/tables';
import type { DeviceWatch } from '../../things/houses/watches';

/** The history of each water meter that these stored readings moved, at most once a minute. */
export async function loadMeters(
  db: Database,
  { device, state }: DeviceWatch,
  readings: readonly JudgedReading[],
  now: number,
): Promise<MeterHistory[]> {
  const meters: MeterHistory[] = [];
  for (const { id, metric, use, channel } of device.sensors) {
    if (metric !== 'water' || use !== 'alarm') continue;
    const values = readings.filter((reading) => reading.values[channel]);
    const known = state.meters?.[id];
    const isDue =
      !known || known.trouble || values.length > 1 || Math.abs(now - known.at) >= MINUTE_MS;
    if (values.length === 0 || !isDue) continue;
    const farm = await db
      .selectFrom('farms')
      .select('timezone')
      .where('id', '=', device.farm_id)
      .executeTakeFirst();
    const quarters = await db
      .selectFrom('sensor_rollups')
      .select(['at', 'min', 'max'])
      .where('placement', '=', device.placement)
      .where('channel', '=', channel)
      .where('at', '>=', now - WATER_MEMORY_MS)
      .orderBy('at')
      .execute();
    meters.push({ sensorId: id, timeZone: farm?.timezone ?? 'UTC', quarters });
  }
  return meters;
}
