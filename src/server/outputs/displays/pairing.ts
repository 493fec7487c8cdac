/*
 * A screen is given its token first, with a code to show. The token is worth nothing until an
 * operator enters that code, so no secret is stored, or sent twice.
 */
import { randomInt } from 'node:crypto';
import QRCode from 'qrcode';
import type { Pairing, PairingState } from '../../../domain/api/displays';
import { PAIRING_CODE_DIGITS, readPairingCode } from '../../../domain/codes/displays';
import { MINUTE_MS, toIso } from '../../../domain/time/durations';
import { hashKey, makeKey } from '../../people/access/secret-keys';
import type { Context } from '../../platform/context';
import type { Commit } from '../../platform/db/commit';
import { HttpError } from '../../platform/http/http-error';

const CODE_LIFE_MS = 10 * MINUTE_MS;
/** Enough for every screen behind one proxy, and too few to make a guess worth trying. */
const MAX_CODES_AN_ADDRESS = 60;

async function reserveCode(
  { db }: Commit,
  tokenHash: string,
  address: string,
  now: number,
): Promise<string> {
  await db.deleteFrom('pairings').where('expires_at', '<=', now).execute();
  const live = await db
    .selectFrom('pairings')
    .select('code')
    .where('address', '=', address)
    .execute();
  if (live.length >= MAX_CODES_AN_ADDRESS) {
    throw new HttpError('rate_limited', 'Too many pairing codes were asked for. Wait ten minutes.');
  }
  for (;;) {
    const code = String(randomInt(10 ** PAIRING_CODE_DIGITS)).padStart(PAIRING_CODE_DIGITS, '0');
    const reserved = await db
      .insertInto('pairings')
      .values({ code, token_hash: tokenHash, address, expires_at: now + CODE_LIFE_MS })
      .onConflict((conflict) => conflict.column('code').doNothing())
      .returning('code')
      .executeTakeFirst();
    if (reserved) return code;
  }
}

export async function startPairing(
  context: Context,
  screen: { address: string; origin: string },
): Promise<Pairing> {
  const now = context.clock();
  const { key, hash } = makeKey('access');
  const code = await context.commit((commit) => reserveCode(commit, hash, screen.address, now));
  const url = `${context.publicUrl ?? screen.origin}/displays`;
  const picture = await QRCode.toString(`${url}?code=${code}`, { type: 'svg' });
  const qr = `data:image/svg+xml;base64,${Buffer.from(picture).toString('base64')}`;
  return { code, token: key, url, qr, expires_at: toIso(now + CODE_LIFE_MS) };
}

export async function pairingState({ db, clock }: Context, token: string): Promise<PairingState> {
  const hash = hashKey(token);
  // In this order, so that a code entered between the two reads is not taken for expired.
  const pairing = await db
    .selectFrom('pairings')
    .select('expires_at')
    .where('token_hash', '=', hash)
    .executeTakeFirst();
  if (pairing && pairing.expires_at > clock()) return { state: 'waiting' };
  const tokens = db.selectFrom('access_tokens').select('id').where('token_hash', '=', hash);
  const walls = db.selectFrom('walls').select('id').where('token_hash', '=', hash);
  return { state: (await tokens.union(walls).executeTakeFirst()) ? 'paired' : 'expired' };
}

/** Gives the hash of the token on the screen that shows this code. */
export async function spendCode({ db }: Commit, typed: string, now: number): Promise<string> {
  const pairing = await db
    .deleteFrom('pairings')
    .where('code', '=', readPairingCode(typed) ?? '')
    .where('expires_at', '>', now)
    .returning('token_hash')
    .executeTakeFirst();
  if (!pairing) {
    const message = 'No screen shows this code. It may be mistyped, used or expired.';
    throw new HttpError('invalid_pairing_code', message, 'code');
  }
  return pairing.token_hash;
}
