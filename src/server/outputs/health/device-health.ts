import { deviceStateOf } from '../../../domain/alarms/watch-state';
import type { DeviceHealth } from '../../../domain/api/health';
import { modeAt } from '../../../domain/flocks/modes';
import { assessHealth, type DeviceDay } from '../../../domain/health/assess-health';
import { byMetric, METRICS } from '../../../domain/metrics/metrics';
import { bucketStart } from '../../../domain/time/buckets';
import { DAY_MS, QUARTER_MS, toIso } from '../../../domain/time/durations';
import { MAX_LEAD_MS } from '../../../domain/time/timestamps';
import type { Context } from '../../platform/context';
import type { Database } from '../../platform/db/tables';
import type { DeviceRow } from '../../things/houses/device-rows';
import { deviceIn, loadWatches } from '../../things/houses/watches';
import { columnOf, FAULTS, meanOf } from '../../watching/history/storage/block';
import {
  addBlock,
  emptyBuckets,
  filledBuckets,
  READINGS,
  talliesOf,
} from '../../watching/history/storage/buckets';
import { readBlocks } from '../../watching/history/storage/read';

/** The 96 quarters that end with its newest reading. */
async function loadLastDay(db: Database, device: DeviceRow, now: number): Promise<DeviceDay> {
  // A clock that was ahead has left readings in the future.
  const to = Math.min(device.last_reading_at ?? now, now + MAX_LEAD_MS);
  const range = { from: bucketStart(to, QUARTER_MS) + QUARTER_MS - DAY_MS, to };
  const buckets = emptyBuckets(range, QUARTER_MS, [READINGS, ...METRICS.map(meanOf)]);
  const sensors: DeviceDay['sensors'] = byMetric(() => ({ kept: 0, faults: {} }));
  for await (const block of readBlocks(db, device, range)) {
    addBlock(buckets, block);
    for (const metric of METRICS) {
      const { faults } = sensors[metric];
      for (const place of columnOf(block, `${meanOf(metric)} fault`) ?? []) {
        const code = FAULTS[place];
        if (code) faults[code] = (faults[code] ?? 0) + 1;
      }
    }
  }
  const quarters = filledBuckets(buckets, READINGS).map(({ at, count }) => {
    const place = (at - range.from) / QUARTER_MS;
    const kept = byMetric((metric) => talliesOf(buckets, meanOf(metric)).count[place] ?? 0);
    for (const metric of METRICS) sensors[metric].kept += kept[metric];
    return { start: at, readings: count, ...kept };
  });
  return { quarters, sensors };
}

export async function loadHealth(
  { db, longReads, clock }: Context,
  devices: readonly DeviceRow[],
): Promise<DeviceHealth[]> {
  // Taken before the long read, during which a healthy device's state would seem to grow old.
  const now = clock();
  const watches = await loadWatches(db, [...new Set(devices.map(({ house }) => house))]);
  const healths: DeviceHealth[] = [];
  for (const row of devices) {
    const { number, house } = row;
    const { device, state, rules } = deviceIn(
      watches.filter((watch) => watch.house.number === house),
      number,
    );
    const isEmpty = modeAt(rules.mode, now).mode === 'empty';
    const own = deviceStateOf(state, number);
    healths.push({
      id: device.id,
      device_id: device.device_id,
      name: device.name,
      location: device.location,
      last_reading: toIso(device.last_reading_at),
      unresolved_alerts: Object.keys({ ...state.open, ...own.open }).length,
      ...assessHealth(own, device, await loadLastDay(longReads, row, now), now, isEmpty),
    });
  }
  return healths;
}
