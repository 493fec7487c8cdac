/**
 * The server's end of one connection in MQTT 3.1, 3.1.1 or 5. It knows nothing of devices, and
 * keeps no session, will or retained message.
 */
import { randomUUID } from 'node:crypto';
import type { Socket } from 'node:net';
import {
  generate,
  type IConnectPacket,
  type IPublishPacket,
  type ISubscription,
  type Packet,
  parser,
} from 'mqtt-packet';
import { SECOND_MS } from '../../../domain/time/durations';
import { MAX_BYTES, MAX_TOPIC } from '../ingest/formats/problems';
import type { Outlet } from './send-commands';

const CONNECT_TIMEOUT_MS = 30 * SECOND_MS;
/** The standard's allowance on a client's keep-alive. */
const KEEP_ALIVE_FACTOR = 1.5;
const MAX_SUBSCRIPTIONS = 200;
const SUBSCRIPTION_REFUSED = 0x80;
const LENGTH_BASE = 128;

/** Each answer to a CONNECT, as MQTT 3 and MQTT 5 number it. */
const CONNACKS = {
  accepted: { returnCode: 0, reasonCode: 0 },
  unavailable: { returnCode: 3, reasonCode: 0x88 },
  not_authorized: { returnCode: 5, reasonCode: 0x87 },
};

export type Refusal = Exclude<keyof typeof CONNACKS, 'accepted'>;

export interface Connection extends Outlet {
  close(): void;
}

export interface Session {
  /** The message is acknowledged when this succeeds. */
  take(topic: string, text: string): Promise<void>;
  noteTooLarge(): Promise<void>;
  end(): void;
}

export type SignIn = (hello: IConnectPacket, connection: Connection) => Promise<Session | Refusal>;

/**
 * Follows the fixed headers in a connection's bytes, and says when one announces a packet over
 * `mostBytes`. The parser would first gather it, up to the protocol's 256 MB.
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

/** Settles when the connection has ended. Any failure drops it, and the device sends again. */
export async function serveConnection(socket: Socket, signIn: SignIn): Promise<void> {
  const filters = new Set<string>();
  /** The QoS 2 messages that are taken and not yet released, so that a repeat is not taken again. */
  const unreleased = new Set<number | undefined>();
  let protocolVersion = 4;
  let session: Session | undefined;
  let acknowledged: Promise<unknown> = Promise.resolve();
  let isReading = true;
  let silence: NodeJS.Timeout | undefined;

  function allowSilence(ms: number): void {
    clearTimeout(silence);
    // A client that waits for us is not silent.
    const giveUp = (): unknown => (isReading ? socket.destroy() : silence?.refresh());
    silence = ms > 0 ? setTimeout(giveUp, ms) : undefined;
  }

  function send(packet: Packet): void {
    // A client that reads nothing must not fill our memory.
    if (socket.writableLength > MAX_BYTES) socket.destroy();
    if (socket.writable) socket.write(generate(packet, { protocolVersion }));
  }

  const connection: Connection = {
    get filters() {
      return [...filters];
    },
    send: (publication) =>
      send({ cmd: 'publish', ...publication, qos: 0, retain: false, dup: false }),
    close: () => socket.destroy(),
  };

  async function greet(hello: IConnectPacket): Promise<boolean> {
    protocolVersion = hello.protocolVersion ?? protocolVersion;
    const answer = await signIn(hello, connection);
    if (typeof answer === 'string') {
      send({ cmd: 'connack', sessionPresent: false, ...CONNACKS[answer] });
      return false;
    }
    session = answer;
    allowSilence((hello.keepalive ?? 0) * KEEP_ALIVE_FACTOR * SECOND_MS);
    const properties = {
      sessionExpiryInterval: 0,
      subscriptionIdentifiersAvailable: false,
      sharedSubscriptionAvailable: false,
      ...(hello.clientId === '' && { assignedClientIdentifier: randomUUID() }),
    };
    send({ cmd: 'connack', sessionPresent: false, ...CONNACKS.accepted, properties });
    return true;
  }

  /** Messages that come together are stored together, and acknowledged in their order. */
  function publish({ take }: Session, { topic, payload, qos, messageId }: IPublishPacket): void {
    const isRepeat = qos === 2 && unreleased.has(messageId);
    if (qos === 2) unreleased.add(messageId);
    const stored = isRepeat || take(topic, payload.toString());
    acknowledged = Promise.all([acknowledged, stored]).then(() => {
      if (qos > 0) send({ cmd: qos === 1 ? 'puback' : 'pubrec', messageId });
    });
  }

  function subscribe({ topic, qos }: ISubscription): number {
    const hasRoom = filters.has(topic) || filters.size < MAX_SUBSCRIPTIONS;
    if (!hasRoom || topic.length > MAX_TOPIC || /#./.test(topic)) return SUBSCRIPTION_REFUSED;
    filters.add(topic);
    return qos;
  }

  /** False ends the connection. */
  function handle(current: Session, packet: Packet): boolean {
    const { messageId } = packet;
    switch (packet.cmd) {
      case 'publish':
        if (!/^[^+#]+$/.test(packet.topic)) return false;
        publish(current, packet);
        return true;
      case 'pubrel':
        unreleased.delete(messageId);
        send({ cmd: 'pubcomp', messageId });
        return true;
      case 'subscribe':
        send({ cmd: 'suback', messageId, granted: packet.subscriptions.map(subscribe) });
        return true;
      case 'unsubscribe':
        for (const filter of packet.unsubscriptions) filters.delete(filter);
        send({ cmd: 'unsuback', messageId, granted: packet.unsubscriptions.map(() => 0) });
        return true;
      case 'pingreq':
        send({ cmd: 'pingresp' });
        return true;
      default:
        return packet.cmd !== 'connect' && packet.cmd !== 'disconnect' && packet.cmd !== 'auth';
    }
  }

  /** Null stands for bytes that are no packet. */
  const packets: (Packet | null)[] = [];
  const reader = parser();
  reader.on('packet', (packet) => packets.push(packet));
  reader.on('error', () => packets.push(null));
  const isTooLarge = createSizeCheck(MAX_BYTES + MAX_TOPIC);

  async function read(chunk: Buffer): Promise<boolean> {
    reader.parse(chunk);
    for (const packet of packets.splice(0)) {
      if (!packet) return false;
      silence?.refresh();
      const goesOn = session
        ? handle(session, packet)
        : packet.cmd === 'connect' && (await greet(packet));
      if (!goesOn) return false;
    }
    if (!isTooLarge(chunk)) return true;
    await acknowledged;
    await session?.noteTooLarge();
    return false;
  }

  allowSilence(CONNECT_TIMEOUT_MS);
  try {
    for await (const chunk of socket) {
      isReading = false;
      const goesOn = await read(chunk).finally(() => acknowledged);
      isReading = true;
      if (goesOn) continue;
      // Over TLS the last answer may not have left yet.
      allowSilence(SECOND_MS);
      await new Promise<void>((resolve) => socket.end(resolve));
      break;
    }
  } catch {
    // The network's failures and the client's are not ours, and the session has logged its own.
  } finally {
    clearTimeout(silence);
    session?.end();
    socket.destroy();
  }
}
