import cors from '@fastify/cors';
import Fastify, {
  type FastifyError,
  type FastifyInstance,
  type FastifyReply,
  type FastifyRequest,
  LogController,
} from 'fastify';
import type { ErrorBody } from '../../../domain/api/common';
import { ERROR_STATUSES, type ServerProblem } from '../../../domain/codes/errors';
import { isDamage, isStorageFailure } from '../db/failures';
import { HttpError, hideKeys, TooManyAttempts } from './http-error';
import { loggerOptions, logRequests } from './logging';

const HTTPS_ONLY_SECONDS = 180 * 24 * 3600;

const CONTENT_POLICY = [
  "default-src 'self'",
  "img-src 'self' data: blob:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'self'",
];

export function contentPolicy(frameAncestors: string): string {
  return [...CONTENT_POLICY, `frame-ancestors ${frameAncestors}`].join(';');
}

/** Fixed once. Helmet's plugin works them out for each request, at a tenth of a reading's cost. */
function addSecurityHeaders(app: FastifyInstance, publicUrl = ''): void {
  const headers = {
    'content-security-policy': contentPolicy("'self'"),
    // Partners' pages load the widgets from here.
    'cross-origin-resource-policy': 'cross-origin',
    'referrer-policy': 'no-referrer',
    'x-content-type-options': 'nosniff',
    'x-frame-options': 'SAMEORIGIN',
    // A farm's own network often has no HTTPS, so only a public address that has it insists on it.
    ...(publicUrl.startsWith('https:') && {
      'strict-transport-security': `max-age=${HTTPS_ONLY_SECONDS}`,
    }),
  };
  app.addHook('onRequest', (_, reply, done) => {
    reply.headers(headers);
    done();
  });
}

const RETRY_AFTER_SECONDS = 5;

/** Null for a fault of our own. */
function asHttpError(error: FastifyError, request: FastifyRequest): HttpError | null {
  if (error instanceof HttpError) return error;
  switch (error.statusCode) {
    case 413: {
      const limit = request.routeOptions.bodyLimit;
      return new HttpError('too_large', `The body is larger than the limit of ${limit} bytes.`);
    }
    case 415:
      return new HttpError('unsupported_media_type', 'Send the body as application/json.');
    case 429:
      return new HttpError('rate_limited', error.message);
    default:
      if (error.statusCode && error.statusCode < 500)
        return new HttpError('invalid_input', error.message);
      if (isDamage(error)) return new HttpError('unavailable', 'The database is damaged.');
      if (!isStorageFailure(error)) return null;
      return new HttpError('unavailable', 'The database is away or full. Try again in a moment.');
  }
}

export function answerError(
  error: FastifyError,
  request: FastifyRequest,
  reply: FastifyReply,
  problem?: ServerProblem | null,
): void {
  let httpError = asHttpError(error, request);
  if (!httpError) request.log.error({ err: error, req: request }, 'A request failed');
  if (problem)
    httpError ??= new HttpError('unavailable', 'The server has a problem. Try again later.');
  if (httpError instanceof TooManyAttempts)
    reply.header('retry-after', httpError.retryAfterSeconds);
  if (httpError?.code === 'unavailable') reply.header('retry-after', RETRY_AFTER_SECONDS);
  const body: ErrorBody = httpError
    ? { message: hideKeys(httpError.message), code: httpError.code, field: httpError.field }
    : { message: 'The server failed. Its log has the cause.', code: 'server_error' };
  const status = ERROR_STATUSES[body.code];
  if (problem && status >= 500) body.server_problem = problem;
  void reply.status(status).type('application/json').send(body);
}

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
