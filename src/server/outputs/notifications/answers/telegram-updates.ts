/** What people do in Telegram: they link a chat, or press a button. */
import type { I18n } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import { z } from 'zod';
import { isAtLeast } from '../../../../domain/people/roles';
import { isolateName } from '../../../../i18n/isolate';
import { DEFAULT_LANGUAGE, matchLanguage } from '../../../../i18n/language';
import { serverI18n } from '../../../../i18n/server-i18n';
import { hashKey } from '../../../people/access/secret-keys';
import { recordChange } from '../../../people/audit/change-log';
import type { Commit } from '../../../platform/db/commit';
import type { ContactCodesTable } from '../../tables';
import { type NotifyContext, readAnswerToken } from '../channels/config';
import { audienceOf } from '../notices/audience';
import { storeContact } from '../notices/contacts';
import { reconsiderFarm } from '../notices/notices';
import { cut, oneLine } from '../wording/message';
import { answer, findHeld } from './answer';

const MAX_LABEL_LETTERS = 80;

const userSchema = z.object({ id: z.number(), language_code: z.string().optional() });

const messageSchema = z.object({
  chat: z.object({
    id: z.number(),
    type: z.string(),
    title: z.string().optional(),
    username: z.string().optional(),
    first_name: z.string().optional(),
  }),
  from: userSchema.optional(),
  text: z.string().default(''),
  migrate_to_chat_id: z.number().optional(),
});

const pressSchema = z.object({ id: z.string(), from: userSchema, data: z.string().default('') });

const updateSchema = z.object({ message: messageSchema, callback_query: pressSchema }).partial();

type Chat = z.infer<typeof messageSchema>['chat'];

/** A call to make in return. */
interface Reply {
  method: string;
  fields: object;
}

function i18nOf(user?: z.infer<typeof userSchema>): I18n {
  return serverI18n(matchLanguage(user?.language_code ?? null) ?? DEFAULT_LANGUAGE);
}

/** Gives the farm's name, unless whoever made the link has since lost the right. */
async function linkGroup(
  commit: Commit,
  { id, user_id, language }: ContactCodesTable,
  group: { farm_id: string; address: string; label: string; created_at: number },
): Promise<string | undefined> {
  const { db } = commit;
  const { farm_id: farmId, address, label, created_at: now } = group;
  await reconsiderFarm(commit, farmId, now);
  const maker = (await audienceOf(db, farmId, now)).find((each) => each.id === user_id);
  if (maker?.kind !== 'person' || !isAtLeast(maker.role, 'manager')) return undefined;
  await db
    .deleteFrom('chat_groups')
    .where((eb) => eb.and({ farm_id: farmId, address }))
    .execute();
  await db
    .insertInto('chat_groups')
    .values({ id, language, ...group })
    .execute();
  const author = { farmId, username: maker.name, now };
  await recordChange(commit, author, { action: 'group_linked', subject: label });
  const farms = db.selectFrom('farms').select('name');
  return (await farms.where('id', '=', farmId).executeTakeFirstOrThrow()).name;
}

/** Gives what to tell the chat, or null for a code that is dead, or for another kind of chat. */
async function link(commit: Commit, chat: Chat, code: string, now: number): Promise<string | null> {
  const { db } = commit;
  const pending = await db
    .deleteFrom('contact_codes')
    .where('code_hash', '=', hashKey(code))
    .where('channel', '=', 'telegram')
    .where('expires_at', '>', now)
    .where('group_farm_id', chat.type === 'private' ? 'is' : 'is not', null)
    .returningAll()
    .executeTakeFirst();
  if (!pending) return null;
  const i18n = serverI18n(pending.language);
  const shown = chat.title ?? (chat.username ? `@${chat.username}` : chat.first_name);
  const label = cut(oneLine(shown ?? 'Telegram'), MAX_LABEL_LETTERS);
  const place = { address: String(chat.id), label, created_at: now };
  if (pending.group_farm_id) {
    const name = await linkGroup(commit, pending, { farm_id: pending.group_farm_id, ...place });
    if (name === undefined) return null;
    const farm = isolateName(i18n, oneLine(name));
    return i18n._(
      msg`This group will get the alarms of ${farm}. To answer them, link your own Telegram in the app.`,
    );
  }
  await storeContact(commit, {
    id: pending.id,
    user_id: pending.user_id,
    channel: 'telegram',
    ...place,
  });
  return i18n._(msg`Linked. Your alarms will come here. Keep this chat's sound on.`);
}

async function takeMessage(
  context: NotifyContext,
  { chat, from, text, migrate_to_chat_id }: z.infer<typeof messageSchema>,
): Promise<Reply | null> {
  if (migrate_to_chat_id) {
    const moved = { address: String(migrate_to_chat_id) };
    await context.commit(({ db }) =>
      db.updateTable('chat_groups').set(moved).where('address', '=', String(chat.id)).execute(),
    );
  }
  const [command, code = ''] = /^\/start(?:@\w+)?(?: +(\S+))?/.exec(text) ?? [];
  if (!command) return null;
  const linked =
    code && (await context.commit((commit) => link(commit, chat, code, context.clock())));
  const advice = msg`To link this chat, open "How I am told" in Farm Climate and make a new link.`;
  const fields = { chat_id: chat.id, text: linked || i18nOf(from)._(advice) };
  return { method: 'sendMessage', fields };
}

/** A private chat has its person's id, so a linked chat says who is pressing, in a group too. */
async function takePress(
  context: NotifyContext,
  { id, from, data }: z.infer<typeof pressSchema>,
): Promise<Reply> {
  const held = await findHeld(context, readAnswerToken(context.notify, data));
  const allowed = held?.listener.kind === 'person' ? [held.listener] : (held?.audience ?? []);
  const presser = allowed.find(
    ({ kind, contacts }) =>
      kind === 'person' &&
      contacts?.some(
        ({ channel, address }) => channel === 'telegram' && address === String(from.id),
      ),
  );
  const isAnswered = Boolean(held && presser && (await answer(context, held, presser.name)));
  const refusal =
    held && !presser
      ? msg`Only a member of the farm who has linked their own Telegram can answer.`
      : msg`Nothing was acknowledged. Use a newer message, or the app.`;
  const words = isAnswered ? msg`Acknowledged. The others can see that you are on it.` : refusal;
  const i18n = held ? serverI18n((presser ?? held.listener).settings.language) : i18nOf(from);
  const fields = { callback_query_id: id, text: i18n._(words), show_alert: !isAnswered };
  return { method: 'answerCallbackQuery', fields };
}

/** It does no harm to take one twice, as happens after a restart. */
export async function takeUpdate(context: NotifyContext, update: unknown): Promise<Reply | null> {
  const { message, callback_query } = updateSchema.safeParse(update).data ?? {};
  if (callback_query) return takePress(context, callback_query);
  return message ? takeMessage(context, message) : null;
}
