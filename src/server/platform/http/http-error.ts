import type { z } from 'zod';
import type { ErrorCode } from '../../../domain/codes/errors';

/** A request that we will not serve. Its code gives the HTTP status and the screen's words. */
export class HttpError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly field?: string,
  ) {
    super(message);
  }
}

export class TooManyAttempts extends HttpError {
  constructor(readonly retryAfterSeconds: number) {
    super('rate_limited', `Too many attempts. Try again in ${retryAfterSeconds} seconds.`);
  }
}

export function overloaded(): HttpError {
  return new HttpError('unavailable', 'The server has too much to do. Try again in a moment.');
}

/** Names the first field at fault. `whole` is what to call the input itself. */
export function invalidInput(error: z.ZodError, whole: string): HttpError {
  const [issue] = error.issues;
  const field = issue?.path.join('.') || undefined;
  return new HttpError('invalid_input', `${field ?? whole}: ${issue?.message}`, field);
}

/** For text that repeats what a caller sent, such as a path with a key in it. */
export function hideKeys(text: string): string {
  return text.replace(/(fc[a-z]_)[0-9a-f]{16,}/g, '$1…');
}
