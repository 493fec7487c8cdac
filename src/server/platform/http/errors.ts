import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import type { ErrorBody } from '../../../domain/api/common';
import { ERROR_STATUSES, type ServerProblem } from '../../../domain/codes/errors';
import { isDamage, isStorageFailure } from '../db/failures';
import { hideKeys, Refusal, TooManyAttempts } from './http-error';

const RETRY_AFTER_SECONDS = 5;

/** Null for a fault of our own. */
function asRefusal(error: FastifyError, request: FastifyRequest): Refusal | null {
  if (error instanceof Refusal) return error;
  switch (error.statusCode) {
    case 413: {
      const limit = request.routeOptions.bodyLimit;
      return new Refusal('too_large', `The body is larger than the limit of ${limit} bytes.`);
    }
    case 415:
      return new Refusal('unsupported_media_type', 'Send the body as application/json.');
    case 429:
      return new Refusal('rate_limited', error.message);
    default:
      if (error.statusCode && error.statusCode < 500)
        return new Refusal('invalid_input', error.message);
      if (isDamage(error)) return new Refusal('unavailable', 'The database is damaged.');
      if (!isStorageFailure(error)) return null;
      return new Refusal('unavailable', 'The database is away or full. Try again in a moment.');
  }
}

export function answerError(
  error: FastifyError,
  request: FastifyRequest,
  reply: FastifyReply,
  problem?: ServerProblem | null,
): void {
  let refusal = asRefusal(error, request);
  if (!refusal) request.log.error({ err: error, req: request }, 'A request failed');
  if (problem) refusal ??= new Refusal('unavailable', 'The server has a problem. Try again later.');
  if (refusal instanceof TooManyAttempts) reply.header('retry-after', refusal.retryAfterSeconds);
  if (refusal?.code === 'unavailable') reply.header('retry-after', RETRY_AFTER_SECONDS);
  const body: ErrorBody = refusal
    ? { message: hideKeys(refusal.message), code: refusal.code, field: refusal.field }
    : { message: 'The server failed. Its log has the cause.', code: 'server_error' };
  const status = ERROR_STATUSES[body.code];
  if (problem && status >= 500) body.server_problem = problem;
  void reply.status(status).type('application/json').send(body);
}
