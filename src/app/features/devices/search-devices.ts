import type { Device } from '../../../domain/api/devices';
import { foldText } from '../../../domain/metrics/status';

/** By name, id, serial, model or location, however its letters and digits are typed. */
export function searchDevices(devices: readonly Device[], search: string): Device[] {
  const wanted = foldText(search);
  return devices.filter(({ name, device_id, device_serial, device_model, location }) =>
    [name, device_id, device_serial, device_model, location].some((text) =>
      foldText(text ?? '').includes(wanted),
    ),
  );
}
