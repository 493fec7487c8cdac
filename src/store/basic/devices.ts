import type { Device } from '../../domain/api/devices';
import { DEFAULT_LIMITS, LIMIT_NAMES, type Limits } from '../../domain/metrics/limits';
import type { ApiClient, RequestOptions } from '../http/api-client';
import { toApiError } from '../http/api-error';
import { type Loose, listIn, toFlag, toInstant, toNumber, toRecord, toText } from './loose';

/** Screens find a device by either of its ids, so row 2 must not pass for the device named "2". */
const ID_MARK = 'id~';

export function serverPath(path: string): string {
  return path.replace(`/devices/${ID_MARK}`, '/devices/');
}

export function pathOf(device: Pick<Device, 'id'>, part: string): string {
  return serverPath(`/devices/${encodeURIComponent(device.id)}/${part}`);
}

export function toDevice(row: Loose): Device {
  const id = toText(row.id, row._id, row.uuid, row.deviceId, row.device_id) ?? '';
  return {
    id: ID_MARK + id,
    house_id: ID_MARK + id,
    device_id: toText(row.device_id, row.deviceId) ?? id,
    device_serial: toText(row.device_serial) ?? '',
    name: toText(row.name, row.device_name) ?? '',
    location: toText(row.location),
    is_active: toFlag(row.is_active ?? true),
    device_model: toText(row.device_model) ?? '',
    reading_count: toNumber(row.reading_count) ?? 0,
    last_reading: toInstant(row.last_reading),
    has_key: false,
    created_at: toInstant(row.created_at) ?? '',
  };
}

export async function fetchDevices(client: ApiClient, options: RequestOptions): Promise<Device[]> {
  return listIn(await client.request('/devices', options), 'devices').map(toDevice);
}

/** Just the seven limits, with the default for any that is missing. */
export function toLimits(settings: unknown): Limits {
  const limits = { ...DEFAULT_LIMITS };
  for (const name of LIMIT_NAMES) limits[name] = toNumber(toRecord(settings)[name]) ?? limits[name];
  return limits;
}

export async function fetchLimits(
  client: ApiClient,
  path: string,
  options: RequestOptions,
): Promise<Limits> {
  try {
    const answer = await client.request<Loose>(path, options);
    return toLimits(answer.data ?? answer);
  } catch (cause) {
    // None were ever saved.
    if (toApiError(cause).status === 404) return DEFAULT_LIMITS;
    throw cause;
  }
}
