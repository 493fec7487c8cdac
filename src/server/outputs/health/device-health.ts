import { deviceStateOf, type HouseState } from '../../../domain/alarms/watch-state';
import type { DeviceHealth } from '../../../domain/api/health';
import { ALARM_KINDS, alarmMetric } from '../../../domain/codes/alarm-kinds';
import { modeAt } from '../../../domain/flocks/modes';
import { assessHealth, countedSensors } from '../../../domain/health/assess-health';
import type { Sensor } from '../../../domain/metrics/sensors';
import { toIso } from '../../../domain/time/durations';
import type { Context } from '../../platform/context';
import type { DeviceRow } from '../../things/houses/device-rows';
import { deviceIn, loadWatches } from '../../things/houses/watches';
import { loadLastDay } from './last-day';

/** Those of the house's open alarms that are about something that these sensors watch. */
function countHouseAlarms({ open }: HouseState, sensors: readonly Sensor[]): number {
  const watched = sensors.filter(({ use }) => use === 'alarm').map(({ metric }) => metric);
  return ALARM_KINDS.filter((kind) => {
    const metric = alarmMetric(kind);
    return open[kind] && (!metric || watched.includes(metric));
  }).length;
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
    const day = await loadLastDay(longReads, row, countedSensors(own, device, now), now);
    healths.push({
      id: device.id,
      device_id: device.device_id,
      name: device.name,
      location: device.location,
      last_reading: toIso(device.last_reading_at),
      unresolved_alerts: Object.keys(own.open).length + countHouseAlarms(state, device.sensors),
      ...assessHealth(own, device, day, now, isEmpty),
    });
  }
  return healths;
}
