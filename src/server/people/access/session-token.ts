import { randomBytes, subtle } from 'node:crypto';
import { type CryptoKey, jwtVerify, SignJWT } from 'jose';
import type { SessionClaims } from '../../../domain/people/accounts';
import { DAY_MS, SECOND_MS } from '../../../domain/time/durations';
import { sharedSecret } from '../../platform/db/secrets';
import type { Database } from '../../platform/db/tables';
import type { UsersTable } from '../tables';

const SESSION_MS = 7 * DAY_MS;

type Claims = SessionClaims & { version: number };

interface Signer {
  sessionKey: CryptoKey;
  clock: () => number;
}

/** Imported once: given bytes, jose would import them for each request. */
export async function loadSessionKey(db: Database): Promise<CryptoKey> {
  const secret = await sharedSecret(db, 'session', () => randomBytes(32).toString('hex'));
  const algorithm = { name: 'HMAC', hash: 'SHA-256' };
  return subtle.importKey('raw', Buffer.from(secret, 'hex'), algorithm, false, ['sign', 'verify']);
}

export function signSession(context: Signer, user: UsersTable): Promise<string> {
  const claims: Claims = {
    userId: user.id,
    username: user.username,
    email: user.email,
    role: user.role,
    version: user.token_version,
    exp: Math.floor((context.clock() + SESSION_MS) / SECOND_MS),
  };
  return new SignJWT({ ...claims }).setProtectedHeader({ alg: 'HS256' }).sign(context.sessionKey);
}

/** Null for a token that is forged, damaged or past its time. */
export async function readSession(context: Signer, token: string): Promise<Claims | null> {
  const options = { algorithms: ['HS256'], currentDate: new Date(context.clock()) };
  const verified = await jwtVerify<Claims>(token, context.sessionKey, options).catch(() => null);
  return verified?.payload ?? null;
}
