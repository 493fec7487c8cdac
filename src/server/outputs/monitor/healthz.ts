import type { FastifyInstance } from 'fastify';
import { Refusal } from '../../platform/http/http-error';

/** `problem` gives what is wrong in words, or null. */
export function serveHealth(app: FastifyInstance, problem: () => string | null): void {
  app.get('/healthz', async (_, reply) => {
    reply.header('cache-control', 'no-store');
    const message = problem();
    if (message) throw new Refusal('unavailable', message);
    return { status: 'ok' };
  });
}
