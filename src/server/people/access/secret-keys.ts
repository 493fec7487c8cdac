import { hash, randomBytes } from 'node:crypto';
import { ORGANISATION_LINK_PREFIX } from '../../../domain/people/accounts';

/** A key's first letters say what it is, so that one look-up finds its holder. */
export const KEY_PREFIXES = {
  device: 'fcd_',
  lorawan: 'fcw_',
  access: 'fct_',
  reset: 'fcr_',
  invitation: 'fci_',
  organisation: ORGANISATION_LINK_PREFIX,
} as const;

/** A key is random enough that a fast hash protects it. */
export function hashKey(key: string): string {
  return hash('sha256', key, 'base64url');
}

export function makeKey(kind: keyof typeof KEY_PREFIXES): { key: string; hash: string } {
  const key = KEY_PREFIXES[kind] + randomBytes(20).toString('hex');
  return { key, hash: hashKey(key) };
}
