import type { Device } from '../../domain/api/devices';
import type { Summary } from '../../domain/api/summary';
import type { Limits } from '../../domain/metrics/limits';
import { byMetric } from '../../domain/metrics/metrics';
import { toIso } from '../../domain/time/durations';
import type { ApiClient, RequestOptions } from '../http/api-client';
import { isUnauthorized, toApiError } from '../http/api-error';
import { NO_VERSION, SUMMARY_PATH } from '../http/poll-loop';
import { readData } from '../http/read-answer';
import { createDeviceWatch, type DeviceWatch } from './device-watch';
import { fetchDevices, fetchLimits, pathOf, toDevice, toLimits } from './devices';
import { type Loose, listIn, toInstant, toNumber, toRecord, toText, toTime } from './loose';
import { toSample } from './readings';

/** Well inside the loop's timeout, so that limits that hang do not cost the readings. */
const LIMITS_TIMEOUT_MS = 4000;

export interface BasicSummary extends Summary {
  devices: Device[];
  /** The devices that are judged by the default limits, because their own could not be loaded. */
  defaulted: Device[];
}

/** The answer's `Date` header is all that such a server tells of its clock. */
async function readDated(response: Response): Promise<{ body: Loose; now: number }> {
  const now = Date.parse(response.headers.get('date') ?? '') || Date.now();
  const answer = await readData<Loose>(response);
  return { body: 'latest_readings' in answer ? answer : toRecord(answer.data), now };
}

function newestByDevice(rows: Loose[]): Map<string | null, Loose> {
  const timeOf = (row: Loose): number => toTime(row.timestamp) ?? 0;
  const oldestFirst = [...rows].sort((a, b) => timeOf(a) - timeOf(b));
  return new Map(oldestFirst.map((row) => [toText(row.device_id), row]));
}

/** Gives a function that fetches the summary, the devices and their limits, and joins them. */
export function createSummaries(
  client: ApiClient,
): (options: RequestOptions) => Promise<BasicSummary> {
  const watches = new Map<string, DeviceWatch>();
  const knownLimits = new Map<string, Limits>();
  let knownDevices: Device[] = [];

  /** A failure here must not hide a reading, unless the whole call is over. */
  function tolerate(cause: unknown): void {
    const error = toApiError(cause);
    if (error.code === 'cancelled' || isUnauthorized(error)) throw error;
  }

  async function refreshLimits(device: Device, signal?: AbortSignal): Promise<void> {
    const options = { signal, timeoutMs: LIMITS_TIMEOUT_MS };
    knownLimits.set(device.id, await fetchLimits(client, pathOf(device, 'settings'), options));
  }

  return async ({ signal, timeoutMs }) => {
    const [{ body, now }, listed] = await Promise.all([
      client.request(SUMMARY_PATH, { signal, timeoutMs, read: readDated }),
      fetchDevices(client, { signal, timeoutMs }).catch(tolerate),
    ]);
    const rows = newestByDevice(listIn(body, 'latest_readings'));
    knownDevices = listed ?? knownDevices;
    // Without the list, the readings themselves say which devices there are.
    const unlisted = [...rows]
      .filter(([id]) => !listed && !knownDevices.some(({ device_id }) => device_id === id))
      .map(([id, row]) => toDevice({ ...row, id }));
    const devices = [...knownDevices, ...unlisted];
    await Promise.all(knownDevices.map((one) => refreshLimits(one, signal).catch(tolerate)));

    const defaulted: Device[] = [];
    const seen = devices.map((device) => {
      const row = rows.get(device.device_id) ?? {};
      const settings = knownLimits.get(device.id) ?? row.settings;
      if (!settings) defaulted.push(device);
      const watch = watches.get(device.id) ?? createDeviceWatch();
      watches.set(device.id, watch);
      return watch({ device, limits: toLimits(settings), sample: toSample(row) }, now);
    });
    const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
    return {
      version: NO_VERSION,
      now: toIso(now),
      server_problem: null,
      farm: { id: '', name: '', timezone: timeZone, simulated: false },
      houses: seen.map(({ house }) => house),
      latest_readings: seen.map(({ latest }) => latest),
      alarms: seen.flatMap(({ open }) => open),
      last_updated: toInstant(body.last_updated),
      recent_readings_24h: toNumber(body.recent_readings_24h) ?? 0,
      averages: byMetric((metric) => toNumber(toRecord(body.averages)[metric])),
      devices,
      defaulted,
    };
  };
}
