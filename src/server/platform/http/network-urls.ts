import { networkInterfaces } from 'node:os';

const EVERY_NETWORK = ['0.0.0.0', '::'];

/** The addresses at which other machines reach a server that listens on every network. */
export function networkUrls(host: string, url: string): string[] {
  if (!EVERY_NETWORK.includes(host)) return [];
  return Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ family, internal }) => family === 'IPv4' && !internal)
    .map(({ address }) => url.replace(new URL(url).hostname, address));
}
