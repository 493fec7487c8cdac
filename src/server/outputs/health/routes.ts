import { idParamsSchema } from '../../../domain/api/common';
import { deviceHealthSchema, farmHealthSchema } from '../../../domain/api/health';
import { READERS } from '../../people/access/caller';
import type { Context } from '../../platform/context';
import type { Api } from '../../platform/http/api';
import { deviceNotFound, findDevice, listDevices } from '../../things/houses/device-rows';
import { loadHealth } from './device-health';

export function healthRoutes(api: Api, context: Context): void {
  api.get(
    '/devices/health',
    {
      config: { allow: READERS },
      schema: { summary: "Every device's sensor health", response: { 200: farmHealthSchema } },
    },
    async ({ caller }) => ({
      devices: await loadHealth(context, await listDevices(context.db, caller)),
    }),
  );

  api.get(
    '/devices/:id/sensor-health',
    {
      config: { allow: READERS },
      schema: {
        summary: "One device's sensor health",
        params: idParamsSchema,
        response: { 200: deviceHealthSchema },
      },
    },
    async ({ caller, params: { id } }) => {
      const [health] = await loadHealth(context, [await findDevice(context.db, caller, id)]);
      if (!health) throw deviceNotFound();
      return health;
    },
  );
}
