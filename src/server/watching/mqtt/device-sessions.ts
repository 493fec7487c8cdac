import type { IConnectPacket } from 'mqtt-packet';
import { hashKey, KEY_PREFIXES } from '../../people/access/secret-keys';
import { inStatements } from '../../platform/db/commit';
import { HttpError } from '../../platform/http/http-error';
import { identifyDevice } from '../../things/devices/device-keys';
import { currentKeyHash, devicesByNumber } from '../../things/houses/device-rows';
import { batchWithout, decodeFor } from '../ingest/decode';
import type { IngestContext } from '../ingest/intake';
import type { Connection, Refusal, Session, SignIn } from './connection';
import type { Link, Outlet } from './send-commands';

interface Sender {
  device: number;
  keyHash: string;
}

interface Client extends Sender {
  connection: Connection;
}

interface DeviceSessions extends Omit<Link, 'close'> {
  signIn: SignIn;
}

const THINGSBOARD_REQUEST = /^v1\/devices\/me\/rpc\/request\/\d+$/;
const SESSION_LIMITS = { maxPayloadSize: 65_536, maxInflightMessages: 100, rateLimits: {} };

/** ThingsBoard's Python client sends no reading until it has been told its limits. */
function answerLimitsRequest(connection: Connection, topic: string, text: string): void {
  if (!THINGSBOARD_REQUEST.test(topic) || !text.includes('"getSessionLimits"')) return;
  const payload = JSON.stringify(SESSION_LIMITS);
  connection.send({ topic: topic.replace('request', 'response'), payload });
}

/** Who may connect to the built-in broker, and what becomes of their messages. */
export function createDeviceSessions(context: IngestContext): DeviceSessions {
  const { intake, clock, log } = context;
  /** Oldest first. */
  const clients = new Map<string | symbol, Client>();

  function logFailure(error: unknown): void {
    if (!(error instanceof HttpError)) log.error({ err: error }, 'An MQTT packet failed');
  }

  function open(name: string | symbol, sender: Sender, connection: Connection): Session {
    const client = { ...sender, connection };
    clients.get(name)?.connection.close();
    clients.delete(name);
    clients.set(name, client);
    let turn: Promise<unknown> = Promise.resolve();

    async function take(topic: string, text: string): Promise<void> {
      const now = clock();
      const message = { topic, text };
      const decoded = turn.then(() => decodeFor(context.db, sender.device, message, now));
      const stored = decoded.then((batch) => intake.live({ ...sender, message, batch }, now));
      // Messages keep their order, and a value waits for the discovery that gives its unit.
      turn = decoded.then(({ announced }) => announced && stored).catch(() => {});
      await stored.catch((error: unknown) => {
        logFailure(error);
        throw error;
      });
      answerLimitsRequest(connection, topic, text);
    }

    async function noteTooLarge(): Promise<void> {
      const refused = { message: { text: '' }, batch: batchWithout({ code: 'too_large' }) };
      await intake.live({ ...sender, ...refused }, clock()).catch(logFailure);
    }

    function end(): void {
      if (clients.get(name) === client) clients.delete(name);
    }

    return { take, noteTooLarge, end };
  }

  async function signIn(hello: IConnectPacket, connection: Connection): Promise<Session | Refusal> {
    const credentials = [hello.username, hello.password?.toString()];
    const key = credentials.find((text) => text?.startsWith(KEY_PREFIXES.device)) ?? '';
    try {
      const { device } = await identifyDevice(context.findKeyHolder, key);
      // A client replaces its own earlier connection, but never another device's with the same id.
      const name = hello.clientId ? hashKey([...credentials, hello.clientId].join('/')) : Symbol();
      return open(name, { device, keyHash: hashKey(key) }, connection);
    } catch (error) {
      logFailure(error);
      return error instanceof HttpError ? 'not_authorized' : 'unavailable';
    }
  }

  /** Cuts off those whose key was replaced, or whose device was deleted. */
  async function check(): Promise<void> {
    for (const some of inStatements([...clients.values()])) {
      const devices = await devicesByNumber(
        context.db,
        some.map(({ device }) => device),
      );
      const goodKeys = new Set(devices.map(currentKeyHash));
      for (const { keyHash, connection } of some) if (!goodKeys.has(keyHash)) connection.close();
    }
  }

  /** The newest connection first: an older one may be dead without our knowing. */
  async function outletsOf(number: number): Promise<Outlet[]> {
    const own = [...clients.values()].filter(({ device }) => device === number);
    return own.reverse().map(({ connection }) => connection);
  }

  return { signIn, check, outletsOf };
}
