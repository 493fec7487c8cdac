import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import type { Json } from './api';

export interface Received {
  headers: IncomingHttpHeaders;
  body: Buffer;
}

/** A loopback HTTP server that keeps each request, and answers as `answer` says at the time. */
export async function startReceiver() {
  const server = createServer(async (request, response) => {
    const body = await buffer(request).catch(() => null);
    if (!body) return;
    receiver.requests.push({ headers: request.headers, body });
    if (receiver.answer !== 'hang') response.writeHead(receiver.answer, receiver.headers).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const receiver = {
    port,
    url: `http://127.0.0.1:${port}/in`,
    answer: 200 as number | 'hang',
    headers: {} as Record<string, string>,
    requests: [] as Received[],
    async close() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
  return receiver;
}

/** Checks a webhook's signature as the manual tells a receiver to, and gives its event. */
export function openWebhook({ headers, body }: Received, secret: string): Json {
  const signature = createHmac('sha256', Buffer.from(secret.replace('whsec_', ''), 'base64'))
    .update(`${headers['webhook-id']}.${headers['webhook-timestamp']}.${body}`)
    .digest('base64');
  if (headers['webhook-signature'] !== `v1,${signature}`) throw new Error('A wrong signature');
  return JSON.parse(String(body));
}
