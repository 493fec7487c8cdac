import { randomBytes } from 'node:crypto';
import type { FastifyInstance } from 'fastify';
import { startWatchdog, type Watchdog } from './alarms/watchdog';
import { createFirstAdmin } from './auth/users';
import type { Context } from './context';
import { createCommitter } from './db/commit';
import { closeStorage, openStorage, type StorageOptions } from './db/open-storage';
import { sharedSecret } from './db/secrets';
import { createFarmChanges } from './farms/farm-changes';
import { apiRoutes } from './http/api-routes';
import { createApp } from './http/create-app';
import { serveFaces } from './http/faces';
import { createListener } from './http/listen';
import { Refusal } from './http/refusal';
import { createIntake } from './ingest/intake';
import { type MqttOptions, type RunningMqtt, startMqtt } from './mqtt/start-mqtt';
import { loadNotifyConfig, type NotifyOptions } from './notify/config';
import { type Notifier, startNotifier } from './notify/notifier';

export interface ServerOptions extends StorageOptions, NotifyOptions, MqttOptions {
  /** 0 takes any free one. */
  port: number;
  host: string;
  adminPassword?: string;
  /** Labels every farm's data as simulated. */
  simulated?: boolean;
  /** Holds the built `app`, `kiosk` and `widgets`. Without it there is only the API. */
  facesDir?: string;
  clock?: () => number;
  logLevel?: string;
}

export interface RunningServer {
  url: string;
  /** The built-in broker's, where it runs. */
  mqttPort: number | null;
  /** Set only on a first start with no password chosen. */
  generatedAdminPassword: string | null;
  /** One pass of the watchdog, which otherwise runs by itself. */
  checkAlarms(): Promise<void>;
  /** Tries each message that is due, which otherwise happens by itself. */
  sendMessages(): Promise<void>;
  close(): Promise<void>;
}

function serveHealth(app: FastifyInstance, isWatching: () => boolean): void {
  app.get('/healthz', async () => {
    if (!isWatching()) throw new Refusal('unavailable', 'Alarms are not being checked or sent.');
    return { status: 'ok' };
  });
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const app = await createApp(options.logLevel ?? 'warn');
  const listener = createListener(app);
  const storage = await openStorage(options);
  const farmChanges = createFarmChanges();
  let watchdog: Watchdog | undefined;
  let mqtt: RunningMqtt | undefined;
  let notifier: Notifier | undefined;

  async function close(): Promise<void> {
    await watchdog?.stop();
    await mqtt?.stop();
    const closed = listener.close();
    farmChanges.close();
    await closed;
    await notifier?.stop();
    await closeStorage(storage);
  }

  try {
    const secret = await sharedSecret(storage.db, 'session', () => randomBytes(32).toString('hex'));
    const commit = createCommitter(storage, farmChanges);
    const context: Context = {
      db: storage.db,
      longReads: storage.longReads,
      commit,
      intake: createIntake(commit),
      mqtt: { port: null, outside: null },
      farmChanges,
      clock: options.clock ?? Date.now,
      log: app.log,
      sessionKey: Buffer.from(secret, 'hex'),
      simulated: options.simulated ?? false,
      publicUrl: options.publicUrl,
      notify: await loadNotifyConfig(storage.db, options),
    };
    await app.register((api) => apiRoutes(api, context), { prefix: '/api' });
    await serveFaces(app, options.facesDir);
    serveHealth(app, () => Boolean(watchdog?.isWatching() && notifier?.isWorking()));

    // The port comes first: a start that fails must not use up the one showing of the password.
    const url = await listener.bind(options.host, options.port);
    watchdog = await startWatchdog(context);
    mqtt = await startMqtt(context, options, new URL(url).port);
    notifier = startNotifier(context, watchdog.isWatching);
    const generatedAdminPassword = await createFirstAdmin(context, options.adminPassword);
    listener.open();
    return {
      url,
      mqttPort: context.mqtt.port,
      generatedAdminPassword,
      checkAlarms: watchdog.check,
      sendMessages: notifier.flush,
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
