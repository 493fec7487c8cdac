import http, { type OutgoingHttpHeaders } from 'node:http';
import https from 'node:https';
import { isIP, type LookupFunction } from 'node:net';
import type { Failure } from './channel';
import type { NotifyConfig } from './config';
import { allowedAddresses } from './private-address';

interface Post {
  url: string;
  headers: OutgoingHttpHeaders;
  body: string | Buffer;
  /** The statuses that mean that the address is dead for good. */
  goneOn: readonly number[];
}

/** Asking the resolver a second time could give another address than the one that was checked. */
function pinnedTo(addresses: string[]): LookupFunction {
  const all = addresses.map((address) => ({ address, family: isIP(address) }));
  return (_name, options, answer) =>
    setImmediate(() => answer(null, options.all ? all : (addresses[0] ?? ''), all[0]?.family));
}

function failureOf(status: number, goneOn: readonly number[]): Failure | null {
  if (status >= 200 && status < 300) return null;
  const detail = `HTTP ${status}`;
  if (goneOn.includes(status)) return { problem: 'gone', detail };
  return { problem: status >= 300 && status < 400 ? 'redirected' : 'refused', detail };
}

/** The only way out to an address that a user chose. It follows no redirect, and reads no body. */
export async function guardedPost(
  config: NotifyConfig,
  { url, headers, body, goneOn }: Post,
  signal: AbortSignal,
): Promise<Failure | null> {
  const target = new URL(url);
  const addresses = await allowedAddresses(config, target);
  if (addresses === null) return { problem: 'private_address' };
  signal.throwIfAborted();

  const options = { method: 'POST', headers, signal, agent: false, lookup: pinnedTo(addresses) };
  const { request } = target.protocol === 'https:' ? https : http;
  return new Promise((resolve, reject) => {
    request(target, options, (response) => {
      resolve(failureOf(response.statusCode ?? 0, goneOn));
      response.destroy();
    })
      .on('error', reject)
      .end(body);
  });
}
