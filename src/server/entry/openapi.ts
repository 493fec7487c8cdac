import swagger from '@fastify/swagger';
import type { FastifyInstance } from 'fastify';
import { jsonSchemaTransform } from 'fastify-type-provider-zod';
import { version } from '../../../package.json';
import { errorSchema } from '../../domain/api/common';
import { leastRole } from '../people/access/guard';

/** Adds to each route's schema what all routes share: who may call it, and the form of an error. */
const transform: typeof jsonSchemaTransform = (input) => {
  const allow = input.route.config?.allow ?? [];
  const callers = `Callers: ${allow.join(', ')}.`;
  const role = leastRole(String(input.route.method), input.route.config ?? {});
  const roles = allow.includes('user') && `A user needs the role of ${role} or above.`;
  const schema = {
    ...input.schema,
    description: [input.schema?.description, callers, roles].filter(Boolean).join(' '),
    security: allow.includes('anyone') ? [] : [{ bearer: [] }],
    response: { ...(input.schema?.response ?? {}), '4xx': errorSchema },
  };
  return jsonSchemaTransform({ ...input, schema });
};

export async function describeApi(api: FastifyInstance): Promise<void> {
  await api.register(swagger, {
    transform,
    openapi: {
      openapi: '3.1.0',
      info: {
        title: 'Farm Climate',
        version,
        description: "Each call acts in one farm: the caller's own, or the one in `X-Farm-Id`.",
      },
      components: {
        securitySchemes: {
          bearer: {
            type: 'http',
            scheme: 'bearer',
            description: 'A sign-in token, an access token or a device key.',
          },
        },
      },
    },
  });
  api.get(
    '/openapi.json',
    { config: { allow: ['anyone'] }, schema: { summary: 'This document' } },
    async () => api.swagger(),
  );
}
