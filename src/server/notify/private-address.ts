/** Keeps an address that a user typed from reaching into the server's own network. */
import { BlockList, isIP } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { Refusal } from '../http/refusal';
import type { NotifyConfig } from './config';

const LOOK_UP_LIMIT_MS = 3000;

// IANA's special-purpose ranges that are not reachable across the internet, and multicast.
const SPECIAL_V4 = [
  '0.0.0.0/8',
  '10.0.0.0/8',
  '100.64.0.0/10',
  '127.0.0.0/8',
  '169.254.0.0/16',
  '172.16.0.0/12',
  '192.0.0.0/24',
  '192.0.2.0/24',
  '192.168.0.0/16',
  '198.18.0.0/15',
  '198.51.100.0/24',
  '203.0.113.0/24',
  '224.0.0.0/3',
];
const SPECIAL_V6 = ['2001::/23', '2001:db8::/32', '2002::/16'];
/** A network with only IPv6 reaches an IPv4 address behind this prefix. */
const NAT64 = '64:ff9b::';

function listOf(family: 'ipv4' | 'ipv6', ranges: string[]): BlockList {
  const list = new BlockList();
  for (const [network = '', bits] of ranges.map((range) => range.split('/'))) {
    list.addSubnet(network, Number(bits), family);
  }
  return list;
}

function behindNat64(range: string): string {
  return NAT64 + range.replace(/\d+$/, (bits) => String(Number(bits) + 96));
}

const specialV4 = listOf('ipv4', SPECIAL_V4);
const globalV6 = listOf('ipv6', ['2000::/3', `${NAT64}/96`]);
const specialV6 = listOf('ipv6', [...SPECIAL_V6, ...SPECIAL_V4.map(behindNat64)]);

export function isPrivateAddress(address: string): boolean {
  if (isIP(address) === 4) return specialV4.check(address, 'ipv4');
  return !globalV6.check(address, 'ipv6') || specialV6.check(address, 'ipv6');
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
  throw new Refusal('private_address', message, field);
}
