import { z } from 'zod';
import {
  latestReadingSchema,
  summaryQuerySchema,
  summarySchema,
} from '../../../domain/api/summary';
import { READERS } from '../../people/access/caller';
import { admit } from '../../people/access/guard';
import type { AccessContext } from '../../people/access/identify';
import { loadFarm } from '../../people/farms/farms';
import { type Api, sendJsonText } from '../../platform/http/api';
import { hold } from '../../platform/http/hold';
import type { NotifyContext } from '../notifications/channels/config';
import { createSummaryWriter, shownVersion, storedVersion } from './summary';

export function summaryRoutes(api: Api, context: NotifyContext & AccessContext): void {
  const writeSummary = createSummaryWriter(context);

  api.get(
    '/dashboard/summary',
    {
      config: { allow: READERS, atOnce: 20_000 },
      schema: {
        summary: 'The farm as it is now, held until it changes',
        querystring: summaryQuerySchema,
        response: { 200: summarySchema },
      },
    },
    async (request, reply) => {
      const { wait, since, have } = request.query;
      if (wait === 0 || since === undefined) {
        return sendJsonText(reply, await writeSummary(request.caller, { have }));
      }
      const { farmId } = request.caller;
      await hold(reply, wait, async (signal) => {
        // Listen before looking, so that no change can fall between the two.
        const known = { id: farmId, version: storedVersion(Number(since)) };
        const changed = context.farmVersions.next([known], signal);
        const { version } = await loadFarm(context, farmId);
        if (String(shownVersion(version, context.problem())) === since) await changed;
      });
      // Nobody is left to tell. A network that fails drops thousands of displays at once.
      if (request.raw.socket.destroyed) return reply.hijack();
      // The credential may have been revoked during the wait.
      const caller = await admit(context, request);
      return sendJsonText(reply, await writeSummary(caller, { wasHeld: true, have }));
    },
  );

  api.get(
    '/readings/latest',
    {
      config: { allow: READERS },
      schema: {
        summary: "Each device's newest values",
        response: { 200: z.array(latestReadingSchema) },
      },
    },
    async ({ caller }) => JSON.parse(await writeSummary(caller)).latest_readings,
  );
}
