import type { Summary } from '../../../domain/api/summary';

/** No device has sent a usable reading. A call that was refused does not count as one. */
export function isFirstRun({ latest_readings: devices }: Summary): boolean {
  return devices.every(({ connection, timestamp }) => connection === 'waiting' || !timestamp);
}
