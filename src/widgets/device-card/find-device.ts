import type { Alert } from '../../domain/api/alerts';
import type { LatestReading, Summary } from '../../domain/api/summary';

/** `id` is either of a device's ids. */
export function findDevice(summary: Summary, id: string): LatestReading | undefined {
  return summary.latest_readings.find((device) => device.device_id === id || device.id === id);
}

export function deviceOf(summary: Summary, alarm: Alert): LatestReading | undefined {
  return summary.latest_readings.find(({ device_id }) => device_id === alarm.device_id);
}
