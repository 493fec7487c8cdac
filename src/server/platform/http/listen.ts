import type { FastifyInstance } from 'fastify';
import { causeOf, codeOf, StartError } from '../runtime/errors';

/** How long requests in flight get to finish when the server stops. */
const CLOSING_GRACE_MS = 5000;

/** Thousands of displays return at once after a restart, and Node's 511 would reset some. */
const WAITING_CONNECTIONS = 4096;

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

export function createListener(app: FastifyInstance): Listener {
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
    await app.listen({ host, port, backlog: WAITING_CONNECTIONS }).catch((error: unknown) => {
      throw explain(error, host, port);
    });
    const isEverywhere = host === '0.0.0.0' || host === '::';
    const name = isEverywhere ? 'localhost' : host.includes(':') ? `[${host}]` : host;
    return `http://${name}:${new URL(app.listeningOrigin).port || port}`;
  }

  async function close(): Promise<void> {
    isClosing = true;
    const impatience = setTimeout(() => app.server.closeAllConnections(), CLOSING_GRACE_MS);
    await app.close();
    clearTimeout(impatience);
  }

  return { bind, open, close };
}
