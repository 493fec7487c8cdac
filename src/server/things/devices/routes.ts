import { doneSchema, idParamsSchema } from '../../../domain/api/common';
import {
  deviceAnswerSchema,
  deviceChangeSchema,
  deviceKeySchema,
  devicesSchema,
  newDeviceSchema,
  replacementSchema,
  serialCheckSchema,
  serialParamsSchema,
} from '../../../domain/api/devices';
import { attemptsAt } from '../../people/access/attempts';
import { type Scope, userOf } from '../../people/access/caller';
import { makeKey } from '../../people/access/secret-keys';
import { authorOf, recordChange } from '../../people/audit/change-log';
import type { Context } from '../../platform/context';
import { type Api, done } from '../../platform/http/api';
import { findDevice, listDevices, toDevice } from '../houses/device-rows';
import { lockDevice } from '../houses/watches';
import { changeDevice } from './moving';
import { addDevice, archiveDevice, checkSerial, replaceUnit } from './registration';

export function deviceRoutes(api: Api, context: Context): void {
  const config = { allow: ['user'] } as const;
  const answerWith = async (scope: Scope, id: string) => ({
    success: true as const,
    device: toDevice(await findDevice(context.db, scope, id)),
  });

  api.get(
    '/devices',
    { config, schema: { summary: "The farm's devices", response: { 200: devicesSchema } } },
    async ({ caller }) => ({ devices: (await listDevices(context.db, caller)).map(toDevice) }),
  );

  api.post(
    '/devices',
    {
      config,
      schema: {
        summary: 'Add a device by its serial',
        body: newDeviceSchema,
        response: { 201: deviceAnswerSchema },
      },
    },
    async ({ ip, caller, body }, reply) => {
      const { id: userId, username } = userOf(caller);
      const id = await attemptsAt(context, 'serial', { ip, username }).countFailures(
        ['invalid_serial'],
        () => addDevice(context, { farmId: caller.farmId, userId }, body),
      );
      return reply.status(201).send(await answerWith(caller, id));
    },
  );

  const lastTyped = new Map<string, string>();

  /** The app checks at each pause. A text that only adds to the last one is the same guess. */
  function isStillTyping(userId: string, text: string): boolean {
    const before = lastTyped.get(userId);
    lastTyped.set(userId, text);
    return before !== undefined && text.length > before.length && text.startsWith(before);
  }

  api.get(
    '/devices/check-serial/:serial',
    {
      config: { ...config, role: 'manager' },
      schema: {
        summary: 'Whether a serial can be added',
        params: serialParamsSchema,
        response: { 200: serialCheckSchema },
      },
    },
    ({ ip, caller, params }) => {
      const { id, username } = userOf(caller);
      return attemptsAt(context, 'serial', { ip, username }).guess(
        () => checkSerial(context.db, params.serial, id),
        (answer) => answer.valid || isStillTyping(id, params.serial),
      );
    },
  );

  api.get(
    '/devices/:id',
    {
      config,
      schema: {
        summary: 'One device',
        params: idParamsSchema,
        response: { 200: deviceAnswerSchema },
      },
    },
    ({ caller, params }) => answerWith(caller, params.id),
  );

  api.put(
    '/devices/:id',
    {
      config,
      schema: {
        summary: 'Rename or move a device',
        params: idParamsSchema,
        body: deviceChangeSchema,
        response: { 200: deviceAnswerSchema },
      },
    },
    async ({ caller, params, body }) => {
      const { number } = await findDevice(context.db, caller, params.id);
      await context.commit((commit) =>
        changeDevice(commit, authorOf(caller, context.clock()), number, body),
      );
      return answerWith(caller, params.id);
    },
  );

  api.post(
    '/devices/:id/replace',
    {
      config,
      schema: {
        summary: "Put another unit in a device's place, keeping its id, house and history",
        params: idParamsSchema,
        body: replacementSchema,
        response: { 200: deviceAnswerSchema },
      },
    },
    async ({ ip, caller, params, body }) => {
      const { id: userId, username } = userOf(caller);
      const { number } = await findDevice(context.db, caller, params.id);
      const unit = { serial: body.device_serial, userId };
      await attemptsAt(context, 'serial', { ip, username }).countFailures(['invalid_serial'], () =>
        context.commit((commit) =>
          replaceUnit(commit, authorOf(caller, context.clock()), number, unit),
        ),
      );
      return answerWith(caller, params.id);
    },
  );

  api.delete(
    '/devices/:id',
    {
      config,
      schema: {
        summary: 'Archive a device and free its serial',
        params: idParamsSchema,
        response: { 200: doneSchema },
      },
    },
    async ({ caller, params }) => {
      const { number, name } = await findDevice(context.db, caller, params.id);
      await context.commit(async (commit) => {
        const author = authorOf(caller, context.clock());
        await archiveDevice(commit, number, author.now);
        await recordChange(commit, author, { action: 'device_removed', subject: name });
      });
      return done('Device deleted');
    },
  );

  api.post(
    '/devices/:id/key',
    {
      config,
      schema: {
        summary: "Make the device's key, replacing the old one",
        params: idParamsSchema,
        response: { 200: deviceKeySchema },
      },
    },
    async ({ caller, params }) => {
      const { key, hash } = makeKey('device');
      await context.commit(async (commit) => {
        const { db } = commit;
        const { number, name, catalogue_id } = await findDevice(db, caller, params.id);
        await lockDevice(commit, number);
        await db
          .updateTable('devices')
          .set({ key_hash: hash })
          .where('number', '=', number)
          .execute();
        // Or it would work again once this key went with its device.
        await db
          .updateTable('catalogue')
          .set({ factory_key_hash: null })
          .where('id', '=', catalogue_id)
          .execute();
        await recordChange(commit, authorOf(caller, context.clock()), {
          action: 'key_made',
          subject: name,
        });
      });
      return { device_key: key };
    },
  );
}
