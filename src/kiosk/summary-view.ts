import { computed } from '@preact/signals-react';
import type { Summary } from '../domain/api/summary';
import type { FarmStore } from '../store/farm-store';

/** Every layout has room for a name of this length. */
const LONGEST_NAME = 60;
const KEPT_ENDING = 16;

/** The same store, with its summary seen through `change`. */
export function withSummary(store: FarmStore, change: (summary: Summary) => Summary): FarmStore {
  const summary = computed(() => {
    const resource = store.summary.value;
    return { ...resource, data: resource.data && change(resource.data) };
  });
  return { ...store, summary };
}

/** Drops the middle, since long names often differ only in a number at their end. */
export function shortName(name: string): string {
  const letters = Array.from(name);
  if (letters.length <= LONGEST_NAME) return name;
  const start = letters.slice(0, LONGEST_NAME - KEPT_ENDING - 1);
  return [...start, '…', ...letters.slice(-KEPT_ENDING)].join('');
}

export function withShortNames(summary: Summary): Summary {
  return {
    ...summary,
    latest_readings: summary.latest_readings.map((device) => ({
      ...device,
      device_name: shortName(device.device_name),
    })),
    alarms: summary.alarms.map((alarm) => ({
      ...alarm,
      device_name: alarm.device_name && shortName(alarm.device_name),
    })),
  };
}
