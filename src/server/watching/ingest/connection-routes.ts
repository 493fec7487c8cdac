import { idParamsSchema } from '../../../domain/api/common';
import {
  connectionChangeSchema,
  connectionSchema,
  heardMessagesSchema,
  lorawanKeySchema,
} from '../../../domain/api/connecting';
import { authorOf, recordChange } from '../../people/audit/change-log';
import type { Api } from '../../platform/http/api';
import { findDevice } from '../../things/devices/devices';
import { changeConnection, describeConnection } from './connection';
import { watchMessages } from './heard-messages';
import type { IngestContext } from './intake';
import { replaceLorawanKey } from './lorawan-webhook';

export function connectionRoutes(api: Api, context: IngestContext): void {
  const config = { allow: ['user'], role: 'manager' } as const;
  const { db, commit } = context;

  api.get(
    '/devices/:id/connection',
    {
      config,
      schema: {
        summary: "A device's EUI and offsets, and the ways in that are open to it",
        params: idParamsSchema,
        response: { 200: connectionSchema },
      },
    },
    async ({ caller, params }) =>
      describeConnection(context, await findDevice(db, caller, params.id)),
  );

  api.put(
    '/devices/:id/connection',
    {
      config,
      schema: {
        summary: "Set a device's LoRaWAN EUI or its calibration offsets",
        params: idParamsSchema,
        body: connectionChangeSchema,
        response: { 200: connectionSchema },
      },
    },
    async ({ caller, params, body }) => {
      const { number } = await findDevice(db, caller, params.id);
      const author = authorOf(caller, context.clock());
      await commit((work) => changeConnection(work, number, body, author));
      return describeConnection(context, await findDevice(db, caller, params.id));
    },
  );

  api.get(
    '/devices/:id/messages',
    {
      config,
      schema: {
        summary: "The device's last messages, with what was understood, newest first",
        description:
          'Faulty ones are always kept, and all others for a minute or two after this call.',
        params: idParamsSchema,
        response: { 200: heardMessagesSchema },
      },
    },
    async ({ caller, params }) => ({
      messages: await watchMessages(context, await findDevice(db, caller, params.id)),
    }),
  );

  api.post(
    '/lorawan/key',
    {
      config,
      schema: {
        summary: "Make the farm's LoRaWAN webhook key, replacing the old one",
        response: { 200: lorawanKeySchema },
      },
    },
    ({ caller }) =>
      commit(async (work) => {
        await recordChange(work, authorOf(caller, context.clock()), { action: 'lorawan_key_made' });
        return { key: await replaceLorawanKey(work, caller.farmId) };
      }),
  );
}
