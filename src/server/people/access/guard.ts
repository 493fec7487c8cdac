import type { FastifyContextConfig, FastifyInstance, FastifyRequest } from 'fastify';
import { type FarmRole, isAtLeast } from '../../../domain/people/roles';
import { HttpError } from '../../platform/http/http-error';
import type { Audience, Caller } from './caller';
import type { AccessContext } from './identify';
import { farmNotFound, identify } from './identify';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Who may call the route. Every route under `/api` must say. */
    allow?: readonly Audience[];
    /** The least role in the farm that a `user` needs, where it is not the usual one. */
    role?: FarmRole;
  }
  interface FastifyRequest {
    /** Absent on a route that allows anyone. */
    caller: Caller;
  }
}

/** Unless a route says otherwise, every member may read and only managers may change. */
export function leastRole(method: string, config: FastifyContextConfig): FarmRole {
  return config.role ?? (method === 'GET' || method === 'HEAD' ? 'viewer' : 'manager');
}

function assertRole(role: FarmRole, least: FarmRole): void {
  if (isAtLeast(role, least)) return;
  throw new HttpError('role_too_low', `This needs the role of ${least}. You are a ${role} here.`);
}

function assertAllowed(caller: Caller, allow: readonly Audience[]): void {
  if (allow.includes(caller.kind)) return;
  if (caller.kind === 'user' && allow.includes('admin')) {
    if (caller.user.role === 'admin') return;
    throw new HttpError('admin_only', 'Only an administrator may do this.');
  }
  if (caller.kind === 'display' || caller.kind === 'embed') {
    throw new HttpError('read_only_token', "This token may only read its houses' values.");
  }
  if (caller.kind === 'wall') {
    throw new HttpError('wall_token', "An office wall's token may only read /api/overview.");
  }
  const holder = {
    user: 'A sign-in token',
    device: 'A device key',
    lorawan: 'A webhook key',
    issuer: 'An issuer token',
  };
  throw new HttpError('forbidden', `${holder[caller.kind]} may not make this call.`);
}

export function bearerOf({ headers }: FastifyRequest): string {
  const credential = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
  if (credential) return credential;
  throw new HttpError('unauthenticated', 'Send a token or key as "Authorization: Bearer …".');
}

/** Gives the caller if they may make this request, and refuses it otherwise. */
export async function admit(context: AccessContext, request: FastifyRequest): Promise<Caller> {
  const { origin, 'x-farm-id': farmHeader } = request.headers;
  const credential = bearerOf(request);
  const farmId = farmHeader ? String(farmHeader) : undefined;
  const caller = await identify(context, credential, farmId);
  const { config } = request.routeOptions;
  assertAllowed(caller, config.allow ?? []);
  if (caller.kind === 'user' && config.allow?.includes('user')) {
    assertRole(caller.role, leastRole(request.method, config));
  }
  if (farmId && farmId !== caller.farmId) throw farmNotFound();
  if (origin && 'origins' in caller && caller.origins && !caller.origins.includes(origin)) {
    throw new HttpError('origin_not_allowed', `This token may not be used from ${origin}.`);
  }
  return caller;
}

/** Checks the caller before a body is read. A route that names no audience stops the start. */
export function guardRoutes(api: FastifyInstance, context: AccessContext): void {
  api.decorateRequest('caller');
  api.addHook('onRoute', ({ method, url, config }) => {
    if (!config?.allow) throw new Error(`${method} ${url} does not say who may call it.`);
  });
  api.addHook('onRequest', async (request, reply) => {
    reply.header('cache-control', 'no-store');
    if (request.routeOptions.config.allow?.includes('anyone')) return;
    request.caller = await admit(context, request);
  });
}
