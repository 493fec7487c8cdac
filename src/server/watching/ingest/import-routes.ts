import { idParamsSchema } from '../../../domain/api/common';
import { importsSchema, undoneSchema } from '../../../domain/api/imports';
import { authorOf } from '../../people/audit/change-log';
import type { Context } from '../../platform/context';
import type { Api } from '../../platform/http/api';
import { HttpError } from '../../platform/http/http-error';
import { findDevice } from '../../things/houses/device-rows';
import { listImports } from './import-ledger';
import { undoImport } from './undo-import';

export function importRoutes(api: Api, context: Context): void {
  const { db, clock } = context;
  const config = { allow: ['user'], role: 'manager' } as const;
  const params = idParamsSchema;

  api.get(
    '/devices/:id/imports',
    {
      config,
      schema: { summary: "A device's imports", params, response: { 200: importsSchema } },
    },
    async ({ caller, params: { id } }) => ({
      imports: await listImports(db, (await findDevice(db, caller, id)).number),
    }),
  );

  api.delete(
    '/imports/:id',
    {
      config,
      schema: {
        summary: 'Undo an import',
        description: 'Removes the values that it added, and no others.',
        params,
        response: { 200: undoneSchema },
      },
    },
    async ({ caller, params: { id } }) => {
      const row = await db
        .selectFrom('imports')
        .innerJoin('devices', 'devices.number', 'device')
        .selectAll('imports')
        .where((eb) => eb.and({ 'imports.id': id, farm_id: caller.farmId }))
        .where('archived_at', 'is', null)
        .executeTakeFirst();
      if (!row) throw new HttpError('not_found', 'There is no such import in this farm.');
      const counts = await undoImport(context.commit, authorOf(caller, clock()), row);
      return { success: true as const, ...counts };
    },
  );
}
