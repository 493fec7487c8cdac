import { repeat } from '../../platform/runtime/repeat';
import type { Tls } from '../../platform/runtime/tls';
import type { IngestContext } from '../ingest/intake';
import { type Link, sendCommands } from './send-commands';

const CHECK_EVERY_MS = 500;

export interface MqttOptions {
  host: string;
  /** Starts the built-in broker. 0 takes any free one. */
  mqttPort?: number;
  /** An outside broker. */
  mqttUrl?: string;
  databaseUrl?: string;
}

interface RunningMqtt {
  stop(): Promise<void>;
}

/** Each kind loads its package only when it is asked for. */
async function openLinks(
  context: IngestContext,
  options: MqttOptions,
  httpPort: string,
  tls: Tls | null,
): Promise<Link[]> {
  const { host, mqttPort, mqttUrl, databaseUrl } = options;
  const links: Link[] = [];
  try {
    if (mqttPort !== undefined) {
      const { startBuiltInBroker } = await import('./built-in-broker');
      links.push(await startBuiltInBroker(context, host, mqttPort, tls));
    }
    if (mqttUrl !== undefined) {
      const { startOutsideBroker } = await import('./outside-broker');
      const peerPort = databaseUrl ? httpPort : undefined;
      links.push(await startOutsideBroker(context, new URL(mqttUrl), peerPort));
    }
    return links;
  } catch (error) {
    await Promise.all(links.map((link) => link.close()));
    throw error;
  }
}

export async function startMqtt(
  context: IngestContext,
  options: MqttOptions,
  httpPort: string,
  tls: Tls | null,
): Promise<RunningMqtt> {
  const links = await openLinks(context, options, httpPort, tls);
  if (links.length === 0) return { stop: async () => {} };

  async function checkOnce(): Promise<void> {
    for (const link of links) {
      await link.check();
      await sendCommands(context, link.outletsOf);
    }
  }

  const checks = repeat(CHECK_EVERY_MS, checkOnce, (err) =>
    context.log.error({ err }, 'An MQTT check failed'),
  );
  return {
    async stop() {
      await checks.stop();
      await Promise.all(links.map((link) => link.close()));
    },
  };
}
