import type { ServerProblem } from '../../domain/codes/errors';

/** Why a call failed. Screens show the translation of `code`, else `message`. */
export class ApiError extends Error {
  /** The HTTP status; 0 when there was no answer. */
  readonly status: number;
  /** The server's code, or `network`, `no_token`, `cancelled`, or `unknown` if it sent none. */
  readonly code: string;
  /** The input at fault, where there is one. */
  readonly field?: string;
  /** Set when the server says that it cannot store or judge. */
  serverProblem?: ServerProblem;

  constructor(status: number, code: string, message: string, field?: string) {
    super(message);
    this.name = 'ApiError';
    this.status = status;
    this.code = code;
    this.field = field;
  }
}

export function unreadableAnswer(status: number): ApiError {
  return new ApiError(status, 'server_error', 'The server sent an answer that cannot be read');
}

export function toApiError(cause: unknown): ApiError {
  if (cause instanceof ApiError) return cause;
  return new ApiError(0, 'network', 'The server did not answer');
}

/** True when the caller has no credential that the server accepts. */
export function isUnauthorized(error: ApiError): boolean {
  return error.status === 401 || error.code === 'no_token';
}
