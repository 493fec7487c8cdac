import { fleetExportSchema, fleetQuerySchema, fleetSchema } from '../../../domain/api/fleet';
import { serverI18n } from '../../../i18n/server-i18n';
import { listSupported } from '../../people/team/support';
import type { Context } from '../../platform/context';
import { type Api, CSV_ANSWER, sendCsv } from '../../platform/http/api';
import { createCensus } from './census';
import { describeUnits, fleetCsv } from './fleet';

export function fleetRoutes(api: Api, context: Context): void {
  const config = { allow: ['admin'] } as const;
  const takeCensus = createCensus(context);

  api.get(
    '/admin/fleet',
    {
      config,
      schema: {
        summary: 'Every serial with its state, farm and owner, newest first. No readings',
        querystring: fleetQuerySchema,
        response: { 200: fleetSchema },
      },
    },
    async ({ query: { page, limit, ...filter } }) => {
      const { find, ...counts } = await takeCensus();
      const matching = find(filter);
      const shown = matching.slice((page - 1) * limit, page * limit);
      const total = matching.length;
      return {
        ...counts,
        support: await listSupported(context.db, context.clock()),
        devices: await describeUnits(context.db, shown, context.clock()),
        pagination: { page, limit, total, pages: Math.ceil(total / limit) },
      };
    },
  );

  api.get(
    '/admin/fleet/export.csv',
    {
      config,
      schema: {
        summary: 'All serials that match, as CSV',
        querystring: fleetExportSchema,
        response: { 200: CSV_ANSWER },
      },
    },
    async ({ query }, reply) => {
      const { language, ...filter } = query;
      const units = (await takeCensus()).find(filter);
      const parts = fleetCsv(context.longReads, units, context.clock, serverI18n(language));
      return sendCsv(reply, 'fleet.csv', parts);
    },
  );
}
