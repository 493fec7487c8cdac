import { farmChangeSchema, farmSchema } from '../../domain/api/farm';
import { changeWatches } from '../alarms/watches';
import type { Context } from '../context';
import { listDevices } from '../devices/devices';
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
      await context.commit(async (commit) => {
        if (Object.keys(body).length === 0) return;
        const { db } = commit;
        // Another zone moves the days of its flocks, and their limits with them.
        const devices = body.timezone ? await listDevices(db, caller) : [];
        await changeWatches(
          commit,
          devices.map(({ number }) => number),
          context.clock(),
          () => db.updateTable('farms').set(body).where('id', '=', caller.farmId).execute(),
        );
        commit.touchFarm(caller.farmId);
      });
      return (await loadFarm(context, caller.farmId)).farm;
    },
  );
}
