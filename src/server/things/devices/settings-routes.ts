import { idParamsSchema } from '../../../domain/api/common';
import {
  limitsCopiedSchema,
  limitsCopySchema,
  settingsAnswerSchema,
  settingsChangeSchema,
} from '../../../domain/api/settings';
import { READERS } from '../../people/access/caller';
import { authorOf } from '../../people/audit/change-log';
import type { Context } from '../../platform/context';
import type { Api } from '../../platform/http/api';
import { findDevice } from './devices';
import { changeSettings, copyLimits, ownSettings } from './settings';
import { loadWatch } from './watches';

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
      const { rules } = await loadWatch(
        context.db,
        await findDevice(context.db, caller, params.id),
      );
      return { success: true as const, data: ownSettings(rules) };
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
        changeSettings(commit, number, body, authorOf(caller, context.clock())),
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
