import { computed } from '@preact/signals-react';
import type { Summary } from '../../domain/api/summary';
import { nameShortener } from '../../i18n/short-names';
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
  const { houses, latest_readings: devices, alarms } = summary;
  const shorten = nameShortener([
    ...houses.map(({ name }) => name),
    ...devices.map(({ device_name }) => device_name),
  ]);
  return {
    ...summary,
    houses: houses.map((house) => ({ ...house, name: shorten(house.name) })),
    latest_readings: devices.map((device) => ({
      ...device,
      device_name: shorten(device.device_name),
    })),
    alarms: alarms.map((alarm) => ({
      ...alarm,
      house_name: alarm.house_name && shorten(alarm.house_name),
      device_name: alarm.device_name && shorten(alarm.device_name),
    })),
  };
}
