import type { FastifyInstance } from 'fastify';
import { causeOf, codeOf, StartError } from '../runtime/errors';
import type { Tls } from '../runtime/tls';
import { HttpError } from './http-error';

/** How long requests in flight get to finish when the server stops. */
const CLOSING_GRACE_MS = 5000;

/** Thousands of displays return at once after a restart, and Node's 511 would reset some. */
const WAITING_CONNECTIONS = 4096;

/** What devices, TVs, partners' pages and monitors ask for. Many of them cannot follow to HTTPS. */
const FOR_MACHINES = /^\/(api|kiosk|widgets|healthz|metrics)([/?]|$)/;

interface Listener {
  /** Takes the port and gives the server's address. Requests wait until `open`. */
  bind(host: string, port: number): Promise<string>;
  open(): void;
  close(): Promise<void>;
}

function explain(error: unknown, host: string, port: number): StartError {
  const isBusy = codeOf(error) === 'EADDRINUSE';
  if (isBusy) return new StartError(`Port ${port} is already in use. Choose another with --port.`);
  return new StartError(`Cannot listen on ${host}, port ${port}: ${causeOf(error)}`);
}

/** The redirect is temporary, so that browsers come back if TLS is turned off. */
function keepPeopleOnHttps(app: FastifyInstance, publicUrl?: string): void {
  app.addHook('onRequest', (request, reply, done) => {
    if (request.protocol === 'https') return done();
    const origin = publicUrl ?? `https://${request.host}`;
    if (!FOR_MACHINES.test(request.url)) return void reply.redirect(origin + request.url, 307);
    const isSignIn = request.method !== 'GET' && request.routeOptions.url?.startsWith('/api/auth/');
    done(isSignIn ? new HttpError('forbidden', `This needs HTTPS. Use ${origin}.`) : undefined);
  });
}

export function createListener(
  app: FastifyInstance,
  tls: Tls | null,
  publicUrl?: string,
): Listener {
  const dropUndecided = tls?.offerOn(app.server);
  if (tls) keepPeopleOnHttps(app, publicUrl);
  let early: (() => void)[] | null = [];
  let isClosing = false;
  app.addHook('onRequest', (_request, _reply, done) => {
    if (early) early.push(done);
    else done();
  });
  app.addHook('onSend', (_request, reply, _payload, done) => {
    // A kept-alive connection would hold the closing server open.
    if (isClosing) reply.header('connection', 'close');
    done();
  });

  function open(): void {
    const waiting = early ?? [];
    early = null;
    for (const goOn of waiting) goOn();
  }

  async function bind(host: string, port: number): Promise<string> {
    await app.ready();
    // For this name Fastify would open a second server, which has no TLS.
    const at = tls && host === 'localhost' ? '127.0.0.1' : host;
    await app.listen({ host: at, port, backlog: WAITING_CONNECTIONS }).catch((error: unknown) => {
      throw explain(error, host, port);
    });
    const isEverywhere = host === '0.0.0.0' || host === '::';
    const name = isEverywhere ? 'localhost' : host.includes(':') ? `[${host}]` : host;
    return `${tls ? 'https' : 'http'}://${name}:${new URL(app.listeningOrigin).port || port}`;
  }

  async function close(): Promise<void> {
    isClosing = true;
    dropUndecided?.();
    const impatience = setTimeout(() => {
      dropUndecided?.();
      app.server.closeAllConnections();
    }, CLOSING_GRACE_MS);
    await app.close();
    clearTimeout(impatience);
  }

  return { bind, open, close };
}
