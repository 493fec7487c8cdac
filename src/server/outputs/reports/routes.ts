import type { FastifyReply } from 'fastify';
import { idParamsSchema } from '../../../domain/api/common';
import { compareQuerySchema, comparisonSchema } from '../../../domain/api/compare';
import { reportQuerySchema, reportSchema } from '../../../domain/api/report';
import { userOf } from '../../people/access/caller';
import { farmNotFound } from '../../people/access/identify';
import { farmsOf } from '../../people/farms/farms';
import type { Context } from '../../platform/context';
import type { Api } from '../../platform/http/api';
import { compareHouses } from './compare';
import type { KnownDays } from './days';
import { loadReport } from './report';

const WEEK_DAYS = 7;

function whenAbandoned(reply: FastifyReply): AbortSignal {
  const leaving = new AbortController();
  reply.raw.once('close', () => leaving.abort());
  return leaving.signal;
}

export function reportRoutes(api: Api, context: Context): void {
  const known: KnownDays = new Map();

  api.get(
    '/flocks/:id/report',
    {
      config: { allow: ['user'] },
      schema: {
        summary: "A flock's air and alarms, by house and day of age",
        params: idParamsSchema,
        querystring: reportQuerySchema,
        response: { 200: reportSchema },
      },
    },
    ({ caller, params, query }, reply) => {
      const request = {
        flockId: params.id,
        houseId: query.house_id,
        deviceId: query.device_id,
        signal: whenAbandoned(reply),
        known,
      };
      return loadReport(context, caller, request);
    },
  );

  api.get(
    '/compare',
    {
      config: { allow: ['user'] },
      schema: {
        summary: "The houses of all the caller's farms, over the same days of age",
        querystring: compareQuerySchema,
        response: { 200: comparisonSchema },
      },
    },
    async ({ caller, query }, reply) => {
      const { first_day: firstDay, last_day: lastDay = firstDay + WEEK_DAYS - 1, farm_id } = query;
      const all = await farmsOf(context, userOf(caller).id);
      const farms = all.filter(({ id }) => farm_id === undefined || id === farm_id);
      if (farms.length === 0) throw farmNotFound();
      const request = {
        firstDay,
        lastDay,
        now: context.clock(),
        signal: whenAbandoned(reply),
        known,
      };
      return { houses: await compareHouses(context.longReads, farms, request) };
    },
  );
}
