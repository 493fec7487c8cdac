import type { FastifyBaseLogger } from 'fastify';
import type { CryptoKey } from 'jose';
import { MINUTE_MS, SECOND_MS } from '../../../domain/time/durations';
import type { Context } from '../../platform/context';
import { inStatements, type RunCommit } from '../../platform/db/commit';
import { prepared } from '../../platform/db/prepared';
import { HttpError } from '../../platform/http/http-error';
import { batched } from '../../platform/runtime/batch';
import type { AccessTokensTable } from '../tables';
import { assertMaySignIn, type Caller, type UserCaller, type WallCaller } from './caller';
import { grantIn } from './grants';
import { hashKey, KEY_PREFIXES } from './secret-keys';
import { readSession } from './session-token';

declare module '../../platform/db/commit' {
  interface Hooks {
    onSupportVisit(commit: Commit, caller: UserCaller, now: number): Promise<void>;
  }
}

type UsedToken = Pick<AccessTokensTable, 'id' | 'last_used_at'> & { issuer_id?: string | null };

/** Records a token's use, and so its issuer's, at most once a minute. It never fails a read. */
type NoteTokenUse = (token: UsedToken) => Promise<void>;

/** Uses that follow closely on another share a commit, and are not waited for: a server has thousands of displays. */
export function createTokenUseLog(
  commit: RunCommit,
  clock: () => number,
  log: FastifyBaseLogger,
): NoteTokenUse {
  const used = new Set<string>();
  let wroteAt = 0;
  let timer: NodeJS.Timeout | undefined;

  const write = batched(async () => {
    const ids = [...used];
    used.clear();
    clearTimeout(timer);
    [wroteAt, timer] = [clock(), undefined];
    await commit(async ({ db }) => {
      const tokens = db.updateTable('access_tokens').set({ last_used_at: clock() });
      const walls = db.updateTable('walls').set({ last_used_at: clock() });
      for (const some of inStatements(ids)) {
        await tokens.where('id', 'in', some).execute();
        await walls.where('id', 'in', some).execute();
      }
    }).catch((error) => log.warn(error, "A token's use could not be recorded"));
  });

  return async ({ id, issuer_id, last_used_at }) => {
    if (last_used_at !== null && clock() - last_used_at < MINUTE_MS) return;
    used.add(id).add(issuer_id ?? id);
    if (last_used_at === null || Math.abs(clock() - wroteAt) >= MINUTE_MS) await write(null);
    else timer ??= setTimeout(write, SECOND_MS).unref();
  };
}

export interface AccessContext extends Context {
  sessionKey: CryptoKey;
  noteTokenUse: NoteTokenUse;
  /** Finds who holds a device's key, or a LoRaWAN network's. */
  identifyKey: Record<'device' | 'lorawan', (key: string) => Promise<Caller>>;
}

export function farmNotFound(): HttpError {
  return new HttpError('farm_not_found', 'You have no farm with that id.');
}

const userById = prepared((db) =>
  db.selectFrom('users').selectAll().where('id', '=', 'id').compile(),
);

const ownFarmOf = prepared((db) => {
  const memberships = db.selectFrom('memberships').select(['farm_id', 'role']);
  return memberships.where('user_id', '=', 'id').where('role', '=', 'owner').compile();
});

/** An admin sees nothing of a farm before its log has named them. */
async function asSupport(
  { db, commit, clock }: Context,
  caller: UserCaller,
  supportUntil: number | null,
): Promise<UserCaller> {
  const isNamed = await db
    .selectFrom('support_visits')
    .select('user_id')
    .where((eb) => eb.and({ farm_id: caller.farmId, user_id: caller.user.id }))
    .executeTakeFirst();
  if (!isNamed) await commit((within) => within.hooks.onSupportVisit(within, caller, clock()));
  return { ...caller, supportUntil };
}

/** The user's row is read on every call, so that a change to it takes hold at once. */
async function identifyUser(
  context: AccessContext,
  token: string,
  farmId?: string,
): Promise<UserCaller> {
  const { db, clock } = context;
  const claims = await readSession(context, token);
  const [user] = claims ? await userById(db, [claims.userId]) : [];
  if (!user || user.token_version !== claims?.version) {
    throw new HttpError('invalid_token', 'The token is not valid, or has expired. Sign in again.');
  }
  assertMaySignIn(user);

  const grant = farmId ? await grantIn(db, farmId, user.id, clock()) : undefined;
  const place = farmId ? grant : (await ownFarmOf(db, [user.id, 'owner']))[0];
  if (!place) throw farmNotFound();
  const { farm_id, role } = place;
  const caller: UserCaller = { kind: 'user', farmId: farm_id, houses: null, user, role };
  return grant?.through === 'support' ? asSupport(context, caller, grant.ends_at) : caller;
}

const tokenByHash = prepared((db) =>
  db.selectFrom('access_tokens').selectAll().where('token_hash', '=', 'hash').compile(),
);

const wallByHash = prepared((db) =>
  db.selectFrom('walls').selectAll().where('token_hash', '=', 'hash').compile(),
);

function unknownToken(): HttpError {
  return new HttpError('invalid_token', 'The access token is unknown, revoked or expired.');
}

/** Its token looks like any display's, since a screen is given one before anyone says what it will show. */
async function identifyWall(context: AccessContext, token: string): Promise<WallCaller> {
  const [wall] = await wallByHash(context.db, [hashKey(token)]);
  if (!wall) throw unknownToken();
  await context.noteTokenUse(wall);
  return { kind: 'wall', farmId: '', houses: [], wall };
}

/** A frame sends `TOKEN.ID`, so that one token's frame, which its origins may hold, shows no other. */
async function identifyToken(context: AccessContext, credential: string): Promise<Caller> {
  const { db, clock } = context;
  const [token = ''] = credential.split('.');
  const [row] = await tokenByHash(db, [hashKey(token)]);
  if (!row) return identifyWall(context, credential);
  const isOwn = credential === token || credential === `${token}.${row.id}`;
  if (!isOwn || (row.expires_at !== null && row.expires_at <= clock())) throw unknownToken();
  await context.noteTokenUse(row);
  return {
    kind: row.kind,
    farmId: row.farm_id,
    tokenId: row.id,
    houses: JSON.parse(row.houses ?? 'null'),
    origins: JSON.parse(row.origins ?? 'null'),
    expiresAt: row.expires_at,
  };
}

/** Finds who holds a credential. `farmId` is a user's choice among their farms. */
export function identify(
  context: AccessContext,
  credential: string,
  farmId?: string,
): Promise<Caller> {
  if (credential.startsWith(KEY_PREFIXES.device)) return context.identifyKey.device(credential);
  if (credential.startsWith(KEY_PREFIXES.lorawan)) return context.identifyKey.lorawan(credential);
  if (credential.startsWith(KEY_PREFIXES.access)) return identifyToken(context, credential);
  return identifyUser(context, credential, farmId);
}
