import { doneSchema, idParamsSchema } from '../../../domain/api/common';
import {
  type Flock,
  flockChangeSchema,
  flockEndSchema,
  flockSchema,
  flocksSchema,
  modeChangeSchema,
  modeSchema,
  newFlockSchema,
  presetsSchema,
} from '../../../domain/api/flocks';
import {
  DEFAULT_FLOCK_ALARMS,
  GUIDE_CURVES,
  GUIDE_SOURCES,
  GUIDES,
} from '../../../domain/flocks/presets';
import type { ChangeAction } from '../../../domain/people/changes';
import type { Caller, Scope } from '../../people/access/caller';
import { type Author, authorOf } from '../../people/audit/change-log';
import { loadFarm } from '../../people/farms/farms';
import type { Context } from '../../platform/context';
import type { Commit } from '../../platform/db/commit';
import { type Api, done } from '../../platform/http/api';
import { findDevice } from '../houses/device-rows';
import type { FlockRow } from '../houses/flock-stays';
import { findHouse } from '../houses/houses';
import {
  changeFlock,
  deleteFlock,
  endFlock,
  flockSnapshot,
  placeFlock,
  recordFlockChange,
} from './changes';
import { findFlock, listFlocks, loadFlock } from './flocks';
import { changeMode } from './modes';

const config = { allow: ['user'] } as const;
const params = idParamsSchema;
const response = { 200: flockSchema };

export function flockRoutes(api: Api, context: Context): void {
  const read = ({ farmId }: Scope, id: string): Promise<Flock> =>
    loadFlock(context.db, farmId, id, context.clock());

  /** Does the work and logs it, in one commit. */
  const withFlock = (
    caller: Caller,
    id: string,
    action: ChangeAction,
    work: (commit: Commit, author: Author, flock: FlockRow) => Promise<void>,
  ): Promise<void> =>
    context.commit(async (commit) => {
      const author = authorOf(caller, context.clock());
      const before = await flockSnapshot(commit, author, id);
      await work(commit, author, await findFlock(commit.db, caller.farmId, id));
      const after =
        action === 'flock_deleted' ? undefined : await flockSnapshot(commit, author, id);
      await recordFlockChange(commit, author, action, { before, after });
    });

  api.get(
    '/flocks',
    { config, schema: { summary: "The farm's flocks", response: { 200: flocksSchema } } },
    async ({ caller }) => ({
      flocks: await listFlocks(context.db, caller.farmId, context.clock()),
    }),
  );

  api.get(
    '/flock-presets',
    {
      config,
      schema: { summary: 'The presets and their sources', response: { 200: presetsSchema } },
    },
    async () => ({
      presets: GUIDES.map((preset) => ({
        preset,
        source: GUIDE_SOURCES[preset],
        curve: [...GUIDE_CURVES[preset]],
      })),
      alarms: DEFAULT_FLOCK_ALARMS,
    }),
  );

  api.post(
    '/flocks',
    {
      config,
      schema: {
        summary: 'Place a flock',
        description: 'It has each house from its first day, until it ends or a later flock comes.',
        body: newFlockSchema,
        response: { 201: flockSchema },
      },
    },
    async ({ caller, body }, reply) => {
      const { farm } = await loadFarm(context, caller.farmId);
      const id = await context.commit(async (commit) => {
        const author = authorOf(caller, context.clock());
        const placed = await placeFlock(commit, author, body, farm.timezone);
        await recordFlockChange(commit, author, 'flock_placed', {
          after: await flockSnapshot(commit, author, placed),
        });
        return placed;
      });
      return reply.status(201).send(await read(caller, id));
    },
  );

  api.get(
    '/flocks/:id',
    { config, schema: { summary: 'One flock', params, response } },
    (request) => read(request.caller, request.params.id),
  );

  api.put(
    '/flocks/:id',
    {
      config,
      schema: { summary: 'Correct the named fields', params, body: flockChangeSchema, response },
    },
    async ({ caller, params: { id }, body }) => {
      await withFlock(caller, id, 'flock_changed', (commit, author, flock) =>
        changeFlock(commit, author, flock, body),
      );
      return read(caller, id);
    },
  );

  api.post(
    '/flocks/:id/end',
    { config, schema: { summary: 'End a flock now', params, body: flockEndSchema, response } },
    async ({ caller, params: { id }, body }) => {
      await withFlock(caller, id, 'flock_ended', (commit, author, flock) =>
        endFlock(commit, author, flock, body ?? {}),
      );
      return read(caller, id);
    },
  );

  api.delete(
    '/flocks/:id',
    {
      config,
      schema: {
        summary: 'Delete a flock entered by mistake',
        params,
        response: { 200: doneSchema },
      },
    },
    async ({ caller, params: { id } }) => {
      await withFlock(caller, id, 'flock_deleted', deleteFlock);
      return done('Flock deleted');
    },
  );

  const finders = {
    '/houses/:id/mode': async (scope: Scope, id: string) =>
      (await findHouse(context.db, scope, id)).number,
    '/devices/:id/mode': async (scope: Scope, id: string) =>
      (await findDevice(context.db, scope, id)).house,
  };
  for (const [path, houseOf] of Object.entries(finders)) {
    api.put(
      path,
      {
        config,
        schema: {
          summary: 'Mark a house as stocked, empty or paused',
          params,
          body: modeChangeSchema,
          response: { 200: modeSchema },
        },
      },
      async ({ caller, params: { id }, body }) => {
        const house = await houseOf(caller, id);
        return context.commit((commit) =>
          changeMode(commit, house, body, authorOf(caller, context.clock())),
        );
      },
    );
  }
}
