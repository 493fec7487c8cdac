import type { Flock, Flocks } from '../../domain/api/flocks';
import type { Resource } from '../../store/resource';
import { useFarmStore } from '../../ui/farm-context';

/** Newest first. */
export function useFlocks(): Resource<Flock[]> {
  const resource = useFarmStore().resource<Flocks>('/flocks').value;
  return { ...resource, data: resource.data?.flocks };
}
