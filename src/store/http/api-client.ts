import { ofetch } from 'ofetch';
import { SECOND_MS } from '../../domain/time/durations';
import { ApiError, toApiError } from './api-error';
import { readCounted, readData, readFailure } from './read-answer';

const DEFAULT_TIMEOUT_MS = 30 * SECOND_MS;

/** Undefined values are left out of the address. */
export type Query = Record<string, string | number | boolean | undefined>;

export interface RequestOptions {
  method?: 'GET' | 'POST' | 'PUT' | 'DELETE';
  query?: Query;
  body?: object;
  signal?: AbortSignal;
  /** Sends no token and needs none: login, register and pairing. */
  anonymous?: boolean;
  /** For a page of a list: gives `Counted`, with the total from the answer's header. */
  counted?: boolean;
  /** When to give up, with code `network`. 30 seconds unless set. */
  timeoutMs?: number;
  idempotencyKey?: string;
}

interface Reader<T> {
  /** Reads a good answer, in place of the usual strict JSON. */
  read?: (response: Response) => Promise<T>;
}

export interface ApiClientOptions {
  /** The server's origin, without `/api`. Empty for the page's own. */
  server: string;
  token: () => string | null | Promise<string | null>;
  farmId?: () => string | null;
  /** Called when the server refuses a token, once however many requests carried it. */
  onUnauthorized?: () => void;
}

/** Every call rejects with an `ApiError`, and with nothing else. */
export interface ApiClient {
  request<T>(path: string, options?: RequestOptions & Reader<T>): Promise<T>;
  /** A good answer with its body unread, for headers and downloads. */
  raw(path: string, options?: RequestOptions): Promise<Response>;
  /** Ends every call in flight with code `cancelled`. */
  cancelAll(): void;
}

export function createApiClient(config: ApiClientOptions): ApiClient {
  const base = `${config.server.replace(/\/+$/, '')}/api`;
  const inFlight = new Set<() => void>();
  let refusedToken: string | null = null;

  function send(path: string, options: RequestOptions, token: string | null): Promise<Response> {
    const headers: Record<string, string> = {};
    const farmId = token && config.farmId?.();
    if (token) headers.authorization = `Bearer ${token}`;
    if (farmId) headers['x-farm-id'] = farmId;
    const { method, query, body, signal, idempotencyKey } = options;
    if (idempotencyKey) headers['idempotency-key'] = idempotencyKey;
    return ofetch.raw(`${base}${path}`, {
      method,
      query,
      body,
      signal,
      headers,
      // A cached summary would pass for a live one, and the cache queues equal requests.
      cache: 'no-store',
      retry: false,
      ignoreResponseError: true,
      // Left unread, because ofetch's own reader takes any text for data.
      responseType: 'stream',
    });
  }

  async function sendWithToken(path: string, options: RequestOptions): Promise<Response> {
    const token = await config.token();
    if (!token) throw new ApiError(0, 'no_token', 'No authentication token available');
    const response = await send(path, options, token);
    if (response.ok) refusedToken = null;
    if (response.status !== 401) return response;

    const failure = await readFailure(response);
    if (refusedToken !== token) {
      refusedToken = token;
      // Later, because the hook may cancel every call, and this one should keep its cause.
      setTimeout(() => config.onUnauthorized?.());
    }
    throw failure;
  }

  function call<T>(
    path: string,
    options: RequestOptions,
    read: (response: Response) => Promise<T>,
  ): Promise<T> {
    const controller = new AbortController();
    const sent = { ...options, signal: controller.signal };

    async function exchange(): Promise<T> {
      const response = await (sent.anonymous ? send(path, sent, null) : sendWithToken(path, sent));
      if (!response.ok) throw await readFailure(response);
      return read(response);
    }

    // Settled from outside too, because a token function that hangs heeds no signal.
    return new Promise<T>((resolve, reject) => {
      const release = (): void => {
        clearTimeout(timer);
        inFlight.delete(cancel);
        options.signal?.removeEventListener('abort', cancel);
      };
      const fail = (cause: unknown): void => {
        release();
        controller.abort();
        reject(toApiError(cause));
      };
      const cancel = (): void => fail(new ApiError(0, 'cancelled', 'The request was cancelled'));
      const timer = setTimeout(fail, options.timeoutMs ?? DEFAULT_TIMEOUT_MS);
      if (options.signal?.aborted) return cancel();

      inFlight.add(cancel);
      options.signal?.addEventListener('abort', cancel);
      exchange().then((result) => {
        release();
        resolve(result);
      }, fail);
    });
  }

  return {
    request: <T>(path: string, options: RequestOptions & Reader<T> = {}) =>
      call<T>(path, options, options.read ?? (options.counted ? readCounted : readData)),
    raw: (path, options = {}) => call(path, options, async (response) => response),
    cancelAll: () => {
      for (const cancel of [...inFlight]) cancel();
    },
  };
}
