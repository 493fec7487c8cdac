import {
  acknowledgedSchema,
  acknowledgementSchema,
  alertsQuerySchema,
  alertsSchema,
  markedReadSchema,
} from '../../../domain/api/alerts';
import { idParamsSchema } from '../../../domain/api/common';
import { READERS, userOf } from '../../people/access/caller';
import type { Context } from '../../platform/context';
import type { Api } from '../../platform/http/api';
import { findDevice } from '../../things/houses/device-rows';
import { findHouse } from '../../things/houses/houses';
import { acknowledge } from './acknowledge';
import { countUnread, findAlert, listAlerts, markRead } from './alerts';

export function alertRoutes(api: Api, { db, commit, clock }: Context): void {
  api.get(
    '/sensor-alerts',
    {
      config: { allow: READERS },
      schema: {
        summary: 'Open and ended alerts, newest first',
        querystring: alertsQuerySchema,
        response: { 200: alertsSchema },
      },
    },
    async ({ caller, query: { limit, open, device_id, house_id } }) => {
      const device = device_id ? (await findDevice(db, caller, device_id)).number : undefined;
      const house = house_id ? (await findHouse(db, caller, house_id)).number : undefined;
      const alerts = await listAlerts(db, caller, {
        limit,
        device,
        house,
        onlyOpen: open === 'true',
      });
      return { alerts, unread_count: await countUnread(db, caller) };
    },
  );

  api.put(
    '/sensor-alerts/mark-all-read',
    {
      config: { allow: ['user'], role: 'viewer' },
      schema: { summary: 'Mark every alert as read', response: { 200: markedReadSchema } },
    },
    async ({ caller }) => ({
      success: true as const,
      updated_count: await commit((within) => markRead(within, caller)),
    }),
  );

  api.put(
    '/sensor-alerts/:id/read',
    {
      config: { allow: ['user'], role: 'viewer' },
      schema: {
        summary: 'Mark one alert as read',
        params: idParamsSchema,
        response: { 200: markedReadSchema },
      },
    },
    async ({ caller, params: { id } }) => {
      await findAlert(db, caller, id);
      const updated_count = await commit((within) => markRead(within, caller, id));
      return { success: true as const, updated_count };
    },
  );

  api.post(
    '/sensor-alerts/:id/acknowledge',
    {
      config: { allow: ['user'], role: 'worker' },
      schema: {
        summary: 'Answer an alarm, for everyone in the farm',
        params: idParamsSchema,
        body: acknowledgementSchema,
        response: { 200: acknowledgedSchema },
      },
    },
    async ({ caller, params: { id }, body }) => {
      const answer = {
        farmId: caller.farmId,
        alarmId: id,
        username: userOf(caller).username,
        note: body?.note,
      };
      await commit((within) => acknowledge(within, answer, clock()));
      return { success: true as const, alert: await findAlert(db, caller, id) };
    },
  );
}
