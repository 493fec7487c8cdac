import { causeOf } from '../runtime/errors';
import { Refusal } from './http-error';

/** An empty body is no body: many clients name JSON on every call. */
export function parseJsonBody(text: string): unknown {
  if (text.trim() === '') return undefined;
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch (error) {
    throw new Refusal('malformed_json', `The body is not valid JSON: ${causeOf(error)}`);
  }
}
