import type { AedesOptions, Client, PublishPacket } from 'aedes';
import { hashKey, KEY_PREFIXES } from '../../people/access/secret-keys';
import { HttpError } from '../../platform/http/http-error';
import { causeOf } from '../../platform/runtime/errors';
import { identifyDevice } from '../../things/devices/device-keys';
import { batchWithout, decodeFor } from '../ingest/decode';
import { MAX_TOPIC } from '../ingest/formats/problems';
import type { IngestContext } from '../ingest/intake';
import type { Outlet } from './send-commands';

const MAX_SUBSCRIPTIONS = 200;
const SERVER_UNAVAILABLE = 3;
const NOT_AUTHORIZED = 5;

interface Session {
  device: number;
  keyHash: string;
}

interface DeviceSessions {
  rules: AedesOptions;
  /** Who each open connection is, oldest first. */
  sessions: ReadonlyMap<Client, Session>;
  outletFor(client: Client): Outlet;
  noteTooLarge(client: Client): void;
}

/** Aedes keeps them on the client, though its types do not say so. */
function filtersOf(client: Client): string[] {
  return 'subscriptions' in client ? Object.keys(Object(client.subscriptions)) : [];
}

/** The rules of a broker that serves only devices: it relays nothing, and keeps nothing but readings. */
export function createDeviceSessions(context: IngestContext): DeviceSessions {
  const { intake, clock, log } = context;
  const sessions = new Map<Client, Session>();
  const turns = new WeakMap<Session, Promise<unknown>>();
  const commandPayloads = new WeakSet<object>();

  function noteFailure(error: unknown): Error {
    if (!(error instanceof HttpError)) log.error({ err: error }, 'An MQTT packet failed');
    return new Error(causeOf(error));
  }

  async function signIn(client: Client, credentials: (string | undefined)[]): Promise<void> {
    const key = credentials.find((text) => text?.startsWith(KEY_PREFIXES.device)) ?? '';
    const { device } = await identifyDevice(context.findKeyHolder, key);
    if (client.conn.destroyed) return;
    sessions.set(client, { device, keyHash: hashKey(key) });
    client.conn.once('close', () => sessions.delete(client));
  }

  async function take(session: Session | undefined, packet: PublishPacket): Promise<void> {
    if (!session) throw new HttpError('unauthenticated', 'The connection has ended.');
    const now = clock();
    const message = {
      topic: packet.topic,
      text: packet.payload.toString(),
    };
    // The retain flag here is only the sender's wish: the message itself is new. It goes no further.
    Object.assign(packet, { topic: '$taken', retain: false });
    const decoded = Promise.resolve(turns.get(session)).then(() =>
      decodeFor(context.db, session.device, message, now),
    );
    const stored = decoded.then((batch) => intake.live({ ...session, message, batch }, now));
    // Messages keep their order, and a value waits for the discovery that gives its unit.
    const turn = decoded.then(({ announced }) => announced && stored);
    turns.set(
      session,
      turn.catch(() => {}),
    );
    await stored;
  }

  const rules: AedesOptions = {
    maxClientsIdLength: Number.POSITIVE_INFINITY,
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
          const returnCode = error instanceof HttpError ? NOT_AUTHORIZED : SERVER_UNAVAILABLE;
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
      const hasRoom = filtersOf(client).length < MAX_SUBSCRIPTIONS;
      done(null, hasRoom && subscription.topic.length <= MAX_TOPIC ? subscription : null);
    },
    authorizeForward: (_, packet) =>
      typeof packet.payload !== 'string' && commandPayloads.has(packet.payload) ? packet : null,
  };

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

  function noteTooLarge(client: Client): void {
    const session = sessions.get(client);
    const refused = { message: { text: '' }, batch: batchWithout({ code: 'too_large' }) };
    if (session) intake.live({ ...session, ...refused }, clock()).catch(noteFailure);
  }

  return { rules, sessions, outletFor, noteTooLarge };
}
