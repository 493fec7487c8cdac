import type { FastifyReply } from 'fastify';

/** JSON that is already written, in parts, for the few answers that are too costly to stringify. */
export type JsonText = readonly (Buffer | string)[];

export function sendJsonText(reply: FastifyReply, parts: JsonText): FastifyReply {
  const bytes = Buffer.allocUnsafe(parts.reduce((sum, part) => sum + Buffer.byteLength(part), 0));
  let at = 0;
  for (const part of parts)
    at += typeof part === 'string' ? bytes.write(part, at) : part.copy(bytes, at);
  return reply.type('application/json; charset=utf-8').send(bytes);
}
