import { Readable } from 'node:stream';
import { z } from 'zod';
import { idParamsSchema } from '../../../domain/api/common';
import {
  deviceReadingsQuerySchema,
  deviceReadingsSchema,
  exportQuerySchema,
  readingSchema,
  readingsQuerySchema,
  seriesQuerySchema,
  seriesSchema,
  statsQuerySchema,
  statsSchema,
} from '../../../domain/api/readings';
import { csvFileName } from '../../../domain/history/readings-csv';
import { READERS } from '../../people/access/caller';
import { loadFarm } from '../../people/farms/farms';
import type { Context } from '../../platform/context';
import { type Api, sendJsonText } from '../../platform/http/api';
import { chooseDevices, findDevice, listDevices } from '../../things/devices/devices';
import { exportCsv } from './export';
import { readMatch } from './filters';
import { loadPage } from './pages';
import { readRange } from './range';
import { loadSeries, loadStats } from './series';

export function readingRoutes(api: Api, context: Context): void {
  const config = { allow: READERS };

  api.get(
    '/readings',
    {
      config,
      schema: {
        summary: 'A page of readings',
        description: 'The number that match is in `X-Total-Count`.',
        querystring: readingsQuerySchema,
        response: { 200: z.array(readingSchema) },
      },
    },
    async ({ caller, query }, reply) => {
      const devices = await chooseDevices(context.db, caller, query.device_id);
      const range = await readRange(context, caller.farmId, query);
      const match = await readMatch(context.db, devices, range, query);
      const { readings, total } = await loadPage(context.longReads, match, query);
      return reply.header('x-total-count', total).send(readings);
    },
  );

  api.get(
    '/readings/export.csv',
    {
      config,
      schema: {
        summary: 'All readings that match, as CSV',
        querystring: exportQuerySchema,
        response: {
          200: {
            content: { 'text/csv': { schema: z.instanceof(Readable).meta({ type: 'string' }) } },
          },
        },
      },
    },
    async ({ caller, query }, reply) => {
      const devices = await chooseDevices(context.db, caller, query.device_id);
      const range = await readRange(context, caller.farmId, query);
      const match = await readMatch(context.db, devices, range, query);
      const { timezone } = (await loadFarm(context, caller.farmId)).farm;
      const name = csvFileName(context.clock(), timezone);
      const parts = exportCsv(context.longReads, match, query, timezone);
      return reply
        .type('text/csv; charset=utf-8')
        .header('content-disposition', `attachment; filename="${name}"`)
        .send(Readable.from(parts, { objectMode: false }));
    },
  );

  for (const path of ['/devices/:id/readings', '/readings/:id']) {
    api.get(
      path,
      {
        config,
        schema: {
          summary: "A device's readings, as a page of rows or with `interval` as buckets",
          params: idParamsSchema,
          querystring: deviceReadingsQuerySchema,
          response: { 200: z.union([seriesSchema, deviceReadingsSchema]) },
        },
      },
      async ({ caller, params, query: { interval, ...query } }, reply) => {
        const devices = [await findDevice(context.db, caller, params.id)];
        const range = await readRange(context, caller.farmId, query);
        if (interval) {
          return sendJsonText(
            reply,
            await loadSeries(context, devices, range, { ...query, interval }),
          );
        }
        const match = await readMatch(context.db, devices, range, query);
        const { readings, total } = await loadPage(context.longReads, match, query);
        return reply.header('x-total-count', total).send({ readings });
      },
    );
  }

  api.get(
    '/readings/series',
    {
      config,
      schema: {
        summary: "Every device's buckets",
        querystring: seriesQuerySchema,
        response: { 200: seriesSchema },
      },
    },
    async ({ caller, query }, reply) => {
      const range = await readRange(context, caller.farmId, query);
      const devices = await listDevices(context.db, caller);
      return sendJsonText(reply, await loadSeries(context, devices, range, query));
    },
  );

  api.get(
    '/stats',
    {
      config,
      schema: {
        summary: "Each metric's count, minimum, mean and maximum",
        querystring: statsQuerySchema,
        response: { 200: statsSchema },
      },
    },
    async ({ caller, query }) => {
      const devices = await chooseDevices(context.db, caller, query.device_id);
      return loadStats(context.longReads, devices, await readRange(context, caller.farmId, query));
    },
  );
}
