import { deviceStateOf } from '../../../domain/alarms/watch-state';
import type { DeviceHealth } from '../../../domain/api/health';
import { modeAt } from '../../../domain/flocks/modes';
import { assessHealth, countedSensors } from '../../../domain/health/assess-health';
import { toIso } from '../../../domain/time/durations';
import type { Context } from '../../platform/context';
import type { DeviceRow } from '../../things/houses/device-rows';
import { deviceIn, loadWatches } from '../../things/houses/watches';
import { loadLastDay } from './last-day';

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
    const day = await loadLastDay(longReads, row, countedSensors(own, device, now), now);
    healths.push({
      id: device.id,
      device_id: device.device_id,
      name: device.name,
      location: device.location,
      last_reading: toIso(device.last_reading_at),
      unresolved_alerts: Object.keys({ ...state.open, ...own.open }).length,
      ...assessHealth(own, device, day, now, isEmpty),
    });
  }
  return healths;
}
