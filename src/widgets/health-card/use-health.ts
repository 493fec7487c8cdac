import type { DeviceHealth, FarmHealth } from '../../domain/api/health';
import type { LatestReading } from '../../domain/api/summary';
import { healthStatus } from '../../domain/codes/health-score';
import { connectionOf } from '../../domain/condition/farm-condition';
import type { Resource } from '../../store/resource';
import { useFarmStore } from '../../ui/farm-context';
import { findDevice } from '../device-card/find-device';

interface Health extends Resource<DeviceHealth[]> {
  /** False while the server does not answer, when the records are only the last known. */
  isCurrent: boolean;
}

/** The summary learns of a silence seconds before the health record does. */
function withSilence(health: DeviceHealth, device: LatestReading | undefined): DeviceHealth {
  if (!device || connectionOf(device) !== 'offline') return health;
  const score = device.mode === 'empty' ? null : 0;
  return {
    ...health,
    connection: 'offline',
    health_status: healthStatus(score),
    latest_health_score: score,
  };
}

/** Every device's health, from one request that all cards share. */
export function useHealth(): Health {
  const store = useFarmStore();
  const resource = store.resource<FarmHealth>('/devices/health').value;
  const summary = store.summary.value.data;
  const isCurrent = store.link.value === 'live' && !resource.error;
  const data = resource.data?.devices.map((health): DeviceHealth => {
    if (!isCurrent) return { ...health, health_status: 'unknown' };
    return withSilence(health, summary && findDevice(summary, health.id));
  });
  return { ...resource, data, isCurrent };
}
