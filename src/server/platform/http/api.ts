import { Readable } from 'node:stream';
import type {
  FastifyBaseLogger,
  FastifyInstance,
  FastifyReply,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import type { Done } from '../../../domain/api/common';
import { causeOf } from '../runtime/errors';
import { HttpError } from './http-error';

/** Fastify under `/api`, with each handler's types drawn from its schemas. */
export type Api = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

export function done(message: string): Done {
  return { success: true, message };
}

/** An empty body is no body: many clients name JSON on every call. */
export function parseJsonBody(text: string): unknown {
  if (text.trim() === '') return undefined;
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch (error) {
    throw new HttpError('malformed_json', `The body is not valid JSON: ${causeOf(error)}`);
  }
}

/** Past this, a copy costs more than a stream. */
const MAX_BYTES_JOINED = 200_000;

/** JSON that is already written, in parts, for the few answers that are too costly to stringify. */
export type JsonText = readonly (Uint8Array | string)[];

export function sendJsonText(reply: FastifyReply, parts: JsonText): FastifyReply {
  const bytes = parts.map((part) => (typeof part === 'string' ? Buffer.from(part) : part));
  const length = bytes.reduce((sum, part) => sum + part.length, 0);
  reply.type('application/json; charset=utf-8').header('content-length', length);
  return reply.send(length > MAX_BYTES_JOINED ? Readable.from(bytes) : Buffer.concat(bytes));
}
