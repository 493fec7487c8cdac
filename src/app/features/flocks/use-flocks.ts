import type { Flock, Flocks } from '../../../domain/api/flocks';
import type { House } from '../../../domain/api/houses';
import type { Resource } from '../../../store/resource';
import { useFarmStore } from '../../../ui/farm-context';

/** Newest first. */
export function useFlocks(): Resource<Flock[]> {
  const resource = useFarmStore().resource<Flocks>('/flocks').value;
  return { ...resource, data: resource.data?.flocks };
}

/** A weather station has a house of its own, in which no flock is placed. */
export function useBirdHouses(): House[] {
  const houses = useFarmStore().summary.value.data?.houses ?? [];
  return houses.filter(({ sensors }) => {
    const uses = sensors.map(({ use }) => use);
    return uses.includes('alarm') || !uses.includes('outside');
  });
}
