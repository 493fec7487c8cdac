import { ApiError, unreadableAnswer } from './api-error';
import { parseJson } from './parse-json';

/** The answer to a change, which a basic server may leave empty, or use to say that it failed. */
export async function readOutcome<T>(response: Response): Promise<T> {
  const text = await response.text();
  // A Wi-Fi sign-in page also comes with 200.
  if (text.trimStart().startsWith('<')) throw unreadableAnswer(response.status);
  const body = Object(parseJson(text) ?? {});
  if (body.success === false) throw new ApiError(response.status, 'unknown', body.message ?? '');
  return body;
}
