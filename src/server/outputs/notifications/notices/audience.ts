import type { DeliverySettings } from '../../../../domain/api/notifications';
import {
  type ContactChannel,
  PAID_CHANNELS,
  type SendProblem,
} from '../../../../domain/codes/notifications';
import type { Listener } from '../../../../domain/notifications/decide';
import { isPaid } from '../../../../domain/notifications/ladder';
import { DEFAULT_DELIVERY_SETTINGS, withChanges } from '../../../../domain/notifications/settings';
import { answersAlarms, type FarmRole } from '../../../../domain/people/roles';
import { isCurrent } from '../../../people/access/caller';
import type { Database } from '../../../platform/db/tables';

/** A chat, topic or phone that this farm can send to. */
export interface UsableContact {
  id: string;
  channel: ContactChannel;
  address: string;
  /** The service's account, so that sending needs no database. */
  secret: string;
  criticalOnly: boolean;
  /** What is known to stand in the way before any attempt. */
  problem: SendProblem | null;
}

interface Addressee extends Listener {
  id: string;
  contacts?: UsableContact[];
  /** Their app may have another farm open, so a link must name this one. */
  hasOtherFarms?: boolean;
}

interface Person extends Addressee {
  kind: 'person';
  /** The username. */
  name: string;
  fullName: string;
  email: string;
  role: FarmRole;
}

interface Hook extends Addressee {
  kind: 'webhook';
  name: string;
  url: string;
  secret: string;
}

interface Group extends Addressee {
  kind: 'group';
  name: string;
}

export type FarmListener = Person | Group | Hook;

export function readSettings(stored: string | null | undefined): DeliverySettings {
  return withChanges(DEFAULT_DELIVERY_SETTINGS, JSON.parse(stored ?? '{}'));
}

/** Telegram refuses to give updates while another program takes them, and still sends. */
function sendingProblem(problem: SendProblem | null): SendProblem | null {
  return problem === 'refused' ? null : problem;
}

async function contactsOf(db: Database, farmId: string, userIds: string[]) {
  if (userIds.length === 0) return [];
  const rows = await db
    .selectFrom('contacts')
    .leftJoin('services', (join) =>
      join.on((eb) =>
        eb.or([
          eb('name', '=', 'telegram').and('channel', '=', 'telegram'),
          eb('name', '=', 'twilio').and('channel', 'in', PAID_CHANNELS),
        ]),
      ),
    )
    .leftJoin('allowances', (join) => join.on('farm_id', '=', farmId))
    .select(['id', 'user_id', 'channel', 'address', 'critical_only'])
    .select(['account', 'problem', 'daily_cap', 'used'])
    .where('user_id', 'in', userIds)
    .orderBy('created_at')
    .execute();
  return rows.flatMap(({ account, critical_only, daily_cap, used, problem, ...contact }) => {
    const paid = isPaid(contact.channel);
    if ((account === null && contact.channel !== 'ntfy') || (paid && daily_cap === null)) return [];
    const isCapped = paid && (used ?? 0) >= (daily_cap ?? 0);
    return {
      ...contact,
      secret: account ?? '',
      criticalOnly: critical_only === 1,
      problem: isCapped ? ('cap_reached' as const) : sendingProblem(problem),
    };
  });
}

async function groupsOf(db: Database, farmId: string): Promise<Group[]> {
  const rows = await db
    .selectFrom('chat_groups')
    .innerJoin('services', (join) => join.on('name', '=', 'telegram'))
    .select(['id', 'address', 'label', 'language', 'account', 'problem'])
    .where('farm_id', '=', farmId)
    .execute();
  return rows.map(({ id, address, label, language, account, problem }) => {
    const chat = { id, address, secret: account ?? '', problem: sendingProblem(problem) };
    return {
      id,
      kind: 'group',
      name: label,
      settings: { ...DEFAULT_DELIVERY_SETTINGS, language },
      contacts: [{ ...chat, channel: 'telegram', criticalOnly: false }],
    };
  });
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
  const people = rows.filter(({ role }) => answersAlarms(role));
  const contacts = await contactsOf(
    db,
    farmId,
    people.map(({ id }) => id),
  );
  return people.map(({ otherFarm, ...row }) => ({
    ...row,
    contacts: contacts.filter(({ user_id }) => user_id === row.id),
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
 * Who is told of a farm's alarms: each current member but viewers, each group and each webhook. It
 * is asked again before every attempt to send, so whoever leaves it hears nothing more.
 */
export async function audienceOf(
  db: Database,
  farmId: string,
  now: number,
): Promise<FarmListener[]> {
  return [
    ...(await peopleOf(db, farmId, now)),
    ...(await groupsOf(db, farmId)),
    ...(await hooksOf(db, farmId)),
  ];
}
