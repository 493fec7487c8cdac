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
import { selectGrants, strongest } from '../../../people/access/grants';
import { loadEscalationList } from '../../../people/team/escalation-list';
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
  /** Of an organisation, and told because they asked. */
  isBesideList: boolean;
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

/** Whether a farm's escalation list decides when they are told. */
export function waitsForList(listener: FarmListener): boolean {
  return listener.kind === 'person' && !listener.isBesideList;
}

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
    const capProblem = (used ?? 0) >= (daily_cap ?? 0) ? ('cap_reached' as const) : null;
    return {
      ...contact,
      secret: account ?? '',
      criticalOnly: critical_only === 1,
      problem: paid ? capProblem : sendingProblem(problem),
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

/** An organisation's people are told only where they ask, or the farm lists them. */
async function peopleOf(db: Database, farmId: string, now: number): Promise<Person[]> {
  const rows = await selectGrants(db, now)
    .innerJoin('users', 'users.id', 'grants.user_id')
    .leftJoin('notification_settings', 'notification_settings.user_id', 'users.id')
    .select(['users.id', 'username as name', 'users.name as fullName', 'email', 'settings'])
    .select((eb) => [
      'grants.role',
      'through',
      eb
        .selectFrom('memberships as other')
        .select('other.farm_id')
        .whereRef('other.user_id', '=', 'users.id')
        .where('other.farm_id', '<>', farmId)
        .unionAll(
          eb
            .selectFrom('organisation_people as person')
            .select('person.organisation_id as farm_id')
            .whereRef('person.user_id', '=', 'users.id'),
        )
        .limit(1)
        .as('elsewhere'),
      eb
        .selectFrom('wanted_alarms as wanted')
        .select('wanted.user_id')
        .whereRef('wanted.user_id', '=', 'users.id')
        .where('wanted.farm_id', '=', farmId)
        .limit(1)
        .as('asker'),
    ])
    .where('farm_id', '=', farmId)
    .where('approved', '=', 1)
    .where('disabled', '=', 0)
    .orderBy('username_key')
    .execute();
  const able = rows.filter(({ role }) => answersAlarms(role));
  const members = able.filter(({ through }) => through === 'membership');
  const listed = able.length > members.length ? (await loadEscalationList(db, farmId)).people : [];
  const isOfFarm = (id: string): boolean =>
    listed.includes(id) || members.some((member) => member.id === id);
  const people = strongest(able, 'id').filter(({ id, asker }) => isOfFarm(id) || asker !== null);
  const contacts = await contactsOf(
    db,
    farmId,
    people.map(({ id }) => id),
  );
  return people.map(({ elsewhere, through, asker, ...row }) => ({
    ...row,
    contacts: contacts.filter(({ user_id }) => user_id === row.id),
    kind: 'person',
    hasOtherFarms: elsewhere !== null,
    isBesideList: !isOfFarm(row.id),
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
