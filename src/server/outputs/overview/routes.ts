import { overviewSchema } from '../../../domain/api/overview';
import { summaryQuerySchema } from '../../../domain/api/summary';
import { admit } from '../../people/access/guard';
import type { AccessContext } from '../../people/access/identify';
import { type Api, sendJsonText } from '../../platform/http/api';
import { hold } from '../../platform/http/hold';
import { createOverviewWriter, loadStandpoint } from './overview';

/** A wall whose organisation has no farm yet has no version to wait on. */
const MAX_EMPTY_WAIT_SECONDS = 2;

export function overviewRoutes(api: Api, context: AccessContext): void {
  const writeOverview = createOverviewWriter(context);

  api.get(
    '/overview',
    {
      config: { allow: ['user', 'wall'], atOnce: 5000 },
      schema: {
        summary: "All of the caller's farms, worst first, held until one changes",
        querystring: summaryQuerySchema,
        response: { 200: overviewSchema },
      },
    },
    async (request, reply) => {
      const { wait, since, have } = request.query;
      const look = async () => loadStandpoint(context, await admit(context, request));
      let standpoint = await loadStandpoint(context, request.caller);
      const isAsKnown = (): boolean => String(standpoint.version) === since;

      if (wait > 0 && isAsKnown()) {
        const { farms } = standpoint;
        const seconds = farms.length > 0 ? wait : Math.min(wait, MAX_EMPTY_WAIT_SECONDS);
        await hold(reply, seconds, async (signal) => {
          const changed = context.farmVersions.next(farms, signal);
          // Look again now that it listens, so that no change can fall between the two.
          standpoint = await look();
          if (isAsKnown()) await changed;
        });
        if (request.raw.socket.destroyed) return reply.hijack();
        // The credential may have been revoked during the wait, or a farm may have left.
        standpoint = await look();
      }
      const hasNews = since !== undefined && !isAsKnown();
      return sendJsonText(reply, await writeOverview(standpoint, { hasNews, have }));
    },
  );
}
