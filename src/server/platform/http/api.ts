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
import { z } from 'zod';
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

/** JSON that is already written, for the few answers that are too costly to stringify. */
export function sendJsonText(reply: FastifyReply, text: string | Buffer | Readable): FastifyReply {
  return reply.type('application/json; charset=utf-8').send(text);
}

/** For the schema of a route that answers with `sendCsv`. */
export const CSV_ANSWER: { content: { 'text/csv': { schema: z.ZodType } } } = {
  content: { 'text/csv': { schema: z.instanceof(Readable).meta({ type: 'string' }) } },
};

export function sendCsv(
  reply: FastifyReply,
  fileName: string,
  parts: AsyncIterable<string>,
): FastifyReply {
  return reply
    .type('text/csv; charset=utf-8')
    .header('content-disposition', `attachment; filename="${fileName}"`)
    .send(Readable.from(parts, { objectMode: false }));
}

/** Past this, a stream costs less than holding it all. */
const MAX_BYTES_HELD = 500_000;

/** The same in parts. A short answer goes whole, so that a failure in it is still told as one. */
export async function streamJsonText(
  reply: FastifyReply,
  parts: AsyncGenerator<Buffer>,
): Promise<FastifyReply> {
  const held: Buffer[] = [];
  for (let bytes = 0; bytes < MAX_BYTES_HELD; ) {
    const part = await parts.next();
    if (part.done) return sendJsonText(reply, Buffer.concat(held));
    held.push(part.value);
    bytes += part.value.length;
  }
  const rest = Readable.from(parts, { objectMode: false });
  rest.unshift(Buffer.concat(held));
  return sendJsonText(reply, rest);
}
