import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { Aedes } from 'aedes';
import { inStatements } from '../../platform/db/commit';
import { causeOf, StartError } from '../../platform/runtime/errors';
import { currentKeyHash, devicesByNumber } from '../../things/houses/device-rows';
import { MAX_BYTES, MAX_TOPIC } from '../ingest/formats/problems';
import type { IngestContext } from '../ingest/intake';
import { createDeviceSessions } from './device-sessions';
import type { Link, Outlet } from './send-commands';

const LENGTH_BASE = 128;

/**
 * Follows the fixed headers in a connection's bytes, and says when one announces a packet over
 * `mostBytes`. The broker's own parser would first gather it, up to the protocol's 256 MB.
 */
export function createSizeCheck(mostBytes: number): (chunk: Uint8Array) => boolean {
  let toSkip = 0;
  let length = 0;
  /** The worth of the next byte of the length, or 0 before a packet's first byte. */
  let worth = 0;

  return function isTooLarge(chunk) {
    let place = toSkip;
    while (place < chunk.length) {
      const byte = chunk[place++] ?? 0;
      length += (byte % LENGTH_BASE) * worth;
      if (length > mostBytes) return true;
      if (worth === 0 || byte >= LENGTH_BASE) {
        worth = worth * LENGTH_BASE || 1;
      } else {
        place += length;
        length = 0;
        worth = 0;
      }
    }
    toSkip = place - chunk.length;
    return false;
  };
}

export async function startBuiltInBroker(
  context: IngestContext,
  host: string,
  port: number,
): Promise<Link> {
  const { rules, sessions, outletFor, noteTooLarge } = createDeviceSessions(context);
  const broker = await Aedes.createBroker(rules);
  const sockets = new Set<Socket>();
  const server = createServer({ noDelay: true, keepAlive: true }, (socket) => {
    const client = broker.handle(socket);
    const isTooLarge = createSizeCheck(MAX_BYTES + MAX_TOPIC);
    sockets.add(socket);
    socket.once('close', () => sockets.delete(socket));
    socket.on('data', (chunk) => {
      if (socket.destroyed || !isTooLarge(chunk)) return;
      noteTooLarge(client);
      socket.destroy();
    });
  });

  /** Cuts off those whose key was replaced, or whose device was deleted. */
  async function check(): Promise<void> {
    for (const some of inStatements([...sessions])) {
      const devices = await devicesByNumber(
        context.db,
        some.map(([, { device }]) => device),
      );
      const goodKeys = new Set(devices.map(currentKeyHash));
      for (const [client, { keyHash }] of some) if (!goodKeys.has(keyHash)) client.close();
    }
  }

  /** The newest connection first: an older one may be dead without our knowing. */
  async function outletsOf(number: number): Promise<Outlet[]> {
    const own = [...sessions].filter(([client, { device }]) => device === number && !client.closed);
    return own.reverse().map(([client]) => outletFor(client));
  }

  async function close(): Promise<void> {
    const closed = new Promise((resolve) => server.close(resolve));
    await new Promise<void>((resolve) => broker.close(resolve));
    for (const socket of sockets) socket.destroy();
    await closed;
  }

  await once(server.listen(port, host), 'listening').catch(async (error: unknown) => {
    await close();
    throw new StartError(`Cannot listen for MQTT on ${host}, port ${port}: ${causeOf(error)}`);
  });
  const address = server.address();
  context.mqtt.port = typeof address === 'object' && address ? address.port : port;
  return { check, outletsOf, close };
}
