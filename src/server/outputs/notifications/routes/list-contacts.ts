/** Each way in which one person is told, and what last became of it. */
import type { Contact, Contacts, DeliveryResult } from '../../../../domain/api/contacts';
import { CONTACT_CHANNELS } from '../../../../domain/codes/notifications';
import { isAtLeast } from '../../../../domain/people/roles';
import { toIso } from '../../../../domain/time/durations';
import type { UserCaller } from '../../../people/access/caller';
import type { Database } from '../../../platform/db/tables';
import type { Target } from '../channels/channel';
import { targetsOf } from '../channels/channels';
import type { NotifyContext } from '../channels/config';
import { problemsOf } from '../channels/reach';
import { loadService } from '../channels/services';
import { audienceOf } from '../notices/audience';
import type { Delivery } from '../outbox/recipient';
import { statusOf } from '../outbox/results';

/** The first that a browser's own name holds is the one that people know it by. */
const SYSTEMS = ['iPhone', 'iPad', 'Android', 'Windows', 'Mac', 'Linux'];

function toResult(row: Delivery): DeliveryResult {
  const { topic, problem, detail, finished_at, created_at } = row;
  const at = toIso(finished_at ?? created_at);
  return { at, topic: topic ?? 'alarm', status: statusOf(row), problem, detail };
}

function selectTried(db: Database) {
  const tried = db.selectFrom('deliveries').selectAll().where('attempts', '>', 0);
  return tried.where('skipped', 'is', null).orderBy('number', 'desc');
}

export async function lastResult(db: Database, targetId: string): Promise<DeliveryResult | null> {
  const row = await selectTried(db).where('target', '=', targetId).limit(1).executeTakeFirst();
  return row ? toResult(row) : null;
}

async function lastMorning(db: Database, farmId: string, targets: readonly Target[]) {
  if (targets.length === 0) return null;
  const ids = targets.map(({ id }) => id);
  const mornings = selectTried(db).where((eb) => eb.and({ topic: 'morning', farm_id: farmId }));
  const rows = await mornings.where('target', 'in', ids).limit(ids.length).execute();
  const newest = rows.filter(({ message_id }) => message_id === rows[0]?.message_id);
  const worst = newest.find(({ problem }) => problem) ?? newest[0];
  return worst ? toResult(worst) : null;
}

/** The caller's own in this farm, and for a manager the farm's groups too. */
export async function ownTargets(context: NotifyContext, caller: UserCaller): Promise<Target[]> {
  const audience = await audienceOf(context.db, caller.farmId, context.clock());
  const isManager = isAtLeast(caller.role, 'manager');
  const own = audience.filter(
    ({ id, kind }) => id === caller.user.id || (isManager && kind === 'group'),
  );
  return targetsOf(context, own);
}

type Listed = Pick<Contact, 'id' | 'channel' | 'label'> & Partial<Contact>;

async function loadListed(
  { db, clock }: NotifyContext,
  { user, farmId, role }: UserCaller,
  targets: readonly Target[],
): Promise<Listed[]> {
  const contacts = await db
    .selectFrom('contacts')
    .selectAll()
    .where('user_id', '=', user.id)
    .orderBy('created_at')
    .execute();
  const phones = await db
    .selectFrom('contact_codes')
    .select(['id', 'channel', 'address as label'])
    .where('user_id', '=', user.id)
    .where('channel', '<>', 'telegram')
    .where('expires_at', '>', clock())
    .execute();
  const browsers = await db
    .selectFrom('push_subscriptions')
    .select(['id', 'user_agent'])
    .where('user_id', '=', user.id)
    .orderBy('created_at')
    .execute();
  const ofFarm = db.selectFrom('chat_groups').select(['id', 'label']).where('farm_id', '=', farmId);
  const groups = isAtLeast(role, 'manager') ? await ofFarm.orderBy('created_at').execute() : [];
  return [
    ...contacts.map(({ id, channel, label, critical_only }) => ({
      id,
      channel,
      label,
      critical_only: critical_only === 1,
    })),
    ...phones.map((phone) => ({ ...phone, confirmed: false, critical_only: true })),
    ...browsers.map(({ id, user_agent }): Listed => {
      const label = SYSTEMS.find((system) => user_agent?.includes(system)) ?? '';
      return { id, channel: 'push', label };
    }),
    ...targets
      .filter(({ channel }) => channel === 'email')
      .map(({ id, channel, address }) => ({ id, channel, label: address })),
    ...groups.map((group): Listed => ({ ...group, channel: 'telegram', is_group: true })),
  ];
}

export async function listContacts(context: NotifyContext, caller: UserCaller): Promise<Contacts> {
  const { db } = context;
  const targets = await ownTargets(context, caller);
  const problems = await problemsOf(db, targets);
  const contacts: Contact[] = [];
  for (const listed of await loadListed(context, caller, targets)) {
    contacts.push({
      is_group: false,
      confirmed: true,
      critical_only: false,
      is_usable: targets.some(({ id }) => id === listed.id),
      problem: problems.get(listed.id) ?? null,
      last: await lastResult(db, listed.id),
      ...listed,
    });
  }
  const { account: bot } = await loadService(db, 'telegram');
  const { account: twilio } = await loadService(db, 'twilio');
  const isSetUp = {
    telegram: bot,
    ntfy: true,
    sms: twilio,
    voice: twilio,
    whatsapp: twilio?.whatsapp_from,
  };
  const allowance = await db
    .selectFrom('allowances')
    .select(['daily_cap', 'used as used_today'])
    .where('farm_id', '=', caller.farmId)
    .executeTakeFirst();
  return {
    contacts,
    channels: CONTACT_CHANNELS.filter((channel) => isSetUp[channel]),
    allowance: allowance ?? null,
    morning: await lastMorning(db, caller.farmId, targets),
  };
}
