import type { DeviceHealth } from '../../../domain/api/health';
import { assessHealth } from '../../../domain/health/assess-health';
import { toIso } from '../../../domain/time/durations';
import type { Context } from '../../platform/context';
import type { DeviceRow } from '../../things/devices/devices';
import { loadWatches } from '../../things/devices/watches';
import { emptyDay, loadDeviceDays } from './device-days';

export async function loadHealth(
  { db, longReads, clock }: Context,
  devices: readonly DeviceRow[],
): Promise<DeviceHealth[]> {
  // Taken before the long read, during which a healthy device's state would seem to grow old.
  const now = clock();
  const watches = await loadWatches(db, devices);
  const numbers = devices.map(({ number }) => number);
  const days = await loadDeviceDays(longReads, numbers, now);
  return watches.map(({ device, state, rules }) => ({
    id: device.id,
    device_id: device.device_id,
    name: device.name,
    location: device.location,
    last_reading: toIso(device.last_reading_at),
    unresolved_alerts: Object.keys(state.open).length,
    ...assessHealth(state, rules, days.get(device.number) ?? emptyDay(), now),
  }));
}
