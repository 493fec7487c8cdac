import { idParamsSchema } from '../../../domain/api/common';
import {
  houseSettingsAnswerSchema,
  houseSettingsSchema,
  limitsCopiedSchema,
  limitsCopySchema,
  settingsAnswerSchema,
  settingsChangeSchema,
} from '../../../domain/api/settings';
import { READERS } from '../../people/access/caller';
import { authorOf } from '../../people/audit/change-log';
import type { Context } from '../../platform/context';
import type { Api } from '../../platform/http/api';
import { findDevice } from './device-rows';
import { findHouse } from './houses';
import {
  changeDeviceSettings,
  changeHouseSettings,
  copyLimits,
  deviceSettings,
  houseSettings,
} from './settings';
import { loadDevice, loadWatch } from './watches';

export function settingsRoutes(api: Api, context: Context): void {
  api.get(
    '/devices/:id/settings',
    {
      config: { allow: READERS },
      schema: {
        summary: "A device's limits and alarm settings",
        params: idParamsSchema,
        response: { 200: settingsAnswerSchema },
      },
    },
    async ({ caller, params }) => {
      const device = await findDevice(context.db, caller, params.id);
      return { success: true as const, data: deviceSettings(await loadDevice(context.db, device)) };
    },
  );

  api.put(
    '/devices/:id/settings',
    {
      config: { allow: ['user'] },
      schema: {
        summary: 'Change the named settings',
        params: idParamsSchema,
        body: settingsChangeSchema,
        response: { 200: settingsAnswerSchema },
      },
    },
    async ({ caller, params, body }) => {
      const { number } = await findDevice(context.db, caller, params.id);
      const data = await context.commit((commit) =>
        changeDeviceSettings(commit, number, body, authorOf(caller, context.clock())),
      );
      return { success: true as const, data };
    },
  );

  api.get(
    '/houses/:id/settings',
    {
      config: { allow: READERS },
      schema: {
        summary: "A house's limits and alarm delay",
        params: idParamsSchema,
        response: { 200: houseSettingsAnswerSchema },
      },
    },
    async ({ caller, params }) => {
      const { number } = await findHouse(context.db, caller, params.id);
      return {
        success: true as const,
        data: houseSettings((await loadWatch(context.db, number)).rules),
      };
    },
  );

  api.put(
    '/houses/:id/settings',
    {
      config: { allow: ['user'] },
      schema: {
        summary: "Change a house's named settings",
        params: idParamsSchema,
        body: houseSettingsSchema.partial(),
        response: { 200: houseSettingsAnswerSchema },
      },
    },
    async ({ caller, params, body }) => {
      const { number } = await findHouse(context.db, caller, params.id);
      const data = await context.commit((commit) =>
        changeHouseSettings(commit, number, body, authorOf(caller, context.clock())),
      );
      return { success: true as const, data };
    },
  );

  api.post(
    '/devices/:id/settings/copy',
    {
      config: { allow: ['user'] },
      schema: {
        summary: "Copy a device's limits and alarm delay to others",
        params: idParamsSchema,
        body: limitsCopySchema,
        response: { 200: limitsCopiedSchema },
      },
    },
    async ({ caller, params, body }) => ({
      success: true as const,
      copied: await context.commit((commit) =>
        copyLimits(commit, authorOf(caller, context.clock()), params.id, body.devices),
      ),
    }),
  );
}
