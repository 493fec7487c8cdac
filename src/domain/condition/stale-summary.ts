import type { LatestReading, Summary } from '../api/summary';
import { byMetric } from '../metrics/metrics';

export function staleDevice(device: LatestReading): LatestReading {
  return {
    ...device,
    online: false,
    connection: device.connection === 'waiting' ? 'waiting' : 'offline',
    statuses: byMetric((metric) =>
      device[metric] === undefined && device.statuses[metric] === 'none' ? 'none' : 'stale',
    ),
    heat_index: undefined,
  };
}

/** The same values and alarms, with nothing left that could be shown as fine. */
export function staleSummary(summary: Summary): Summary {
  return { ...summary, latest_readings: summary.latest_readings.map(staleDevice) };
}
