import type { Device } from '../../domain/api/devices';
import { toPlainDigits } from '../../domain/typed-number';

const fold = (text: string | null): string => toPlainDigits(text ?? '').toLowerCase();

/** By name, id, serial, model or location, in any case and any digits. */
export function searchDevices(devices: readonly Device[], search: string): Device[] {
  const wanted = fold(search);
  return devices.filter(({ name, device_id, device_serial, device_model, location }) =>
    [name, device_id, device_serial, device_model, location].some((text) =>
      fold(text).includes(wanted),
    ),
  );
}
