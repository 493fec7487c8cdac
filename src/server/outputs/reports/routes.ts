import { idParamsSchema } from '../../../domain/api/common';
import { reportQuerySchema, reportSchema } from '../../../domain/api/report';
import type { Context } from '../../platform/context';
import type { Api } from '../../platform/http/api';
import type { KnownDays } from './days';
import { loadReport } from './report';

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
      const leaving = new AbortController();
      reply.raw.once('close', () => leaving.abort());
      const request = {
        flockId: params.id,
        houseId: query.house_id,
        deviceId: query.device_id,
        signal: leaving.signal,
        known,
      };
      return loadReport(context, caller, request);
    },
  );
}
