import type { Display, Displays } from '../../../domain/api/displays';
import type { Resource } from '../../../store/resource';
import { useFarmStore } from '../../../ui/farm-context';

export function useDisplays(): Resource<Displays> {
  return useFarmStore().resource<Displays>('/displays').value;
}

/** In the app, and under `/api`. */
export function displayPath({ id }: Pick<Display, 'id'>): string {
  return `/displays/${id}`;
}
