/** What a device and each of its probes sent in its last day of readings. */
import type { DeviceDay, SensorDay } from '../../../domain/health/assess-health';
import type { Channel, Sensor } from '../../../domain/metrics/sensors';
import { bucketStart } from '../../../domain/time/buckets';
import { DAY_MS, QUARTER_MS } from '../../../domain/time/durations';
import { MAX_LEAD_MS } from '../../../domain/time/timestamps';
import type { Database } from '../../platform/db/tables';
import type { DeviceRow } from '../../things/houses/device-rows';
import { type Block, FAULTS } from '../../watching/history/storage/block';
import {
  addBlock,
  emptyBuckets,
  filledBuckets,
  READINGS,
  WHOLE_RANGE_MS,
} from '../../watching/history/storage/buckets';
import { readBlocks } from '../../watching/history/storage/read';
import { loadBuckets } from '../../watching/history/storage/read-buckets';

interface Count {
  sensor: Sensor;
  firstGoodAt: number;
  whole: SensorDay;
  /** The faults from its first good value of the day on. */
  later: SensorDay['faults'];
}

function addValues(count: Count, block: Block): void {
  const { sensor, whole, later } = count;
  const [values, faults] = [block.get(sensor.channel), block.get(`${sensor.channel} fault`)];
  block.times.forEach((at, row) => {
    if (!Number.isNaN(values?.[row] ?? Number.NaN)) {
      whole.kept += 1;
      count.firstGoodAt = Math.min(count.firstGoodAt, at);
    }
    const code = faults && FAULTS[faults[row] as number];
    if (!code) return;
    whole.faults[code] = (whole.faults[code] ?? 0) + 1;
    if (whole.kept > 0) later[code] = (later[code] ?? 0) + 1;
  });
}

async function workedBefore(db: Database, device: DeviceRow, channel: Channel, at: number) {
  const wanted = { range: { from: 0, to: at - 1 }, widthMs: WHOLE_RANGE_MS, series: [channel] };
  return filledBuckets(await loadBuckets(db, device, wanted), channel).length > 0;
}

/** The 96 quarters that end with its newest reading. */
export async function loadLastDay(
  db: Database,
  device: DeviceRow,
  sensors: readonly Sensor[],
  now: number,
): Promise<DeviceDay> {
  // A clock that was ahead has left readings in the future.
  const to = Math.min(device.last_reading_at ?? now, now + MAX_LEAD_MS);
  const range = { from: bucketStart(to, QUARTER_MS) + QUARTER_MS - DAY_MS, to };
  const buckets = emptyBuckets(range, QUARTER_MS, [READINGS]);
  const counts = sensors.map(
    (sensor): Count => ({
      sensor,
      firstGoodAt: Number.POSITIVE_INFINITY,
      whole: { metric: sensor.metric, kept: 0, faults: {} },
      later: {},
    }),
  );
  for await (const block of readBlocks(db, device, range)) {
    addBlock(buckets, block);
    for (const count of counts) addValues(count, block);
  }
  for (const { sensor, firstGoodAt, whole, later } of counts) {
    // Until its first good value, a probe beside others is not connected rather than failed.
    const mayBeNew =
      FAULTS.some((code) => whole.faults[code] !== later[code]) &&
      counts.some((each) => each.sensor.metric === sensor.metric && each.firstGoodAt < firstGoodAt);
    if (mayBeNew && !(await workedBefore(db, device, sensor.channel, range.from))) {
      whole.faults = later;
    }
  }
  const filled = filledBuckets(buckets, READINGS);
  return {
    quarters: filled.map(({ at, count }) => ({ start: at, readings: count })),
    sensors: counts.map(({ whole }) => whole),
  };
}
