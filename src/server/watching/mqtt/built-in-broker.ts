import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { causeOf, StartError } from '../../platform/runtime/errors';
import type { Tls } from '../../platform/runtime/tls';
import type { IngestContext } from '../ingest/intake';
import { serveConnection } from './connection';
import { createDeviceSessions } from './device-sessions';
import type { Link } from './send-commands';

/** A broker that serves only devices: it relays nothing, and keeps nothing but readings. */
export async function startBuiltInBroker(
  context: IngestContext,
  host: string,
  port: number,
  tls: Tls | null,
): Promise<Link> {
  const { signIn, check, outletsOf } = createDeviceSessions(context);
  const served = new Map<Socket, Promise<unknown>>();
  const server = createServer({ noDelay: true, keepAlive: true }, (socket) => {
    const ended = serveConnection(socket, signIn).then(() => served.delete(socket));
    served.set(socket, ended);
  });
  const dropUndecided = tls?.offerOn(server);

  async function close(): Promise<void> {
    const closed = new Promise((resolve) => server.close(resolve));
    dropUndecided?.();
    for (const socket of served.keys()) socket.destroy();
    await Promise.all([closed, ...served.values()]);
  }

  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    throw new StartError(`Cannot listen for MQTT on ${host}, port ${port}: ${causeOf(error)}`);
  });
  const address = server.address();
  context.mqtt.port = typeof address === 'object' && address ? address.port : port;
  context.mqtt.hasTls = tls !== null;
  return { check, outletsOf, close };
}
