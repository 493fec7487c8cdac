import type { DeliverySettings } from '../../../../domain/api/notifications';
import type { Listener } from '../../../../domain/notifications/decide';
import { DEFAULT_DELIVERY_SETTINGS, withChanges } from '../../../../domain/notifications/settings';
import { answersAlarms } from '../../../../domain/people/roles';
import { isCurrent } from '../../../people/access/caller';
import type { Database } from '../../../platform/db/tables';

interface Addressee extends Listener {
  id: string;
  /** Their app may have another farm open, so a link must name this one. */
  hasOtherFarms?: boolean;
}

interface Person extends Addressee {
  kind: 'person';
  /** The username. */
  name: string;
  fullName: string;
  email: string;
}

interface Hook extends Addressee {
  kind: 'webhook';
  name: string;
  url: string;
  secret: string;
}

export type FarmListener = Person | Hook;

export function readSettings(stored: string | null | undefined): DeliverySettings {
  return withChanges(DEFAULT_DELIVERY_SETTINGS, JSON.parse(stored ?? '{}'));
}

async function peopleOf(db: Database, farmId: string, now: number): Promise<Person[]> {
  const rows = await db
    .selectFrom('memberships')
    .innerJoin('users', 'users.id', 'memberships.user_id')
    .leftJoin('notification_settings', 'notification_settings.user_id', 'users.id')
    .select(['users.id', 'username as name', 'users.name as fullName', 'email', 'settings'])
    .select((eb) => [
      'memberships.role',
      eb
        .selectFrom('memberships as other')
        .select('other.farm_id')
        .whereRef('other.user_id', '=', 'users.id')
        .where('other.farm_id', '<>', farmId)
        .limit(1)
        .as('otherFarm'),
    ])
    .where('farm_id', '=', farmId)
    .where('approved', '=', 1)
    .where('disabled', '=', 0)
    .where(isCurrent(now))
    .orderBy('username_key')
    .execute();
  return rows
    .filter(({ role }) => answersAlarms(role))
    .map(({ otherFarm, ...row }) => ({
      ...row,
      kind: 'person',
      hasOtherFarms: otherFarm !== null,
      settings: readSettings(row.settings),
    }));
}

/** A webhook is named by its host alone, since the rest of the address may be a secret. */
export function hostOf({ url }: { url: string }): string {
  return new URL(url).host;
}

async function hooksOf(db: Database, farmId: string): Promise<Hook[]> {
  const rows = await db
    .selectFrom('webhooks')
    .select(['id', 'url', 'secret', 'settings'])
    .where('farm_id', '=', farmId)
    .execute();
  return rows.map((row) => ({
    ...row,
    kind: 'webhook',
    name: hostOf(row),
    settings: readSettings(row.settings),
  }));
}

/**
 * Who is told of a farm's alarms: each current member but viewers, and each webhook. It is asked
 * again before every attempt to send, so whoever leaves it hears nothing more.
 */
export async function audienceOf(
  db: Database,
  farmId: string,
  now: number,
): Promise<FarmListener[]> {
  return [...(await peopleOf(db, farmId, now)), ...(await hooksOf(db, farmId))];
}
