import { once } from 'node:events';
import { createServer, request as forward, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';

/** What a bad network does in place of passing a request on. */
export type Fault =
  | 'hang'
  | 'drop'
  | 'hang-in-body'
  | 'forget-wait'
  | { status: number; body: string; type?: string };

export interface SeenRequest {
  url: URL;
  headers: IncomingHttpHeaders;
  /** Neither answered nor given up. */
  open: boolean;
  fault: Fault | undefined;
}

/** Stands on loopback between a client and the server at `target`. */
export async function startFaultyProxy(target: string) {
  const seen: SeenRequest[] = [];
  let faultFor: (url: URL) => Fault | undefined = () => undefined;

  const server = createServer((request, response) => {
    const url = new URL(request.url ?? '', target);
    const fault = faultFor(url);
    const entry = { url: new URL(url), headers: request.headers, open: true, fault };
    seen.push(entry);
    response.on('close', () => {
      entry.open = false;
    });

    if (fault === 'hang') return;
    if (fault === 'drop') return void request.socket.destroy();
    if (fault === 'hang-in-body') return void response.writeHead(200).write('{"version":');
    if (typeof fault === 'object') {
      response.writeHead(fault.status, { 'content-type': fault.type ?? 'application/json' });
      return void response.end(fault.body);
    }
    if (fault === 'forget-wait') url.searchParams.delete('wait');
    const { method, headers } = request;
    const onward = forward(url, { method, headers, agent: false }, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers));
    });
    onward.on('error', () => response.destroy());
    response.on('close', () => onward.destroy());
    request.pipe(onward);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    seen,
    /** Applies to later requests whose path holds `path`. With no fault it mends the network. */
    fail(fault?: Fault, path = '') {
      faultFor = (url) => (url.pathname.includes(path) ? fault : undefined);
    },
    /** Cuts the connections that are open now. */
    cut: () => server.closeAllConnections(),
    async close() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
}

export type FaultyProxy = Awaited<ReturnType<typeof startFaultyProxy>>;
