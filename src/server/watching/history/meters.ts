import type { JudgedReading } from '../../../domain/alarms/take-reading';
import { type MeterHistory, WATER_MEMORY_MS } from '../../../domain/alarms/water-alarms';
import { bucketStart } from '../../../domain/time/buckets';
import { MINUTE_MS, QUARTER_MS } from '../../../domain/time/durations';
import { MAX_LEAD_MS } from '../../../domain/time/timestamps';
import type { Database } from '../../platform/db/tables';
import type { DeviceWatch } from '../../things/houses/watches';
import { filledBuckets } from './storage/buckets';
import { loadBuckets } from './storage/read-buckets';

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
    const range = { from: bucketStart(now - WATER_MEMORY_MS, QUARTER_MS), to: now + MAX_LEAD_MS };
    const buckets = await loadBuckets(db, device, {
      range,
      widthMs: QUARTER_MS,
      series: [channel],
    });
    const quarters = filledBuckets(buckets, channel);
    meters.push({ sensorId: id, timeZone: farm?.timezone ?? 'UTC', quarters });
  }
  return meters;
}
