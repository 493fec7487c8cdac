import type { Context } from '../../platform/context';
import { prepared } from '../../platform/db/prepared';
import { Refusal } from '../../platform/http/http-error';
import { isCurrent } from '../farms/farms';
import { assertMaySignIn } from '../users/users';
import type { Caller, DeviceCaller, LorawanCaller, TokenCaller, UserCaller } from './caller';
import { hashKey, KEY_PREFIXES } from './secret-keys';
import { readSession } from './session-token';

export function farmNotFound(): Refusal {
  return new Refusal('farm_not_found', 'You have no farm with that id.');
}

const userById = prepared((db) =>
  db.selectFrom('users').selectAll().where('id', '=', 'id').compile(),
);

const membershipsOfUser = prepared((db) => {
  const memberships = db.selectFrom('memberships').select(['farm_id', 'role']);
  return memberships.where('user_id', '=', 'id').where(isCurrent(0)).compile();
});

/** The user's row is read on every call, so that a change to it takes hold at once. */
async function identifyUser(context: Context, token: string, farmId?: string): Promise<UserCaller> {
  const { db, clock } = context;
  const claims = await readSession(context, token);
  const [user] = claims ? await userById(db, [claims.userId]) : [];
  if (!user || user.token_version !== claims?.version) {
    throw new Refusal('invalid_token', 'The token is not valid, or has expired. Sign in again.');
  }
  assertMaySignIn(user);

  const memberships = await membershipsOfUser(db, [user.id, clock()]);
  const membership = memberships.find(({ farm_id, role }) =>
    farmId ? farm_id === farmId : role === 'owner',
  );
  if (!membership) throw farmNotFound();
  return { kind: 'user', farmId: membership.farm_id, devices: null, user, role: membership.role };
}

const tokenByHash = prepared((db) =>
  db.selectFrom('access_tokens').selectAll().where('token_hash', '=', 'hash').compile(),
);

async function identifyToken(context: Context, token: string): Promise<TokenCaller> {
  const { db, clock } = context;
  const [row] = await tokenByHash(db, [hashKey(token)]);
  if (!row || (row.expires_at !== null && row.expires_at <= clock())) {
    throw new Refusal('invalid_token', 'The access token is unknown, revoked or expired.');
  }
  await context.noteTokenUse(row);
  return {
    kind: row.kind,
    farmId: row.farm_id,
    tokenId: row.id,
    devices: JSON.parse(row.devices ?? 'null'),
    origins: JSON.parse(row.origins ?? 'null'),
    expiresAt: row.expires_at,
  };
}

export function unknownDeviceKey(): Refusal {
  const message = 'The device key is unknown or was replaced, or its device is not in a farm.';
  return new Refusal('invalid_token', message);
}

export async function identifyDevice(context: Context, key: string): Promise<DeviceCaller> {
  const device = await context.findKeyHolder(hashKey(key));
  if (!device) throw unknownDeviceKey();
  return { kind: 'device', farmId: device.farm_id, devices: [device.number] };
}

async function identifyLorawan({ db }: Context, key: string): Promise<LorawanCaller> {
  const keys = db.selectFrom('lorawan_keys').select('farm_id');
  const row = await keys.where('key_hash', '=', hashKey(key)).executeTakeFirst();
  if (!row) throw new Refusal('invalid_token', 'The webhook key is unknown or was replaced.');
  return { kind: 'lorawan', farmId: row.farm_id, devices: null };
}

/** Finds who holds a credential. `farmId` is a user's choice among their farms. */
export function identify(context: Context, credential: string, farmId?: string): Promise<Caller> {
  if (credential.startsWith(KEY_PREFIXES.device)) return identifyDevice(context, credential);
  if (credential.startsWith(KEY_PREFIXES.lorawan)) return identifyLorawan(context, credential);
  if (credential.startsWith(KEY_PREFIXES.access)) return identifyToken(context, credential);
  return identifyUser(context, credential, farmId);
}
