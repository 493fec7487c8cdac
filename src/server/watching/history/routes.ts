import { z } from 'zod';
import { idParamsSchema } from '../../../domain/api/common';
import { houseSeriesQuerySchema, houseSeriesSchema } from '../../../domain/api/houses';
import {
  compactSeriesSchema,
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
import { READERS, type Scope } from '../../people/access/caller';
import { loadFarm } from '../../people/farms/farms';
import type { Context } from '../../platform/context';
import { type Api, CSV_ANSWER, sendCsv, streamJsonText } from '../../platform/http/api';
import { listPlacements, placementsOfHouse } from '../../things/houses/device-rows';
import { findHouse } from '../../things/houses/houses';
import { exportCsv } from './export';
import { readMatch } from './filters';
import { loadHouseSeries } from './house-series';
import { loadPage } from './pages';
import { readRange } from './range';
import { frameSeries, loadStats, writeSeries } from './series';

export function readingRoutes(api: Api, context: Context): void {
  const config = { allow: READERS };
  const ofDevice = (scope: Scope, id?: string) => listPlacements(context.db, scope, id);
  const ofHouse = async (scope: Scope, id: string) =>
    placementsOfHouse(context.db, (await findHouse(context.db, scope, id)).number);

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
      const devices = await listPlacements(context.db, caller, query.device_id);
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
        response: { 200: CSV_ANSWER },
      },
    },
    async ({ caller, query }, reply) => {
      const devices = await (query.house_id
        ? ofHouse(caller, query.house_id)
        : ofDevice(caller, query.device_id));
      const range = await readRange(context, caller.farmId, query);
      const match = await readMatch(context.db, devices, range, query);
      const { timezone } = (await loadFarm(context, caller.farmId)).farm;
      const name = csvFileName(context.clock(), timezone);
      const parts = exportCsv(context.longReads, match, query, timezone);
      return sendCsv(reply, name, parts);
    },
  );

  const finders = {
    '/devices/:id/readings': ofDevice,
    '/readings/:id': ofDevice,
    '/houses/:id/readings': ofHouse,
  };

  for (const [path, find] of Object.entries(finders)) {
    api.get(
      path,
      {
        config,
        schema: {
          summary:
            "A device's or a house's readings, as a page of rows or with `interval` as buckets",
          params: idParamsSchema,
          querystring: deviceReadingsQuerySchema,
          response: { 200: z.union([seriesSchema, compactSeriesSchema, deviceReadingsSchema]) },
        },
      },
      async ({ caller, params, query: { interval, ...query } }, reply) => {
        const devices = await find(caller, params.id);
        const range = await readRange(context, caller.farmId, query);
        if (interval) {
          const frame = await frameSeries(context, devices, range, interval);
          return streamJsonText(reply, writeSeries(context, devices, frame, query));
        }
        const match = await readMatch(context.db, devices, range, query);
        const { readings, total } = await loadPage(context.longReads, match, query);
        return reply.header('x-total-count', total).send({ readings });
      },
    );
  }

  api.get(
    '/houses/:id/series',
    {
      config,
      schema: {
        summary: 'One metric of a house: its mean and spread, and each sensor',
        params: idParamsSchema,
        querystring: houseSeriesQuerySchema,
        response: { 200: houseSeriesSchema },
      },
    },
    async ({ caller, params, query }) => {
      const { number } = await findHouse(context.db, caller, params.id);
      return loadHouseSeries(
        context,
        number,
        await readRange(context, caller.farmId, query),
        query,
      );
    },
  );

  api.get(
    '/readings/series',
    {
      config,
      schema: {
        summary: "Every device's buckets",
        querystring: seriesQuerySchema,
        response: { 200: z.union([seriesSchema, compactSeriesSchema]) },
      },
    },
    async ({ caller, query }, reply) => {
      const range = await readRange(context, caller.farmId, query);
      const devices = await listPlacements(context.db, caller);
      const frame = await frameSeries(context, devices, range, query.interval);
      return streamJsonText(reply, writeSeries(context, devices, frame, query));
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
      const devices = await listPlacements(context.db, caller, query.device_id);
      return loadStats(context.longReads, devices, await readRange(context, caller.farmId, query));
    },
  );
}
