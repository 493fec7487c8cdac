import type { ConnectionChange, DeviceConnection } from '../../../../domain/api/connecting';
import type { Resource } from '../../../../store/resource';
import { useFarmStore } from '../../../../ui/farm-context';
import { devicePath } from '../../../base/paths';

export interface Connecting {
  resource: Resource<DeviceConnection>;
  save(change: ConnectionChange): Promise<void>;
}

export function useConnection(deviceId: string): Connecting {
  const store = useFarmStore();
  const path = `${devicePath(deviceId)}/connection`;
  return {
    resource: store.resource<DeviceConnection>(path).value,
    async save(body) {
      await store.client.request(path, { method: 'PUT', body });
      await store.refresh();
    },
  };
}
