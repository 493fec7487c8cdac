import type { I18n } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import { isolateName } from './isolate';

/** A device's name, or 'Device' and its id when it has none. */
export function deviceName(
  i18n: I18n,
  device: { device_id: string; device_name: string | null },
): string {
  const id = isolateName(i18n, device.device_id);
  return device.device_name || i18n._(msg`Device ${id}`);
}

/** A basic server may name neither a device nor, therefore, its house. */
export function houseName(i18n: I18n, house: { device_id: string; name: string }): string {
  return deviceName(i18n, { device_id: house.device_id, device_name: house.name });
}
