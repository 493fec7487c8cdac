import type { Flock, Flocks } from '../../../domain/api/flocks';
import type { LatestReading } from '../../../domain/api/summary';
import type { Resource } from '../../../store/resource';
import { useFarmStore } from '../../../ui/farm-context';

/** Newest first. */
export function useFlocks(): Resource<Flock[]> {
  const resource = useFarmStore().resource<Flocks>('/flocks').value;
  return { ...resource, data: resource.data?.flocks };
}

/** Those that it is in now, or else those that it was or will be in. */
export function useHousesOf(flock: Flock): LatestReading[] {
  const ids = flock.state === 'current' ? flock.present_in : flock.devices;
  const houses = useFarmStore().summary.value.data?.latest_readings ?? [];
  return houses.filter(({ device_id }) => ids.includes(device_id));
}
