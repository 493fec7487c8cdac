import { farmChangeSchema, farmSchema, ownFarmsSchema } from '../../../domain/api/team';
import type { Context } from '../../platform/context';
import type { Api } from '../../platform/http/api';
import { listDevices } from '../../things/devices/devices';
import { changeHouses } from '../../things/flocks/modes';
import { userOf } from '../access/caller';
import { authorOf, recordChange } from '../audit/change-log';
import { loadFarm } from './farms';
import { farmsOf } from './memberships';

export function farmRoutes(api: Api, context: Context): void {
  api.get(
    '/farm',
    {
      config: { allow: ['user'] },
      schema: { summary: "The farm's name and time zone", response: { 200: farmSchema } },
    },
    async ({ caller }) => (await loadFarm(context, caller.farmId)).farm,
  );

  api.get(
    '/farms',
    {
      config: { allow: ['user'] },
      schema: {
        summary: "The caller's farms, to choose among with X-Farm-Id",
        response: { 200: ownFarmsSchema },
      },
    },
    async ({ caller }) => ({ farms: await farmsOf(context, userOf(caller).id) }),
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
        const author = authorOf(caller, context.clock());
        const { farm: before } = await loadFarm({ ...context, db }, caller.farmId);
        // Another zone moves the days of its flocks, and their limits with them.
        const houses = (body.timezone ? await listDevices(db, caller) : []).map(
          ({ number }) => number,
        );
        await changeHouses(commit, author, houses, {
          write: () => db.updateTable('farms').set(body).where('id', '=', caller.farmId).execute(),
        });
        const after = { ...before, ...body };
        await recordChange(commit, author, { action: 'farm_changed', before, after });
      });
      return (await loadFarm(context, caller.farmId)).farm;
    },
  );
}
