/** Adds a contact, once it is proven to be the caller's. */

import { randomBytes, randomInt, randomUUID } from 'node:crypto';
import { msg } from '@lingui/core/macro';
import QRCode from 'qrcode';
import type { AddedContact, NewContact } from '../../../../domain/api/contacts';
import type { PaidChannel } from '../../../../domain/codes/notifications';
import { attemptTimeoutMs } from '../../../../domain/notifications/retries';
import { isAtLeast } from '../../../../domain/people/roles';
import { toPlainDigits } from '../../../../domain/text/typed-number';
import { MINUTE_MS } from '../../../../domain/time/durations';
import { serverI18n } from '../../../../i18n/server-i18n';
import { attemptsAt } from '../../../people/access/attempts';
import type { UserCaller } from '../../../people/access/caller';
import { hashKey } from '../../../people/access/secret-keys';
import { loadFarm } from '../../../people/farms/farms';
import { HttpError } from '../../../platform/http/http-error';
import type { ContactCodesTable } from '../../tables';
import { attemptSend } from '../channels/attempt';
import { CHANNEL_OF } from '../channels/channels';
import type { NotifyContext } from '../channels/config';
import { topicOf } from '../channels/ntfy';
import { assertAllowedTarget } from '../channels/private-address';
import { loadService } from '../channels/services';
import { storeContact } from '../notices/contacts';
import { changeSettings, loadSettings } from '../notices/settings';
import { withinCap } from '../outbox/allowance';
import { CHECK_EVERY_MS } from '../outbox/follow-ups';
import { noteTo } from '../outbox/notes';
import { plainNote } from '../wording/notes';

const CODE_LIFE_MS = 15 * MINUTE_MS;
const MAX_CONTACTS = 12;

interface Asker {
  caller: UserCaller;
  ip: string;
}

/** In the international form, from any of our digits. */
export function readPhone(typed: string, field: string): string {
  const phone = toPlainDigits(typed)
    .replace(/\(0\)|[\s().-]/g, '')
    .replace(/^00/, '+');
  if (/^\+[1-9]\d{6,14}$/.test(phone)) return phone;
  const message = `${field}: must be a number with its country code, such as +20 100 123 4567`;
  throw new HttpError('invalid_phone', message, field);
}

export function notSetUp(service: string): HttpError {
  return new HttpError('channel_not_set_up', `The administrator has not set up ${service}.`);
}

/** A new code takes the place of the caller's last one of its kind. */
function storeCode(
  { commit, clock }: NotifyContext,
  pending: Omit<ContactCodesTable, 'expires_at'>,
): Promise<void> {
  const { user_id, channel, group_farm_id } = pending;
  return commit(async ({ db }) => {
    await db
      .deleteFrom('contact_codes')
      .where((eb) => eb.and({ user_id, channel }))
      .where('group_farm_id', group_farm_id ? 'is not' : 'is', null)
      .execute();
    await db
      .insertInto('contact_codes')
      .values({ ...pending, expires_at: clock() + CODE_LIFE_MS })
      .execute();
  });
}

async function addChat(
  context: NotifyContext,
  { user, role, farmId }: UserCaller,
  { group, language }: NewContact,
): Promise<AddedContact> {
  if (group && !isAtLeast(role, 'manager')) {
    throw new HttpError('role_too_low', 'Linking a group needs the role of manager.');
  }
  const { account: bot } = await loadService(context.db, 'telegram');
  if (!bot) throw notSetUp('Telegram');
  const id = randomUUID();
  const code = randomBytes(16).toString('hex');
  await storeCode(context, {
    id,
    user_id: user.id,
    group_farm_id: group ? farmId : null,
    channel: 'telegram',
    address: '',
    language: (group && language) || (await loadSettings(context.db, user.id)).language,
    code_hash: hashKey(code),
  });
  const link = `https://t.me/${bot.username}?${group ? 'startgroup' : 'start'}=${code}`;
  return { id, link, qr: await QRCode.toDataURL(link, { margin: 2, scale: 6 }) };
}

async function addTopic(context: NotifyContext, { user }: UserCaller, url?: string) {
  if (!url || !topicOf(url)) {
    const message = "url: must be a topic's address, such as https://ntfy.sh/my-secret-topic";
    throw new HttpError('invalid_topic', message, 'url');
  }
  await assertAllowedTarget(context.notify, url, 'url');
  const address = new URL(url);
  address.hash = '';
  const label = address.origin + address.pathname;
  const contact = { id: randomUUID(), user_id: user.id, address: address.href, label };
  await context.commit((commit) =>
    storeContact(commit, { ...contact, channel: 'ntfy', created_at: context.clock() }),
  );
  return { id: contact.id };
}

/** The code goes by the channel itself, and is stored only as a hash. The outbox just learns its fate. */
async function addPhone(
  context: NotifyContext,
  { caller: { user, farmId }, ip }: Asker,
  channel: PaidChannel,
  typed = '',
): Promise<AddedContact> {
  const { db, notify } = context;
  const address = readPhone(typed, 'phone');
  const { account } = await loadService(db, 'twilio');
  if (!account) throw notSetUp('Twilio');
  const allowance = db.selectFrom('allowances').select('farm_id').where('farm_id', '=', farmId);
  if (!(await allowance.executeTakeFirst())) {
    const message = 'The administrator has not allowed texts and calls for this farm.';
    throw new HttpError('channel_not_allowed', message);
  }
  // By the number too, so that many accounts cannot pester one phone.
  for (const username of [user.username, address]) {
    await attemptsAt(context, 'phoneCode', { ip, username }).count();
  }

  const id = randomUUID();
  const digits = String(randomInt(100_000, 1_000_000));
  const code = channel === 'voice' ? [...digits].join(', ') : digits;
  const settings = await loadSettings(db, user.id);
  const i18n = serverI18n(settings.language);
  const { farm } = await loadFarm(context, farmId);
  const note = plainNote(
    'test',
    // A farm's name is its owner's own text, which a stranger's phone must not be sent.
    { listener: { settings }, farm: { ...farm, name: 'Farm Climate' }, at: context.clock() },
    { title: i18n._(msg`Your code is ${code}`), body: i18n._(msg`Enter it in the app.`) },
  );
  const attempt = {
    id,
    target: { id, listener: user.id, channel, address, secret: JSON.stringify(account) },
    payload: JSON.stringify(CHANNEL_OF[channel].payload(notify, note, id)),
    signal: AbortSignal.timeout(attemptTimeoutMs(1)),
  };
  const send = () => attemptSend(context, attempt);
  const result = await withinCap(context, { farmId, isRoutine: false }, send);
  if (result.problem === 'cap_reached') {
    throw new HttpError('cap_reached', "Today's texts and calls are used up.");
  }
  if (result.problem) {
    throw new HttpError(
      'code_not_sent',
      `The code was not sent (${result.detail ?? result.problem}).`,
    );
  }
  const { language } = settings;
  const owner = { id, user_id: user.id, group_farm_id: null, language };
  await storeCode(context, { ...owner, channel, address, code_hash: hashKey(id + digits) });
  const now = context.clock();
  const accepted = { attempts: 1, due_at: null, finished_at: now, receipt: result.receipt };
  const delivery = noteTo(attempt.target, { topic: 'test', farmId, now });
  await context.commit((commit) =>
    commit.db
      .insertInto('deliveries')
      .values({ ...delivery, ...accepted, follow_at: now + CHECK_EVERY_MS })
      .execute(),
  );
  return { id };
}

export async function addContact(
  context: NotifyContext,
  asker: Asker,
  wanted: NewContact,
): Promise<AddedContact> {
  const { db } = context;
  const { caller } = asker;
  const { channel, language, group } = wanted;
  const userId = caller.user.id;
  const owned = group
    ? db.selectFrom('chat_groups').select('id').where('farm_id', '=', caller.farmId)
    : db.selectFrom('contacts').select('id').where('user_id', '=', userId);
  if ((await owned.execute()).length >= MAX_CONTACTS) {
    throw new HttpError('too_many_contacts', `There can be ${MAX_CONTACTS}. Remove one first.`);
  }
  if (group && channel !== 'telegram') {
    throw new HttpError('invalid_input', 'group: is only for Telegram', 'group');
  }
  const stored = db.selectFrom('notification_settings').select('settings');
  const chosen = await stored.where('user_id', '=', userId).executeTakeFirst();
  if (language && !JSON.parse(chosen?.settings ?? '{}').language) {
    await context.commit((commit) => changeSettings(commit, userId, { language }, context.clock()));
  }
  if (channel === 'telegram') return addChat(context, caller, wanted);
  if (channel === 'ntfy') return addTopic(context, caller, wanted.url);
  return addPhone(context, asker, channel, wanted.phone);
}

export function contactNotFound(): HttpError {
  return new HttpError('not_found', 'You have no such contact.');
}

export async function confirmPhone(
  context: NotifyContext,
  { caller: { user }, ip }: Asker,
  id: string,
  typed: string,
): Promise<void> {
  const pending = await context.db
    .selectFrom('contact_codes')
    .selectAll()
    .where((eb) => eb.and({ id, user_id: user.id }))
    .where('channel', '<>', 'telegram')
    .executeTakeFirst();
  if (!pending) throw contactNotFound();
  const hash = hashKey(id + toPlainDigits(typed).replace(/\D/g, ''));
  const isRight = async () => hash === pending.code_hash && pending.expires_at > context.clock();
  if (!(await attemptsAt(context, 'codeGuess', { ip, username: user.username }).guess(isRight))) {
    throw new HttpError('wrong_code', 'This code is wrong, or has expired.', 'code');
  }
  const { channel, address } = pending;
  await context.commit(async (commit) => {
    await commit.db.deleteFrom('contact_codes').where('id', '=', id).execute();
    await commit.db.deleteFrom('deliveries').where('target', '=', id).execute();
    const contact = { id, user_id: user.id, channel, address, label: address };
    await storeContact(commit, { ...contact, created_at: context.clock() });
  });
}
