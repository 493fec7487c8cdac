import { ofetch } from 'ofetch';
import { errorSchema } from '../../../domain/api/common';
import { type Receipt, receiptSchema, type SentReading } from '../../../domain/api/ingest';
import { MINUTE_MS } from '../../../domain/time/durations';

export interface DeviceAccess {
  /** The server's address, without `/api`. */
  url: string;
  key: string;
}

interface CallOptions {
  method?: 'GET' | 'POST' | 'PUT';
  token?: string;
  query?: object;
  body?: object;
  timeoutMs?: number;
}

const DEFAULT_TIMEOUT_MS = 2 * MINUTE_MS;

/** A call that failed. The message is fit to show; `status` is 0 when nothing answered. */
export class CallError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }

  /** Whether the same call may work later. */
  get passing(): boolean {
    return [0, 408, 429].includes(this.status) || this.status >= 500;
  }
}

function rootCause(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error.cause) return rootCause(error.cause);
  return 'code' in error && typeof error.code === 'string' ? error.code : error.message;
}

/** OpenSSL's codes for a certificate whose issuer is not known. */
const UNKNOWN_ISSUER = /SELF_SIGNED|UNABLE_TO_(VERIFY_LEAF|GET_ISSUER)/;

function unreachable(url: string, cause: string): CallError {
  const advice = UNKNOWN_ISSUER.test(cause)
    ? " To trust its certificate, name the issuer's PEM file in NODE_EXTRA_CA_CERTS."
    : '';
  return new CallError(0, `Cannot reach ${url} (${cause}).${advice}`);
}

function notOurServer(url: string, status: number): CallError {
  return new CallError(status, `${url} answered ${status}, but not as a Farm Climate server does.`);
}

/** Calls the API over HTTP, as any outside program would. */
export async function callApi<T>(url: string, path: string, options: CallOptions): Promise<T> {
  const { method = 'POST', token, query, body, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  const response = await ofetch
    .raw<T>(`${url}/api${path}`, {
      method,
      query,
      body,
      headers: token ? { authorization: `Bearer ${token}` } : {},
      timeout: timeoutMs,
      redirect: 'manual',
      retry: false,
      ignoreResponseError: true,
    })
    .catch((error: unknown) => {
      throw unreachable(url, rootCause(error));
    });

  const { ok, status, headers, _data: data } = response;
  if (ok && data !== undefined) return data;
  const movedTo = headers.get('location');
  if (movedTo) throw new CallError(status, `${url} redirects to ${movedTo}: use that server.`);
  const message = errorSchema.pick({ message: true }).safeParse(data).data?.message;
  if (message === undefined) throw notOurServer(url, status);
  const what = status === 401 || status === 403 ? 'refused the key' : `answered ${status}`;
  throw new CallError(status, `${url} ${what}: ${message}`);
}

export async function sendReadings(
  { url, key }: DeviceAccess,
  path: '/ingest' | '/devices/self/history',
  body: SentReading | SentReading[],
  options: Pick<CallOptions, 'timeoutMs' | 'query'> = {},
): Promise<Receipt> {
  const receipt = receiptSchema.safeParse(
    await callApi(url, path, { ...options, token: key, body }),
  );
  if (!receipt.success) throw notOurServer(url, 200);
  return receipt.data;
}
