import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { connect, type IClientOptions, type IPublishPacket, type MqttClient } from 'mqtt';
import { connectionOf } from '../../../domain/alarms/device-condition';
import { deviceStateOf } from '../../../domain/alarms/watch-state';
import { filtersOverlap } from '../../../domain/devices/senders';
import { hashKey } from '../../people/access/secret-keys';
import { sharedSecret } from '../../platform/db/secrets';
import type { Flag } from '../../platform/db/tables';
import { HttpError } from '../../platform/http/http-error';
import { causeOf } from '../../platform/runtime/errors';
import { devicesByNumber } from '../../things/houses/device-rows';
import { loadDevice } from '../../things/houses/watches';
import { decodeFor } from '../ingest/decode';
import type { IngestContext, OutsideStatus } from '../ingest/intake';
import { loadBindings } from './bindings';
import { type Link, type Outlet, tasmotaCommandTopic } from './send-commands';

const RECONNECT_MS = 1000;
const KEEP_ALIVE_SECONDS = 15;
const CONNECT_TIMEOUT_MS = 10_000;

interface SubscriberOptions extends Pick<IClientOptions, 'clientId' | 'clean'> {
  url: URL;
  /** Put before each topic, to share the subscription. */
  prefix: string;
  /** The message is acknowledged when this succeeds. */
  take(packet: IPublishPacket): Promise<void>;
  onFailure(cause: string): void;
}

/** One connection to the outside broker, which comes back by itself. */
interface Subscriber {
  client: MqttClient;
  granted: ReadonlySet<string>;
  /** Subscribes and unsubscribes until these are the topics. */
  follow(topics: readonly string[]): void;
}

function createSubscriber(options: SubscriberOptions): Subscriber {
  const { url, prefix, clientId, clean, take, onFailure } = options;
  const asked = new Set<string>();
  const granted = new Set<string>();
  let wanted: readonly string[] = [];
  const client = connect(`${url.protocol}//${url.host}${url.pathname}`, {
    clientId,
    clean,
    username: decodeURIComponent(url.username) || undefined,
    password: decodeURIComponent(url.password) || undefined,
    keepalive: KEEP_ALIVE_SECONDS,
    connectTimeout: CONNECT_TIMEOUT_MS,
    reconnectPeriod: RECONNECT_MS,
    reconnectOnConnackError: true,
    resubscribe: false,
    queueQoSZero: false,
  });

  function follow(topics: readonly string[]): void {
    wanted = topics;
    if (!client.connected) return;
    for (const topic of [...asked].filter((each) => !topics.includes(each))) {
      asked.delete(topic);
      granted.delete(topic);
      client.unsubscribe(prefix + topic);
    }
    for (const topic of topics.filter((each) => !asked.has(each))) {
      asked.add(topic);
      client.subscribe(prefix + topic, { qos: 1 }, (error) => {
        if (error) onFailure(`${topic}: ${error.message}`);
        else if (asked.has(topic)) granted.add(topic);
      });
    }
  }

  client.handleMessage = (packet, done) => {
    const { stream } = client;
    take(packet).then(
      () => done(),
      (error: unknown) => {
        onFailure(causeOf(error));
        // A broker sends an unacknowledged message again only on a new connection.
        stream.destroy();
        done(new Error('The message was not stored.'));
      },
    );
  };
  client.on('connect', () => follow(wanted));
  client.on('error', (error) => onFailure(causeOf(error)));
  client.on('close', () => {
    asked.clear();
    granted.clear();
  });
  return { client, granted, follow };
}

/**
 * Two connections. Topics whose messages carry a time have a lasting session, in which the broker
 * keeps them while we are away. The others have a clean one, so that no backlog looks fresh.
 *
 * `peerPort` is given where several servers may share the database. They share the clean
 * subscription, as a message with no time would be stored twice. Each takes every timed message,
 * since a repeat changes nothing and a broker would hold back a stopped server's share.
 */
export async function startOutsideBroker(
  context: IngestContext,
  url: URL,
  peerPort?: string,
): Promise<Link> {
  const { db, intake, clock, log } = context;
  const group = await sharedSecret(db, 'mqtt-group', () => `farm${randomBytes(4).toString('hex')}`);
  const peer = peerPort === undefined ? '' : hashKey(`${hostname()}:${peerPort}`).slice(0, 8);
  const name = url.searchParams.get('clientId') || group + peer;
  let bindings = await loadBindings(db);
  let told = '';
  let failure: string | null = null;

  async function take(hasTime: Flag, { topic, payload, retain }: IPublishPacket): Promise<void> {
    const binding = bindings.find((each) => filtersOverlap(each.topic, topic));
    if (binding?.has_time !== hasTime) return;
    const now = clock();
    const message = { topic, text: payload.toString(), mayBeOld: retain || hasTime === 1 };
    const batch = await decodeFor(db, binding.device, message, now);
    try {
      await intake.live({ device: binding.device, message, batch, isRetained: retain }, now);
    } catch (error) {
      if (!(error instanceof HttpError && error.code === 'device_not_found')) throw error;
    }
  }

  function onFailure(cause: string): void {
    if (cause !== failure) log.warn(`The MQTT broker at ${url.host}: ${cause}`);
    failure = cause;
  }

  function subscribe(hasTime: Flag): Subscriber {
    const subscriber = createSubscriber({
      url,
      clientId: `${name}-${hasTime ? 't' : 'n'}`,
      clean: !hasTime,
      prefix: peer && !hasTime ? `$share/${group}/` : '',
      take: (packet) => take(hasTime, packet),
      onFailure,
    });
    subscriber.client.on('connect', () => {
      failure = null;
    });
    return subscriber;
  }

  const [untimed, timed] = [subscribe(0), subscribe(1)];

  function status(): OutsideStatus {
    return {
      address: `${url.protocol}//${url.host}`,
      connected: untimed.client.connected && timed.client.connected,
      failure,
      listening: new Set([...untimed.granted, ...timed.granted]),
    };
  }

  /** An admin's screen follows their own farm's version. */
  async function wakeAdminsOnChange(): Promise<void> {
    const { connected, listening } = status();
    const current = JSON.stringify([connected, ...listening]);
    if (current === told) return;
    told = current;
    const farms = await db
      .selectFrom('memberships')
      .innerJoin('users', 'users.id', 'user_id')
      .select('farm_id')
      .where('users.role', '=', 'admin')
      .execute();
    await context.commit(async ({ touchFarm }) => farms.map(({ farm_id }) => touchFarm(farm_id)));
  }

  async function check(): Promise<void> {
    await wakeAdminsOnChange();
    bindings = await loadBindings(db);
    untimed.follow(bindings.filter((each) => !each.has_time).map(({ topic }) => topic));
    timed.follow(bindings.filter((each) => each.has_time).map(({ topic }) => topic));
  }

  /** The broker does not say who listens, so a command waits until its device is reporting. */
  async function outletsOf(device: number): Promise<Outlet[]> {
    const filters = bindings
      .filter((binding) => binding.device === device)
      .flatMap(({ command_topic, topic }) => command_topic ?? tasmotaCommandTopic(topic) ?? []);
    if (filters.length === 0 || !untimed.client.connected) return [];
    const [row] = await devicesByNumber(db, [device]);
    const watch = row && (await loadDevice(db, row));
    if (
      !watch ||
      connectionOf(deviceStateOf(watch.state, device), watch.device, clock()) !== 'online'
    )
      return [];
    return [{ filters, send: ({ topic, payload }) => untimed.client.publish(topic, payload) }];
  }

  async function close(): Promise<void> {
    await Promise.all([untimed, timed].map(({ client }) => client.endAsync(true)));
  }

  context.mqtt.outside = status;
  return { check, outletsOf, close };
}
