import type { Summary } from '../../domain/api/summary';
import type { ApiClient } from './api-client';
import { unreadableAnswer } from './api-error';

export const SUMMARY_PATH = '/dashboard/summary';

export interface SummaryRequest {
  /** Asks the server to answer only on a change from version `since`, or after `wait` seconds. */
  hold?: { wait: number; since: number };
  timeoutMs: number;
  signal: AbortSignal;
}

/** Enough to tell a summary from other JSON, or from what another release left in a cache. */
export function isSummary(value: unknown): value is Summary {
  const { version, now, farm, alarms, latest_readings: devices }: Partial<Summary> = Object(value);
  return (
    typeof version === 'number' &&
    Number.isFinite(Date.parse(now ?? '')) &&
    typeof farm?.timezone === 'string' &&
    Array.isArray(alarms) &&
    Array.isArray(devices) &&
    devices.every((device) => Boolean(device?.statuses))
  );
}

export async function fetchSummary(client: ApiClient, request: SummaryRequest): Promise<Summary> {
  const { hold, timeoutMs, signal } = request;
  const answer = await client.request(SUMMARY_PATH, { query: hold, timeoutMs, signal });
  if (!isSummary(answer)) throw unreadableAnswer(200);
  return answer;
}
