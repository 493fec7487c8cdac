import http, { type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import https from 'node:https';
import { isIP, type LookupFunction } from 'node:net';
import { json } from 'node:stream/consumers';
import { readRetryAfter } from '../../../../domain/notifications/retries';
import type { Failure, Result } from './channel';
import type { NotifyConfig, NotifyContext } from './config';
import { allowedAddresses } from './private-address';

interface Call {
  url: string;
  headers?: OutgoingHttpHeaders;
  /** Without one it is a GET. */
  body?: string | Buffer;
}

/** Asking the resolver a second time could give another address than the one that was checked. */
function pinnedTo(addresses: string[]): LookupFunction {
  const all = addresses.map((address) => ({ address, family: isIP(address) }));
  return (_name, options, answer) =>
    setImmediate(() => answer(null, options.all ? all : (addresses[0] ?? ''), all[0]?.family));
}

/** The only way out to an address that a user chose. It follows no redirect. Null if private. */
export async function guardedRequest(
  config: NotifyConfig,
  { url, headers, body }: Call,
  signal: AbortSignal,
): Promise<IncomingMessage | null> {
  const target = new URL(url);
  const addresses = await allowedAddresses(config, target);
  if (addresses === null) return null;
  signal.throwIfAborted();

  const method = body === undefined ? 'GET' : 'POST';
  const options = { method, headers, signal, agent: false, lookup: pinnedTo(addresses) };
  const { request } = target.protocol === 'https:' ? https : http;
  return new Promise((resolve, reject) => {
    request(target, options, resolve).on('error', reject).end(body);
  });
}

function failureOf({ statusCode: status = 0, headers }: IncomingMessage, now: number) {
  if (status >= 200 && status < 300) return null;
  const refusal = status === 429 ? 'too_fast' : 'refused';
  const failure: Failure = {
    problem: status >= 300 && status < 400 ? 'redirected' : refusal,
    detail: `HTTP ${status}`,
    retryAfterMs: readRetryAfter(headers['retry-after'], now),
  };
  return failure;
}

/** It reads no body. `goneOn` are the statuses that mean that the address is dead for good. */
export async function guardedCall(
  { notify, clock }: NotifyContext,
  { goneOn = [], ...call }: Call & { goneOn?: readonly number[] },
  signal: AbortSignal,
): Promise<Result> {
  const response = await guardedRequest(notify, call, signal);
  if (!response) return { problem: 'private_address' };
  response.destroy();
  const failure = failureOf(response, clock());
  if (failure && goneOn.includes(response.statusCode ?? 0)) return { ...failure, problem: 'gone' };
  return failure ?? {};
}

/** Calls Telegram or Twilio. Only the operator can name other hosts for them, so any will do. */
export async function callService(
  { notify, clock }: NotifyContext,
  call: Call,
  signal: AbortSignal,
): Promise<{ status: number; body: unknown; failure: Failure | null }> {
  const response = await guardedRequest({ ...notify, allowPrivateTargets: true }, call, signal);
  if (!response) throw new Error('The service has no address.');
  const body = await json(response).catch(() => null);
  signal.throwIfAborted();
  return { status: response.statusCode ?? 0, body, failure: failureOf(response, clock()) };
}
