import cors from '@fastify/cors';
import Fastify, { type FastifyError, type FastifyInstance, LogController } from 'fastify';
import type { ServerProblem } from '../../../domain/codes/errors';
import { answerError } from './errors';
import { loggerOptions, logRequests } from './logging';
import { addSecurityHeaders } from './security-headers';

const MAX_PATH_PART = 1200;
const PREFLIGHT_CACHE_SECONDS = 7200;
const REQUEST_TIMEOUT_MS = 120_000;

export interface AppOptions {
  logLevel?: string;
  publicUrl?: string;
  /** The addresses and networks whose `X-Forwarded-For` is believed. */
  trustProxy?: string[];
}

/** Fastify with the headers and the error form that every route shares. */
export async function createApp(
  options: AppOptions,
  problemAfter: (error: unknown) => ServerProblem | null,
): Promise<FastifyInstance> {
  const app = Fastify({
    logger: loggerOptions(options.logLevel ?? 'warn'),
    trustProxy: options.trustProxy ?? false,
    // A request that reaches a stopping server is served: storage closes after the last of them.
    return503OnClosing: false,
    logController: new LogController({ disableRequestLogging: true }),
    requestTimeout: REQUEST_TIMEOUT_MS,
    routerOptions: { maxParamLength: MAX_PATH_PART },
    frameworkErrors: answerError,
  });
  app.setErrorHandler((error: FastifyError, request, reply) =>
    answerError(error, request, reply, problemAfter(error)),
  );
  logRequests(app);

  // Credentials travel in a header and never in a cookie, so any origin may ask.
  await app.register(cors, {
    origin: '*',
    methods: ['GET', 'HEAD', 'POST', 'PUT', 'DELETE'],
    exposedHeaders: ['X-Total-Count', 'Content-Disposition', 'Retry-After'],
    maxAge: PREFLIGHT_CACHE_SECONDS,
  });
  addSecurityHeaders(app, options.publicUrl);
  return app;
}
