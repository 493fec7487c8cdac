import type { Device } from '../../../domain/api/devices';
import type { Resource } from '../../../store/resource';
import { useFarmStore } from '../../../ui/farm-context';

/** The farm's devices, with what the summary lacks: serial, model, key and reading count. */
export function useDevices(): Resource<Device[]> {
  const resource = useFarmStore().resource<{ devices: Device[] }>('/devices').value;
  return { ...resource, data: resource.data?.devices };
}
