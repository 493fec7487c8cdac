import cors from '@fastify/cors';
import helmet from '@fastify/helmet';
import Fastify, { type FastifyInstance, LogController } from 'fastify';
import { answerError } from './errors';

const LONGEST_PATH_PART = 1200;
const PREFLIGHT_CACHE_SECONDS = 7200;
const REQUEST_TIMEOUT_MS = 120_000;

/** Fastify with the headers and the error form that every route shares. */
export async function createApp(logLevel: string): Promise<FastifyInstance> {
  const app = Fastify({
    logger: { level: logLevel, stream: process.stderr },
    logController: new LogController({ disableRequestLogging: true }),
    requestTimeout: REQUEST_TIMEOUT_MS,
    routerOptions: { maxParamLength: LONGEST_PATH_PART },
    frameworkErrors: answerError,
  });
  app.setErrorHandler(answerError);

  // Credentials travel in a header and never in a cookie, so any origin may ask.
  await app.register(cors, {
    origin: '*',
    methods: ['GET', 'HEAD', 'POST', 'PUT', 'DELETE'],
    exposedHeaders: ['X-Total-Count', 'Content-Disposition', 'Retry-After'],
    maxAge: PREFLIGHT_CACHE_SECONDS,
  });
  // A farm's own network often has no HTTPS, so nothing here may insist on it.
  await app.register(helmet, {
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        imgSrc: ["'self'", 'data:', 'blob:'],
        objectSrc: ["'none'"],
        baseUri: ["'self'"],
        formAction: ["'self'"],
        frameAncestors: ["'self'"],
      },
    },
    crossOriginResourcePolicy: { policy: 'cross-origin' },
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
    strictTransportSecurity: false,
  });
  return app;
}
