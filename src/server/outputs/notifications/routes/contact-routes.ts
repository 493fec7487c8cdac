import { doneSchema, idParamsSchema } from '../../../../domain/api/common';
import {
  addedContactSchema,
  contactChangesSchema,
  contactCodeSchema,
  contactsSchema,
  newContactSchema,
  resultSchema,
} from '../../../../domain/api/contacts';
import { isAtLeast } from '../../../../domain/people/roles';
import { attemptsAt } from '../../../people/access/attempts';
import { signedIn, type UserCaller, userOf } from '../../../people/access/caller';
import { authorOf, recordChange } from '../../../people/audit/change-log';
import type { Commit } from '../../../platform/db/commit';
import { type Api, done } from '../../../platform/http/api';
import type { NotifyContext } from '../channels/config';
import { reconsiderFarm, reconsiderUser } from '../notices/notices';
import { deliverTest } from '../outbox/deliver';
import { addContact, confirmPhone, contactNotFound } from './add-contact';
import { lastResult, listContacts, ownTargets } from './list-contacts';

const PATH = '/notifications/contacts';

async function removeGroup(commit: Commit, caller: UserCaller, id: string, now: number) {
  if (!isAtLeast(caller.role, 'manager')) throw contactNotFound();
  await reconsiderFarm(commit, caller.farmId, now);
  const group = await commit.db
    .deleteFrom('chat_groups')
    .where((eb) => eb.and({ id, farm_id: caller.farmId }))
    .returning('label')
    .executeTakeFirst();
  if (!group) throw contactNotFound();
  await recordChange(commit, authorOf(caller, now), {
    action: 'group_removed',
    subject: group.label,
  });
}

async function removeContact(commit: Commit, caller: UserCaller, id: string, now: number) {
  const { db } = commit;
  const user_id = caller.user.id;
  await db.deleteFrom('failing_targets').where('target', '=', id).execute();
  for (const table of ['contacts', 'contact_codes'] as const) {
    const own = db.deleteFrom(table).where('id', '=', id).where('user_id', '=', user_id);
    if (await own.returning('id').executeTakeFirst()) return reconsiderUser(commit, user_id, now);
  }
  return removeGroup(commit, caller, id, now);
}

export function contactRoutes(api: Api, context: NotifyContext): void {
  const { db, commit, clock } = context;

  api.get(
    PATH,
    {
      config: { allow: ['user'] },
      schema: { summary: 'How the caller is told', response: { 200: contactsSchema } },
    },
    ({ caller }) => listContacts(context, signedIn(caller)),
  );

  api.post(
    PATH,
    {
      config: { allow: ['user'], role: 'worker' },
      schema: {
        summary: 'Add a chat, a topic or a phone. A phone is sent a code',
        body: newContactSchema,
        response: { 201: addedContactSchema },
      },
    },
    async ({ caller, ip, body }, reply) =>
      reply.status(201).send(await addContact(context, { caller: signedIn(caller), ip }, body)),
  );

  api.post(
    `${PATH}/:id/confirm`,
    {
      config: { allow: ['user'], role: 'viewer' },
      schema: {
        summary: 'Confirm a phone with its code',
        params: idParamsSchema,
        body: contactCodeSchema,
        response: { 200: doneSchema },
      },
    },
    async ({ caller, ip, params, body }) => {
      await confirmPhone(context, { caller: signedIn(caller), ip }, params.id, body.code);
      return done('Confirmed');
    },
  );

  api.post(
    `${PATH}/:id/test`,
    {
      config: { allow: ['user'], role: 'worker' },
      schema: {
        summary: 'Send one contact a test, and say what became of it',
        params: idParamsSchema,
        response: { 200: resultSchema },
      },
    },
    async ({ caller, ip, params }) => {
      const target = (await ownTargets(context, signedIn(caller))).find(
        ({ id }) => id === params.id,
      );
      if (!target) throw contactNotFound();
      await attemptsAt(context, 'contactTest', { ip, username: userOf(caller).username }).count();
      await deliverTest(context, caller.farmId, target);
      const result = await lastResult(db, target.id);
      if (!result) throw contactNotFound();
      return result;
    },
  );

  api.put(
    `${PATH}/:id`,
    {
      config: { allow: ['user'], role: 'viewer' },
      schema: {
        summary: 'Choose whether a contact gets warnings too',
        params: idParamsSchema,
        body: contactChangesSchema,
        response: { 200: doneSchema },
      },
    },
    ({ caller, params: { id }, body }) =>
      commit(async (within) => {
        const user_id = userOf(caller).id;
        await reconsiderUser(within, user_id, clock());
        const changed = await within.db
          .updateTable('contacts')
          .set({ critical_only: body.critical_only ? 1 : 0 })
          .where((eb) => eb.and({ id, user_id }))
          .returning('id')
          .executeTakeFirst();
        if (!changed) throw contactNotFound();
        return done('Contact changed');
      }),
  );

  api.delete(
    `${PATH}/:id`,
    {
      config: { allow: ['user'], role: 'viewer' },
      schema: {
        summary: 'Remove a contact',
        params: idParamsSchema,
        response: { 200: doneSchema },
      },
    },
    async ({ caller, params }) => {
      await commit((within) => removeContact(within, signedIn(caller), params.id, clock()));
      return done('Contact removed');
    },
  );
}
