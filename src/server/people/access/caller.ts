import { type Expression, expressionBuilder, type SqlBool } from 'kysely';
import type { TokenKind } from '../../../domain/api/access-tokens';
import type { FarmRole } from '../../../domain/people/roles';
import type { Tables } from '../../platform/db/tables';
import { HttpError } from '../../platform/http/http-error';
import type { UsersTable, WallsTable } from '../tables';

export interface UserCaller {
  kind: 'user';
  farmId: string;
  houses: null;
  user: UsersTable;
  /** In this farm. Being an admin gives none. */
  role: FarmRole;
  /** Set while they are here only by support access. */
  supportUntil?: number | null;
}

export interface TokenCaller {
  kind: TokenKind;
  farmId: string;
  /** The numbers of the only houses that it may see. Null is all of the farm's. */
  houses: number[] | null;
  tokenId: string;
  origins: string[] | null;
  expiresAt: number | null;
}

export interface DeviceCaller {
  kind: 'device';
  farmId: string;
  houses: [];
  device: number;
}

/** A LoRaWAN network, which sends for all of a farm's devices. */
export interface LorawanCaller {
  kind: 'lorawan';
  farmId: string;
  houses: null;
}

/** An office wall. It is in no farm, and reads only its organisation's overview. */
export interface WallCaller {
  kind: 'wall';
  farmId: '';
  houses: [];
  wall: WallsTable;
}

export type Caller = UserCaller | WallCaller | TokenCaller | DeviceCaller | LorawanCaller;

/** The part of a caller that says what a query may return. */
export type Scope = Pick<Caller, 'farmId' | 'houses'>;

export type Audience = Caller['kind'] | 'admin' | 'anyone';

/** Those who may look at a farm's values. */
export const READERS: readonly Audience[] = ['user', 'display', 'embed'];

export function signedIn(caller: Caller): UserCaller {
  if (caller.kind !== 'user')
    throw new HttpError('forbidden', 'Only a signed-in user may do this.');
  return caller;
}

export function userOf(caller: Caller): UsersTable {
  return signedIn(caller).user;
}

export function foldName(name: string): string {
  return name.normalize('NFKC').toLowerCase();
}

export function assertMaySignIn(user: UsersTable): void {
  if (!user.approved) {
    const message = 'Your account is pending approval. Please contact the administrator.';
    throw new HttpError('pending_approval', message);
  }
  if (user.disabled) throw new HttpError('account_disabled', 'This account has been disabled.');
}

/** Holds for a membership whose end date has not come. */
export function isCurrent(now: number): Expression<SqlBool> {
  const eb = expressionBuilder<Tables, 'memberships'>();
  return eb.or([eb('memberships.ends_at', 'is', null), eb('memberships.ends_at', '>', now)]);
}
