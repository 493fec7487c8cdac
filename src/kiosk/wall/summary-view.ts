import { computed } from '@preact/signals-react';
import type { Summary } from '../../domain/api/summary';
import { shortName } from '../../i18n/device-name';
import type { FarmStore } from '../../store/farm-store';

/** The same store, with its summary seen through `change`. */
export function withSummary(store: FarmStore, change: (summary: Summary) => Summary): FarmStore {
  const summary = computed(() => {
    const resource = store.summary.value;
    return { ...resource, data: resource.data && change(resource.data) };
  });
  return { ...store, summary };
}

export function withShortNames(summary: Summary): Summary {
  return {
    ...summary,
    houses: summary.houses.map((house) => ({ ...house, name: shortName(house.name) })),
    latest_readings: summary.latest_readings.map((device) => ({
      ...device,
      device_name: shortName(device.device_name),
    })),
    alarms: summary.alarms.map((alarm) => ({
      ...alarm,
      house_name: alarm.house_name && shortName(alarm.house_name),
      device_name: alarm.device_name && shortName(alarm.device_name),
    })),
  };
}
