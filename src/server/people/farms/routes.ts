import { farmChangeSchema, farmSchema, ownFarmsSchema } from '../../../domain/api/team';
import type { Context } from '../../platform/context';
import type { Commit } from '../../platform/db/commit';
import type { Api } from '../../platform/http/api';
import { userOf } from '../access/caller';
import { type Author, authorOf, recordChange } from '../audit/change-log';
import { farmsOf, loadFarm } from './farms';

declare module '../../platform/db/commit' {
  interface Hooks {
    /** Runs `write`, which gives the farm another time zone. */
    changeTimeZone(commit: Commit, author: Author, write: () => Promise<unknown>): Promise<unknown>;
  }
}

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
        const write = () =>
          db.updateTable('farms').set(body).where('id', '=', caller.farmId).execute();
        await (body.timezone ? commit.hooks.changeTimeZone(commit, author, write) : write());
        const after = { ...before, ...body };
        await recordChange(commit, author, { action: 'farm_changed', before, after });
      });
      return (await loadFarm(context, caller.farmId)).farm;
    },
  );
}
