import type { Alert } from '../../domain/api/alerts';

/** A device's page in the app, and its address under `/api`. Either of its ids serves. */
export function devicePath(deviceId: string): string {
  return `/devices/${encodeURIComponent(deviceId)}`;
}

export function deviceSettingsPath(deviceId: string): string {
  return `${devicePath(deviceId)}/settings`;
}

/** A house's page in the app, and its address under `/api`. */
export function housePath(houseId: string): string {
  return `/houses/${encodeURIComponent(houseId)}`;
}

/** Takes the browser's own path: the router half decodes it, and `#` and `%23` come out alike. */
export function deviceIdIn(pathname: string): string {
  const [, , part = ''] = pathname.split('/');
  try {
    return decodeURIComponent(part);
  } catch {
    // Typed by hand, with a bare `%`.
    return part;
  }
}

/** The page that shows an alarm. Only a house's page tells one probe from another. */
export function alarmPath({ device_id, house_id, sensors }: Alert): string {
  if (house_id && sensors.some(({ label }) => label)) return housePath(house_id);
  return device_id === null ? '/' : devicePath(device_id);
}

export const TOLD_PATH = '/how-i-am-told';

/** An organisation's page in the app, and its address under `/api`. */
export function organisationPath(id: string): string {
  return `/organisations/${encodeURIComponent(id)}`;
}
