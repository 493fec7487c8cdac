import { connect, type IClientOptions, type IPublishPacket, type MqttClient } from 'mqtt';
import { causeOf } from '../../platform/runtime/errors';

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
export interface Subscriber {
  client: MqttClient;
  granted: ReadonlySet<string>;
  /** Subscribes and unsubscribes until these are the topics. */
  follow(topics: readonly string[]): void;
}

export function createSubscriber(options: SubscriberOptions): Subscriber {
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
