import type { FastifyInstance } from 'fastify';
import { type ServerState, serverStateSchema } from '../../../domain/api/summary';
import type { Api } from '../../platform/http/api';
import { HttpError } from '../../platform/http/http-error';

export function serverStateRoutes(
  api: Api,
  { describeServer }: { describeServer(): Promise<ServerState> },
): void {
  api.get(
    '/admin/server',
    {
      config: { allow: ['admin'] },
      schema: {
        summary: "The server's own troubles, its disk and its last backup",
        response: { 200: serverStateSchema },
      },
    },
    describeServer,
  );
}

/** `problem` gives what is wrong in words, or null. */
export function serveHealth(app: FastifyInstance, problem: () => string | null): void {
  app.get('/healthz', async (_, reply) => {
    reply.header('cache-control', 'no-store');
    const message = problem();
    if (message) throw new HttpError('unavailable', message);
    return { status: 'ok' };
  });
}
