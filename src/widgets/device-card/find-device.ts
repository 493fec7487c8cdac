import type { LatestReading, Summary } from '../../domain/api/summary';
import { findHouse, type ShownHouse, showDevice } from '../../domain/condition/shown-house';

/** `id` is either of a device's ids. */
export function findDevice(summary: Summary, id: string): LatestReading | undefined {
  return summary.latest_readings.find((device) => device.device_id === id || device.id === id);
}

/** What a widget is about. A house goes before a device. */
export interface Subject {
  houseId?: string;
  /** The device's UUID or its `device_id`. */
  deviceId?: string;
}

export function findSubject(
  summary: Summary,
  { houseId, deviceId }: Subject,
): ShownHouse | undefined {
  if (houseId) return findHouse(summary, houseId);
  const device = deviceId ? findDevice(summary, deviceId) : undefined;
  return device && showDevice(summary, device);
}
