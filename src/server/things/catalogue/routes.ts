import {
  bulkAnswerSchema,
  bulkSchema,
  catalogueAnswerSchema,
  catalogueChangeSchema,
  cataloguePageSchema,
  catalogueQuerySchema,
  newCatalogueEntrySchema,
} from '../../../domain/api/catalogue';
import { doneSchema, idParamsSchema } from '../../../domain/api/common';
import { deviceKeySchema } from '../../../domain/api/devices';
import { makeKey } from '../../people/access/secret-keys';
import type { Context } from '../../platform/context';
import { type Api, done } from '../../platform/http/api';
import { lockHousesOf } from '../houses/watches';
import { addEntries, addEntry, changeEntry } from './changes';
import { findEntry, findEntryRow, listEntries } from './entries';

const PATH = '/admin/registered-devices';

export function catalogueRoutes(api: Api, context: Context): void {
  const config = { allow: ['admin'] } as const;

  api.get(
    PATH,
    {
      config,
      schema: {
        summary: 'A page of the catalogue, newest first',
        querystring: catalogueQuerySchema,
        response: { 200: cataloguePageSchema },
      },
    },
    ({ query }) => listEntries(context, query),
  );

  api.post(
    PATH,
    {
      config,
      schema: {
        summary: 'Add a serial',
        body: newCatalogueEntrySchema,
        response: { 201: catalogueAnswerSchema },
      },
    },
    async ({ body }, reply) => {
      const id = await context.commit((commit) => addEntry(commit, body, context.clock()));
      return reply.status(201).send({ success: true, data: await findEntry(context, id) });
    },
  );

  api.post(
    `${PATH}/bulk`,
    {
      config,
      schema: {
        summary: 'Add many serials',
        body: bulkSchema,
        response: { 200: bulkAnswerSchema },
      },
    },
    async ({ body }) => ({
      success: true as const,
      results: await context.commit((commit) => addEntries(commit, body.devices, context.clock())),
    }),
  );

  api.put(
    `${PATH}/:id`,
    {
      config,
      schema: {
        summary: 'Change the named fields',
        params: idParamsSchema,
        body: catalogueChangeSchema,
        response: { 200: catalogueAnswerSchema },
      },
    },
    async ({ params, body }) => {
      await context.commit((commit) => changeEntry(commit, params.id, body));
      return { success: true as const, data: await findEntry(context, params.id) };
    },
  );

  api.delete(
    `${PATH}/:id`,
    {
      config,
      schema: {
        summary: 'Deactivate a serial that no farm uses',
        params: idParamsSchema,
        response: { 200: doneSchema },
      },
    },
    async ({ params }) => {
      await context.commit((commit) => changeEntry(commit, params.id, { is_active: false }));
      return done('Device deactivated');
    },
  );

  api.post(
    `${PATH}/:id/key`,
    {
      config,
      schema: {
        summary: "Make the serial's factory key, replacing the old one",
        description: 'It works for whichever farm adds the serial, until that farm makes its own.',
        params: idParamsSchema,
        response: { 200: deviceKeySchema },
      },
    },
    async ({ params }) => {
      const { key, hash } = makeKey('device');
      await context.commit(async (commit) => {
        const { db } = commit;
        const { id } = await findEntryRow(db, params.id);
        const users = await db
          .selectFrom('devices')
          .select('number')
          .where('catalogue_id', '=', id)
          .execute();
        await lockHousesOf(
          commit,
          users.map(({ number }) => number),
        );
        const entry = db.updateTable('catalogue').where('id', '=', id);
        await entry.set({ factory_key_hash: hash }).execute();
      });
      return { device_key: key };
    },
  );
}
