import type { FastifyInstance, FastifyRequest, FastifyServerOptions } from 'fastify';
import { causeOf, codeOf } from '../runtime/errors';

/** The route's pattern, never its address: that may hold a device's key or a reset link. */
export function routeOf(request: FastifyRequest): string {
  return request.routeOptions.url ?? 'none';
}

/** Only these parts, because a database's error also carries the row that it refused. */
function describeError(error: Error): { type: string; message: string; stack: string } {
  const code = codeOf(error);
  const { name, stack = '' } = error ?? {};
  return { type: name, message: causeOf(error), stack, ...(code && { code }) };
}

/** One JSON object a line, on standard error. */
export function loggerOptions(level: string): FastifyServerOptions['logger'] {
  return {
    level,
    stream: process.stderr,
    timestamp: () => `,"time":"${new Date().toISOString()}"`,
    formatters: { level: (label) => ({ level: label }) },
    serializers: {
      err: describeError,
      req: (request) => ({ method: request.method, route: routeOf(request) }),
    },
  };
}

export function logRequests(app: FastifyInstance): void {
  if (!['info', 'debug', 'trace'].includes(app.log.level)) return;
  app.addHook('onResponse', async (request, { statusCode: status, elapsedTime }) => {
    const facts = { method: request.method, route: routeOf(request), status, ip: request.ip };
    request.log.info({ ...facts, ms: Math.round(elapsedTime) }, 'Answered');
  });
}
