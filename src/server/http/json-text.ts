import type { FastifyReply } from 'fastify';

/** JSON that is already written, in parts, for the few answers that are too costly to stringify. */
export type JsonText = readonly (Uint8Array | string)[];

export function sendJsonText(reply: FastifyReply, parts: JsonText): FastifyReply {
  const bytes = parts.map((part) => (typeof part === 'string' ? Buffer.from(part) : part));
  return reply.type('application/json; charset=utf-8').send(Buffer.concat(bytes));
}
