import { MINUTE_MS } from '../../domain/time/durations';
import type { ApiClient, RequestOptions } from './api-client';
import { toApiError } from './api-error';

/** Later than this, the same call is a new wish. */
const REPEAT_WITHIN_MS = 10 * MINUTE_MS;

const NO_ANSWER = ['network', 'unavailable', 'server_error'];

/** Not `randomUUID`, which a page served over plain HTTP lacks. */
export const newKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');

/**
 * A POST whose answer was lost may have been carried out. Made again, it goes
 * with the same key, and the server answers it without acting twice.
 */
export function repeatSafely(client: ApiClient): ApiClient {
  let lost: { call: string; key: string; at: number } | undefined;

  async function request<T>(path: string, options: RequestOptions = {}): Promise<T> {
    const isOld = lost && performance.now() - lost.at > REPEAT_WITHIN_MS;
    // What the lost call made may be what is deleted.
    if (isOld || options.method === 'DELETE') lost = undefined;
    if (options.method !== 'POST') return client.request<T>(path, options);
    const call = JSON.stringify([path, options.query, options.body]);
    const key = lost?.call === call ? lost.key : newKey();
    if (lost?.call === call) lost = undefined;
    try {
      return await client.request<T>(path, { ...options, idempotencyKey: key });
    } catch (cause) {
      if (NO_ANSWER.includes(toApiError(cause).code)) lost = { call, key, at: performance.now() };
      throw cause;
    }
  }

  return { ...client, request };
}
