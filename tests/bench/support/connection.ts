/*
 * The load shares the machine with the server. `fetch` costs more a request than the servers do,
 * and would level every result, so this client speaks just enough HTTP/1.1 over a bare socket.
 */
import { connect } from 'node:net';

export interface Call {
  path: string;
  token?: string;
  /** With one, the call is a POST. */
  body?: string;
}

const LAST_CHUNK = Buffer.from('\r\n0\r\n\r\n');

export function encode({ path, token, body }: Call) {
  const head = [
    `${body === undefined ? 'GET' : 'POST'} ${path} HTTP/1.1`,
    'Host: localhost',
    ...(token ? [`Authorization: Bearer ${token}`] : []),
    ...(body === undefined ? [] : [`Content-Length: ${Buffer.byteLength(body)}`]),
  ];
  return `${head.join('\r\n')}\r\n\r\n${body ?? ''}`;
}

function joinChunks(body: Buffer) {
  const chunks: Buffer[] = [];
  for (let at = 0; at < body.length; ) {
    const start = body.indexOf('\r\n', at) + 2;
    const size = Number.parseInt(body.toString('latin1', at, start), 16);
    chunks.push(body.subarray(start, start + size));
    at = start + size + 2;
  }
  return Buffer.concat(chunks);
}

/** Takes an answer's parts in turn, and gives its body with the last. Anything but 2xx throws. */
function answerReader(first: Buffer) {
  const bodyAt = first.indexOf('\r\n\r\n') + 4;
  const head = first.toString('latin1', 0, bodyAt);
  const isChunked = /^transfer-encoding: chunked/im.test(head);
  let left = bodyAt + Number(/^content-length: (\d+)/im.exec(head)?.[1] ?? 0);
  let tail = Buffer.alloc(0);
  const parts: Buffer[] = [];
  return (part: Buffer) => {
    parts.push(part);
    left -= part.length;
    if (isChunked) tail = Buffer.concat([tail, part.subarray(-8)]).subarray(-LAST_CHUNK.length);
    if (isChunked ? !tail.equals(LAST_CHUNK) : left > 0) return null;
    const body = (parts.length > 1 ? Buffer.concat(parts) : part).subarray(bodyAt);
    if (!head.startsWith('HTTP/1.1 2')) throw new Error(`${head.split('\r')[0]}: ${body}`);
    return isChunked ? joinChunks(body) : body;
  };
}

/** One kept-alive connection, with one call at a time. */
export function openConnection(url: string) {
  const { hostname, port } = new URL(url);
  const socket = connect({ host: hostname, port: Number(port), noDelay: true });
  let waiting: { resolve(body: Buffer): void; reject(error: unknown): void } | undefined;
  let read: ReturnType<typeof answerReader> | undefined;
  socket.on('data', (part) => {
    try {
      read ??= answerReader(part);
      const body = read(part);
      if (body) waiting?.resolve(body);
    } catch (error) {
      waiting?.reject(error);
    }
  });
  socket.on('error', (error) => waiting?.reject(error));
  socket.on('close', () => waiting?.reject(new Error('The connection closed.')));

  const send = (request: string | Buffer) =>
    new Promise<Buffer>((resolve, reject) => {
      waiting = { resolve, reject };
      read = undefined;
      socket.write(request, (error) => error && reject(error));
    });
  return { send, call: (call: Call) => send(encode(call)), close: () => void socket.destroy() };
}

export type Connection = ReturnType<typeof openConnection>;

/** Runs `work` on each of `count` new connections at once. */
export async function onConnections(
  url: string,
  count: number,
  work: (connection: Connection, index: number) => Promise<unknown>,
) {
  const connections = Array.from({ length: count }, () => openConnection(url));
  try {
    await Promise.all(connections.map(work));
  } finally {
    for (const connection of connections) connection.close();
  }
}
