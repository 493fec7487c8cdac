import { ApiError, unreadableAnswer } from './api-error';
import { parseJson } from './parse-json';

const NO_CONTENT = 204;

/** What a status means when the server explains itself but names no code. */
const IMPLIED_CODES: Record<number, string> = { 403: 'pending_approval' };

/** What a status means when it comes from something else, such as a proxy's error page. */
const BARE_CODES: Record<number, string> = {
  401: 'unauthenticated',
  404: 'not_found',
  413: 'too_large',
  429: 'rate_limited',
  502: 'unavailable',
  503: 'unavailable',
  504: 'unavailable',
};

function textField(body: unknown, name: string): string | undefined {
  const value: unknown = Object(body)[name];
  return typeof value === 'string' ? value : undefined;
}

/** The body of a good answer. A Wi-Fi sign-in page also comes with 200, and is not data. */
export async function readData<T>(response: Response): Promise<T> {
  const body = response.status === NO_CONTENT ? {} : parseJson(await response.text());
  if (typeof body !== 'object' || body === null) throw unreadableAnswer(response.status);
  return body as T;
}

export interface Counted<Row> {
  rows: Row[];
  /** How many there are on all pages. */
  total: number;
}

export async function readCounted<T>(response: Response): Promise<T> {
  const body = await readData<{ readings?: unknown }>(response);
  const rows = body.readings ?? body;
  if (!Array.isArray(rows)) throw unreadableAnswer(response.status);
  return { rows, total: Number(response.headers.get('x-total-count') ?? rows.length) } as T;
}

export async function readFailure(response: Response): Promise<ApiError> {
  const { status } = response;
  const body = parseJson(await response.text());
  const message = textField(body, 'message');
  if (message === undefined) {
    const code = BARE_CODES[status] ?? 'server_error';
    return new ApiError(status, code, `The server answered with status ${status}`);
  }
  const code = textField(body, 'code') ?? IMPLIED_CODES[status] ?? 'unknown';
  const error = new ApiError(status, code, message, textField(body, 'field'));
  error.serverProblem = Object(body).server_problem;
  return error;
}

/** The answer to a change, which a basic server may leave empty, or use to say that it failed. */
export async function readOutcome<T>(response: Response): Promise<T> {
  const text = await response.text();
  // A Wi-Fi sign-in page also comes with 200.
  if (text.trimStart().startsWith('<')) throw unreadableAnswer(response.status);
  const body = Object(parseJson(text) ?? {});
  if (body.success === false) throw new ApiError(response.status, 'unknown', body.message ?? '');
  return body;
}
