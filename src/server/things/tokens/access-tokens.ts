import { randomUUID } from 'node:crypto';
import type { AccessToken, IssuedToken, NewAccessToken } from '../../../domain/api/access-tokens';
import { SECOND_MS, toIso } from '../../../domain/time/durations';
import type { Caller, TokenCaller } from '../../people/access/caller';
import { makeKey } from '../../people/access/secret-keys';
import { type Author, recordChange } from '../../people/audit/change-log';
import { lenderOf } from '../../people/team/lent-roles';
import type { Commit } from '../../platform/db/commit';
import { trustedTime } from '../../platform/db/heartbeat';
import type { Database } from '../../platform/db/tables';
import { HttpError } from '../../platform/http/http-error';
import { housesOfDevices, listDevices } from '../houses/device-rows';

type Reach = Pick<TokenCaller, 'houses' | 'origins' | 'expiresAt'>;

/** An issuer's tokens reach no further, and live no longer, than it does. */
function narrowTo(issuer: TokenCaller, kind: string, asked: Reach): Reach {
  if (kind !== 'embed')
    throw new HttpError('forbidden', 'An issuer makes only embed tokens.', 'kind');
  const stranger = asked.origins?.find((origin) => issuer.origins?.includes(origin) === false);
  if (stranger)
    throw new HttpError('forbidden', `The issuer does not cover ${stranger}.`, 'origins');
  const ends = [asked.expiresAt, issuer.expiresAt].filter((at) => at !== null);
  return {
    houses: asked.houses ?? issuer.houses,
    origins: asked.origins ?? issuer.origins,
    expiresAt: ends.length > 0 ? Math.min(...ends) : null,
  };
}

export async function issueToken(
  commit: Commit,
  caller: Caller,
  input: NewAccessToken,
  now: number,
): Promise<IssuedToken> {
  const { db } = commit;
  const asked: Reach = {
    houses: input.devices ? await housesOfDevices(db, caller, input.devices) : null,
    origins: input.origins ?? null,
    expiresAt: input.expires_in ? now + input.expires_in * SECOND_MS : null,
  };
  const issuer = caller.kind === 'issuer' ? caller : null;
  const reach = issuer ? narrowTo(issuer, input.kind, asked) : asked;
  if (issuer) {
    // An issuer may make one for every visitor, so the spent ones must not pile up.
    const issued = db.deleteFrom('access_tokens').where('issuer_id', '=', issuer.tokenId);
    await issued.where('expires_at', '<=', await trustedTime(db, now)).execute();
  }

  // A display's is the farm's own, whoever set the TV up.
  const isLent = caller.kind === 'user' && input.kind !== 'display';
  const lender = isLent
    ? await lenderOf(commit, { farmId: caller.farmId, userId: caller.user.id, now })
    : undefined;

  const id = randomUUID();
  const { key, hash } = makeKey('access');
  await db
    .insertInto('access_tokens')
    .values({
      id,
      farm_id: caller.farmId,
      issuer_id: issuer?.tokenId ?? null,
      organisation_id: lender?.id,
      name: input.name,
      kind: input.kind,
      token_hash: hash,
      houses: reach.houses && JSON.stringify(reach.houses),
      origins: reach.origins && JSON.stringify(reach.origins),
      expires_at: reach.expiresAt,
      created_at: now,
    })
    .execute();
  return { id, token: key, expires_at: toIso(reach.expiresAt) };
}

/** The tokens that people made. An issuer's are many and brief, and end with it. */
export async function listTokens(db: Database, farmId: string): Promise<AccessToken[]> {
  const devices = await listDevices(db, { farmId, houses: null });
  const rows = await db
    .selectFrom('access_tokens')
    .selectAll()
    .where('farm_id', '=', farmId)
    .where('issuer_id', 'is', null)
    .orderBy('created_at')
    .execute();
  return rows.map((row) => {
    const numbers: number[] | null = JSON.parse(row.houses ?? 'null');
    const reached = numbers && devices.filter(({ house }) => numbers.includes(house));
    return {
      id: row.id,
      name: row.name,
      kind: row.kind,
      devices: reached?.map((device) => device.device_id) ?? null,
      origins: JSON.parse(row.origins ?? 'null'),
      expires_at: toIso(row.expires_at),
      last_used_at: toIso(row.last_used_at),
      created_at: toIso(row.created_at),
    };
  });
}

/** Logs what the token reaches as it is stored, so call it once the token is complete. */
export async function recordNewToken(commit: Commit, author: Author, id: string): Promise<void> {
  const token = (await listTokens(commit.db, author.farmId)).find((each) => each.id === id);
  if (!token) return;
  const { name, ...after } = token;
  await recordChange(commit, author, { action: 'token_made', subject: name, after });
}

export async function revokeToken(commit: Commit, author: Author, id: string): Promise<void> {
  const revoked = await commit.db
    .deleteFrom('access_tokens')
    .where('farm_id', '=', author.farmId)
    .where('id', '=', id)
    .returning(['name', 'kind'])
    .executeTakeFirst();
  if (!revoked) throw new HttpError('not_found', 'There is no such token in this farm.');
  const { name: subject, kind } = revoked;
  // This also wakes the token's long polls, which then find it gone.
  await recordChange(commit, author, { action: 'token_revoked', subject, before: { kind } });
}
