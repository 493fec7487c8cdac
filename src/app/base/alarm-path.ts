import type { Alert } from '../../domain/api/alerts';
import { devicePath } from './paths';

/** The page that shows an alarm. */
export function alarmPath({ device_id: id }: Pick<Alert, 'device_id'>): string {
  return id === null ? '/' : devicePath(id);
}
