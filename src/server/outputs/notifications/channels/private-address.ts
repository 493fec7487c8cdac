/** Keeps an address that a user typed from reaching into the server's own network. */
import { isIP } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import ipaddr from 'ipaddr.js';
import { HttpError } from '../../../platform/http/http-error';
import type { NotifyConfig } from './config';

const LOOK_UP_LIMIT_MS = 3000;

const GLOBAL_V6 = ipaddr.IPv6.parseCIDR('2000::/3');
/** A network with only IPv6 reaches an IPv4 address behind this prefix. */
const NAT64 = ipaddr.IPv6.parseCIDR('64:ff9b::/96');

export function isPrivateAddress(text: string): boolean {
  if (!ipaddr.isValid(text)) return true;
  const address = ipaddr.parse(text);
  if (address instanceof ipaddr.IPv6) {
    if (address.match(NAT64)) return isPrivateAddress(address.toByteArray().slice(-4).join('.'));
    // The library calls all IPv6 space that is not yet assigned unicast.
    if (!address.match(GLOBAL_V6)) return true;
  }
  return address.range() !== 'unicast';
}

/** Whether a service on the internet could know this host, judged by its name alone. */
export function looksPublic(url: string): boolean {
  const host = new URL(url).hostname.replace(/^\[|\]$/g, '');
  if (isIP(host)) return !isPrivateAddress(host);
  return host.includes('.') && !/\.(localhost|local|lan|home|internal|arpa|test)\.?$/.test(host);
}

/** Where the URL leads just now. Null if any of it is private, and that is not allowed. */
export async function allowedAddresses(
  config: Pick<NotifyConfig, 'resolveHost' | 'allowPrivateTargets'>,
  url: URL,
): Promise<string[] | null> {
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const addresses = isIP(host) ? [host] : await config.resolveHost(host);
  return config.allowPrivateTargets || !addresses.some(isPrivateAddress) ? addresses : null;
}

/** A name that does not resolve passes: the farm may be offline, and each send checks again. */
export async function assertAllowedTarget(
  config: NotifyConfig,
  url: string,
  field: string,
): Promise<void> {
  const addresses = await Promise.race([
    allowedAddresses(config, new URL(url)).catch(() => []),
    setTimeout(LOOK_UP_LIMIT_MS, [], { ref: false }),
  ]);
  if (addresses !== null) return;
  const message =
    'That address is on a private network. FARM_ALLOW_PRIVATE_TARGETS=true allows those.';
  throw new HttpError('private_address', message, field);
}
