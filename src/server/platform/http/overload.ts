import type { FastifyInstance, RouteOptions } from 'fastify';
import { overloaded } from './http-error';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** How many of the route's requests may be in hand at once, if not the usual number. */
    atOnce?: number;
  }
}

const USUAL_AT_ONCE = 1000;
/** These hash passwords, which is slow on purpose, and anyone may send them. */
const OPEN_POSTS_AT_ONCE = 200;

function limitOf({ method, config }: RouteOptions): number {
  const isOpenPost = method === 'POST' && config?.allow?.includes('anyone');
  return config?.atOnce ?? (isOpenPost ? OPEN_POSTS_AT_ONCE : USUAL_AT_ONCE);
}

/**
 * Refuses what would only wait. Each route counts for itself, so that a flood of searches or
 * sign-ins sheds no reading. It counts work, not connections: a caller who hangs up frees nothing.
 */
export function shedOverload(api: FastifyInstance): void {
  api.addHook('onRoute', (route) => {
    const { handler } = route;
    let room = limitOf(route);
    route.handler = async function (request, reply) {
      if (room === 0) throw overloaded();
      room -= 1;
      try {
        return await handler.call(this, request, reply);
      } finally {
        room += 1;
      }
    };
  });
}
