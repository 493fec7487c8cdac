import { z } from 'zod';
import { describeHouse } from '../../../domain/alarms/house-view';
import { doneSchema, idParamsSchema } from '../../../domain/api/common';
import {
  type HouseSensor,
  houseAnswerSchema,
  houseChangeSchema,
  housesSchema,
  type SensorChange,
  sensorAnswerSchema,
  sensorChangeSchema,
} from '../../../domain/api/houses';
import { staleHouse } from '../../../domain/condition/farm-condition';
import { maxOffsetOf } from '../../../domain/metrics/faults';
import { READERS, type Scope } from '../../people/access/caller';
import { type Author, authorOf, recordChange } from '../../people/audit/change-log';
import type { Context } from '../../platform/context';
import type { Commit } from '../../platform/db/commit';
import type { Database } from '../../platform/db/tables';
import { type Api, done } from '../../platform/http/api';
import { HttpError } from '../../platform/http/http-error';
import { addHouse, findHouse } from './houses';
import { updateSensor } from './sensors';
import {
  changeWatches,
  listWatches,
  loadWatch,
  lockDevice,
  lockWatch,
  type Watch,
} from './watches';

const querySchema = z.object({
  all: z.stringbool().optional().describe('Also those whose devices have all left.'),
});

/** A house that was just made is listed, so that devices can be put in it. */
async function withoutDeserted(db: Database, watches: Watch[]): Promise<Watch[]> {
  const bare = watches
    .filter(({ devices }) => devices.length === 0)
    .map(({ house }) => house.number);
  if (bare.length === 0) return watches;
  const used = await db
    .selectFrom('placements')
    .select('house')
    .where('house', 'in', bare)
    .execute();
  return watches.filter(({ house }) => !used.some((row) => row.house === house.number));
}

async function changeSensor(
  commit: Commit,
  author: Author,
  id: string,
  change: SensorChange,
): Promise<HouseSensor> {
  const { db } = commit;
  const found = await db
    .selectFrom('sensors')
    .innerJoin('devices', 'devices.number', 'device')
    .select('device')
    .where('sensors.id', '=', id)
    .where('farm_id', '=', author.farmId)
    .where('archived_at', 'is', null)
    .executeTakeFirst();
  const watch = found && (await lockDevice(commit, found.device));
  const sensor = watch?.device.sensors.find((each) => each.id === id);
  if (!watch || !sensor) throw new HttpError('not_found', 'There is no such sensor in this farm.');

  const before = { label: sensor.label, use: sensor.use, offset: sensor.calibration };
  const { position, ...named } = change;
  const { label, use, offset } = { ...before, ...named };
  const offAt = sensor.use === 'alarm' && use === 'off' ? author.now : null;
  const max = maxOffsetOf(sensor.metric);
  if (Math.abs(offset) > max) {
    throw new HttpError('invalid_input', `offset: must be from ${-max} to ${max}`, 'offset');
  }
  const [after = watch] = await changeWatches(commit, [watch], author.now, () =>
    updateSensor(db, sensor, {
      label: label || null,
      use,
      off_at: use === sensor.use ? undefined : offAt,
      calibration: offset,
      position: position && JSON.stringify(position),
      is_new: 0,
    }),
  );
  const subject = `${watch.house.name}, ${label || (sensor.key ?? sensor.metric)}`;
  await recordChange(commit, author, {
    action: 'sensor_changed',
    subject,
    before,
    after: { label: label || null, use, offset },
  });
  const changed = describeHouse(after, author.now).sensors.find((each) => each.id === id);
  if (!changed) throw new HttpError('not_found', 'There is no such sensor in this farm.');
  return changed;
}

export function houseRoutes(api: Api, context: Context): void {
  const { db, clock } = context;
  const config = { allow: ['user'] } as const;
  const params = idParamsSchema;

  function describe(watch: Watch) {
    const house = describeHouse(watch, clock());
    return context.problem() ? staleHouse(house) : house;
  }

  async function answerWith(scope: Scope, id: string) {
    const { number } = await findHouse(db, scope, id);
    return { success: true as const, house: describe(await loadWatch(db, number)) };
  }

  api.get(
    '/houses',
    {
      config: { allow: READERS },
      schema: {
        summary: 'The houses, with their values and sensors',
        querystring: querySchema,
        response: { 200: housesSchema },
      },
    },
    async ({ caller, query }) => {
      const watches = await listWatches(db, caller);
      return { houses: (query.all ? watches : await withoutDeserted(db, watches)).map(describe) };
    },
  );

  api.post(
    '/houses',
    {
      config,
      schema: {
        summary: 'Add a house',
        body: houseChangeSchema,
        response: { 201: houseAnswerSchema },
      },
    },
    async ({ caller, body }, reply) => {
      const { id } = await context.commit((commit) => {
        commit.touchFarm(caller.farmId);
        return addHouse(commit.db, caller.farmId, body.name, clock());
      });
      return reply.status(201).send(await answerWith(caller, id));
    },
  );

  api.get(
    '/houses/:id',
    {
      config: { allow: READERS },
      schema: { summary: 'One house', params, response: { 200: houseAnswerSchema } },
    },
    ({ caller, params: { id } }) => answerWith(caller, id),
  );

  api.put(
    '/houses/:id',
    {
      config,
      schema: {
        summary: 'Rename a house',
        params,
        body: houseChangeSchema,
        response: { 200: houseAnswerSchema },
      },
    },
    async ({ caller, params: { id }, body: { name } }) => {
      const { number } = await findHouse(db, caller, id);
      await context.commit(async (commit) => {
        await lockWatch(commit, number);
        await commit.db.updateTable('houses').set({ name }).where('number', '=', number).execute();
        commit.touchFarm(caller.farmId);
      });
      return answerWith(caller, id);
    },
  );

  api.delete(
    '/houses/:id',
    {
      config,
      schema: {
        summary: 'Remove a house that has no device',
        params,
        response: { 200: doneSchema },
      },
    },
    async ({ caller, params: { id } }) => {
      const { number, name } = await findHouse(db, caller, id);
      await context.commit(async (commit) => {
        if ((await lockWatch(commit, number)).devices.length > 0) {
          throw new HttpError('house_in_use', "Move or delete this house's devices first.");
        }
        const author = authorOf(caller, clock());
        await commit.db
          .updateTable('houses')
          .set({ deleted_at: author.now })
          .where('number', '=', number)
          .execute();
        await recordChange(commit, author, { action: 'house_removed', subject: name });
      });
      return done('House deleted');
    },
  );

  api.put(
    '/sensors/:id',
    {
      config,
      schema: {
        summary: "Set a sensor's label, use, offset or place",
        params,
        body: sensorChangeSchema,
        response: { 200: sensorAnswerSchema },
      },
    },
    async ({ caller, params: { id }, body }) => ({
      success: true as const,
      sensor: await context.commit((commit) =>
        changeSensor(commit, authorOf(caller, clock()), id, body),
      ),
    }),
  );
}
