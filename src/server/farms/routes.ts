import { farmChangeSchema, farmSchema } from '../../domain/api/farm';
import type { Context } from '../context';
import type { Api } from '../http/api';
import { loadFarm } from './farms';

export function farmRoutes(api: Api, context: Context): void {
  api.get(
    '/farm',
    {
      config: { allow: ['user'] },
      schema: { summary: "The farm's name and time zone", response: { 200: farmSchema } },
    },
    async ({ caller }) => (await loadFarm(context, caller.farmId)).farm,
  );

  api.put(
    '/farm',
    {
      config: { allow: ['user'] },
      schema: { summary: 'Change the farm', body: farmChangeSchema, response: { 200: farmSchema } },
    },
    async ({ caller, body }) => {
      await context.commit(async ({ db, touchFarm }) => {
        if (Object.keys(body).length === 0) return;
        await db.updateTable('farms').set(body).where('id', '=', caller.farmId).execute();
        touchFarm(caller.farmId);
      });
      return (await loadFarm(context, caller.farmId)).farm;
    },
  );
}
