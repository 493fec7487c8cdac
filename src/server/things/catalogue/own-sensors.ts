import { randomBytes } from 'node:crypto';
import {
  generatedSerialSchema,
  type OwnSensors,
  ownSensorsChangeSchema,
  ownSensorsSchema,
} from '../../../domain/api/connecting';
import { type Caller, userOf } from '../../people/access/caller';
import type { Context } from '../../platform/context';
import type { Commit } from '../../platform/db/commit';
import type { Database } from '../../platform/db/tables';
import type { Api } from '../../platform/http/api';
import { HttpError } from '../../platform/http/http-error';
import { addEntry } from './changes';

const SWITCH = 'own_sensors_for_everyone';
const OWN_SENSOR = { device_model: 'Own sensor', manufacturer: 'Other' };

async function describe(db: Database, caller: Caller): Promise<OwnSensors> {
  const rows = await db.selectFrom('switches').select('name').where('name', '=', SWITCH).execute();
  const for_everyone = rows.length > 0;
  return { for_everyone, allowed: for_everyone || userOf(caller).role === 'admin' };
}

/** One that was generated and never used is given again, so that they do not pile up. */
async function generateSerial(commit: Commit, userId: string, now: number): Promise<string> {
  const spare = await commit.db
    .selectFrom('catalogue')
    .leftJoin('devices', 'catalogue_id', 'catalogue.id')
    .select('serial')
    .where('model', '=', OWN_SENSOR.device_model)
    .where('reserved_for', '=', userId)
    .where('is_active', '=', 1)
    .where('devices.number', 'is', null)
    .executeTakeFirst();
  if (spare) return spare.serial;
  const device_serial = `OWN-${randomBytes(5).toString('hex').toUpperCase()}`;
  await addEntry(commit, { ...OWN_SENSOR, device_serial, reserved_for: userId }, now);
  return device_serial;
}

/** Sensors of other makers, which have no serial in the catalogue. */
export function ownSensorRoutes(api: Api, context: Context): void {
  api.get(
    '/own-sensors',
    {
      config: { allow: ['user'] },
      schema: {
        summary: 'Who may add a sensor that is not in the catalogue',
        response: { 200: ownSensorsSchema },
      },
    },
    ({ caller }) => describe(context.db, caller),
  );

  api.put(
    '/admin/own-sensors',
    {
      config: { allow: ['admin'] },
      schema: {
        summary: 'Let everyone, or only admins, add such a sensor',
        body: ownSensorsChangeSchema,
        response: { 200: ownSensorsSchema },
      },
    },
    async ({ caller, body }) => {
      await context.commit(async ({ db }) => {
        const turnOn = db.insertInto('switches').values({ name: SWITCH });
        if (body.for_everyone)
          await turnOn.onConflict((conflict) => conflict.doNothing()).execute();
        else await db.deleteFrom('switches').where('name', '=', SWITCH).execute();
      });
      return describe(context.db, caller);
    },
  );

  api.post(
    '/own-sensors/serial',
    {
      config: { allow: ['user'] },
      schema: {
        summary: 'Generate a serial that only the caller can add',
        response: { 200: generatedSerialSchema },
      },
    },
    async ({ caller }) => {
      if (!(await describe(context.db, caller)).allowed) {
        throw new HttpError(
          'own_sensors_closed',
          'Only an administrator may add a sensor of another maker.',
        );
      }
      const { id } = userOf(caller);
      return {
        device_serial: await context.commit((work) => generateSerial(work, id, context.clock())),
      };
    },
  );
}
