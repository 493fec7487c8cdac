export const CATALOGUE_PATH = '/admin/registered-devices';

export function entryPath(id: string): string {
  return `${CATALOGUE_PATH}/${encodeURIComponent(id)}`;
}
