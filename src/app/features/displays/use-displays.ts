import type { Display, Displays } from '../../../domain/api/displays';
import type { Resource } from '../../../store/resource';
import { useFarmStore } from '../../../ui/farm-context';
import { organisationPath } from '../../base/paths';

/** Under `/api`: the open farm's, or an organisation's office walls. */
export function displaysPath(organisationId?: string): string {
  return `${organisationId ? organisationPath(organisationId) : ''}/displays`;
}

export function useDisplays(organisationId?: string): Resource<Displays> {
  return useFarmStore().resource<Displays>(displaysPath(organisationId)).value;
}

/** In the app, and under `/api`. */
export function displayPath({ id, organisation_id }: Display): string {
  return `${displaysPath(organisation_id)}/${id}`;
}
