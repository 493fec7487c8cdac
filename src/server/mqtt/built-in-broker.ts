import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { Aedes, type AedesOptions, type Client, type PublishPacket } from 'aedes';
import { identifyDevice } from '../auth/identify';
import { hashKey, KEY_PREFIXES } from '../auth/secret-keys';
import type { Context } from '../context';
import { inStatements } from '../db/commit';
import { currentKeyHash, devicesByNumber } from '../devices/devices';
import { Refusal } from '../http/refusal';
import { batchWithout, decodeMessage } from '../ingest/decode';
import { MOST_BYTES } from '../ingest/limits';
import { causeOf, StartError } from '../start-error';
import type { Link } from './link';
import { createSizeCheck } from './packet-size';
import type { Outlet } from './send-commands';

const LONGEST_TOPIC_BYTES = 1024;
const MOST_SUBSCRIPTIONS = 200;
const SERVER_UNAVAILABLE = 3;
const NOT_AUTHORIZED = 5;

interface Session {
  device: number;
  keyHash: string;
}

/** A door for devices, and no general broker: it relays nothing, and keeps nothing but readings. */
export async function startBuiltInBroker(
  context: Context,
  host: string,
  port: number,
): Promise<Link> {
  const { intake, clock, log } = context;
  const sessions = new Map<Client, Session>();
  const commandPayloads = new WeakSet<object>();

  function noteFailure(error: unknown): Error {
    if (!(error instanceof Refusal)) log.error({ err: error }, 'An MQTT packet failed');
    return new Error(causeOf(error));
  }

  async function signIn(client: Client, credentials: (string | undefined)[]): Promise<void> {
    const key = credentials.find((text) => text?.startsWith(KEY_PREFIXES.device)) ?? '';
    const [device] = (await identifyDevice(context, key)).devices;
    if (client.conn.destroyed) return;
    sessions.set(client, { device, keyHash: hashKey(key) });
    client.conn.once('close', () => sessions.delete(client));
  }

  async function take(session: Session | undefined, packet: PublishPacket): Promise<void> {
    if (!session) throw new Refusal('unauthenticated', 'The connection has ended.');
    const now = clock();
    const message = {
      topic: packet.topic.slice(-LONGEST_TOPIC_BYTES),
      text: packet.payload.toString(),
    };
    // The retain flag here is only the sender's wish: the message itself is new. It goes no further.
    Object.assign(packet, { topic: '$taken', retain: false });
    await intake.live({ ...session, message, batch: decodeMessage(message, now) }, now);
  }

  const rules: AedesOptions = {
    maxClientsIdLength: LONGEST_TOPIC_BYTES,
    preConnect(_, packet, done) {
      // No session outlives its connection, so no command can wait in one. A will is no reading.
      Object.assign(packet, { clean: true, will: undefined });
      // Two devices with one client id must not push each other out.
      packet.clientId &&= hashKey(`${packet.username}/${packet.password}/${packet.clientId}`);
      done(null, true);
    },
    authenticate(client, username, password, done) {
      signIn(client, [username, password?.toString()]).then(
        () => done(null, true),
        (error) => {
          const returnCode = error instanceof Refusal ? NOT_AUTHORIZED : SERVER_UNAVAILABLE;
          done(Object.assign(noteFailure(error), { returnCode }), false);
        },
      );
    },
    // Aedes acknowledges when this ends. A failure drops the connection, and the device sends again.
    authorizePublish(client, packet, done) {
      take(client ? sessions.get(client) : undefined, packet).then(
        () => done(),
        (error) => done(noteFailure(error)),
      );
    },
    authorizeSubscribe(client, subscription, done) {
      const hasRoom = filtersOf(client).length < MOST_SUBSCRIPTIONS;
      done(null, hasRoom && subscription.topic.length <= LONGEST_TOPIC_BYTES ? subscription : null);
    },
    authorizeForward: (_, packet) =>
      typeof packet.payload !== 'string' && commandPayloads.has(packet.payload) ? packet : null,
  };

  const broker = await Aedes.createBroker(rules);
  const sockets = new Set<Socket>();
  const server = createServer({ noDelay: true, keepAlive: true }, (socket) => {
    const client = broker.handle(socket);
    const isTooLarge = createSizeCheck(MOST_BYTES + LONGEST_TOPIC_BYTES);
    sockets.add(socket);
    socket.once('close', () => sockets.delete(socket));
    socket.on('data', (chunk) => {
      if (socket.destroyed || !isTooLarge(chunk)) return;
      const session = sessions.get(client);
      const refused = { message: { text: '' }, batch: batchWithout({ code: 'too_large' }) };
      if (session) intake.live({ ...session, ...refused }, clock()).catch(noteFailure);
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

  function outletFor(client: Client): Outlet {
    return {
      filters: filtersOf(client),
      send({ topic, payload: text }) {
        const payload = Buffer.from(text);
        commandPayloads.add(payload);
        client.publish(
          { cmd: 'publish', topic, payload, qos: 0, retain: false, dup: false },
          () => {},
        );
      },
    };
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

/** Aedes keeps them on the client, though its types do not say so. */
function filtersOf(client: Client): string[] {
  return 'subscriptions' in client ? Object.keys(Object(client.subscriptions)) : [];
}
