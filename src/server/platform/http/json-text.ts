import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';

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
