import { startWatchdog } from './alarms/watchdog';
import { createKeyFinder } from './auth/device-keys';
import { loadSessionKey } from './auth/session-token';
import { createFirstAdmin } from './auth/users';
import type { Context } from './context';
import { claimStorage } from './db/claim';
import { createCommitter } from './db/commit';
import { closeStorage, openStorage, type StorageOptions } from './db/open-storage';
import { createFarmChanges } from './farms/farm-changes';
import { apiRoutes } from './http/api-routes';
import { type AppOptions, createApp } from './http/create-app';
import { serveFaces } from './http/faces';
import { createListener } from './http/listen';
import { createIntake } from './ingest/intake';
import { type MqttOptions, startMqtt } from './mqtt/start-mqtt';
import { loadNotifyConfig, type NotifyOptions } from './notify/config';
import { startNotifier } from './notify/notifier';
import { watchDisk } from './ops/disk-watch';
import { serveHealth } from './ops/healthz';
import { startRetention } from './ops/retention';
import { createTokenUseLog } from './tokens/last-use';

export interface ServerOptions extends AppOptions, StorageOptions, NotifyOptions, MqttOptions {
  /** 0 takes any free one. */
  port: number;
  host: string;
  adminPassword?: string;
  /** Labels every farm's data as simulated. */
  simulated?: boolean;
  /** Holds the built `app`, `kiosk` and `widgets`. Without it there is only the API. */
  facesDir?: string;
  clock?: () => number;
  /** Without it there is no `/metrics`. */
  metricsToken?: string;
  /** How long raw readings are kept. Without it, for ever. */
  keepDays?: number;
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

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const app = await createApp(options);
  const listener = createListener(app);
  const farmChanges = createFarmChanges();
  const clock = options.clock ?? Date.now;
  /** All that has been started, newest first. */
  const stops: (() => Promise<void>)[] = [];

  /** Requests in hand are answered first, and so need the rest until then. */
  async function close(): Promise<void> {
    const answered = listener.close();
    farmChanges.close();
    await answered;
    for (const stop of stops.splice(0)) await stop();
  }

  try {
    const { hadCompany, leave } = await claimStorage(options, farmChanges, app.log);
    stops.unshift(leave);
    const storage = await openStorage(options);
    stops.unshift(() => closeStorage(storage));
    const disk = watchDisk(createCommitter(storage, farmChanges), clock, app.log);
    const context: Context = {
      db: storage.db,
      longReads: storage.longReads,
      commit: disk.commit,
      intake: createIntake(disk.commit),
      findKeyHolder: createKeyFinder(storage.db),
      noteTokenUse: createTokenUseLog(disk.commit, clock, app.log),
      mqtt: { port: null, outside: null },
      farmChanges,
      clock,
      log: app.log,
      sessionKey: await loadSessionKey(storage.db),
      simulated: options.simulated ?? false,
      publicUrl: options.publicUrl,
      notify: await loadNotifyConfig(storage.db, options),
    };
    const problem = (): string | null => {
      if (disk.isFailing()) return 'The database cannot be written. Is its disk full?';
      if (!watchdog.isWatching()) return 'Alarms are not being checked. Is the database away?';
      return notifier.isWorking() ? null : 'Alarms are not being sent.';
    };
    if (options.metricsToken) {
      const { serveMetrics } = await import('./ops/metrics');
      serveMetrics(app, context, options.metricsToken, () => problem() === null);
    }
    await app.register((api) => apiRoutes(api, context), { prefix: '/api' });
    await serveFaces(app, options.facesDir);
    serveHealth(app, problem);

    // The port comes first: a start that fails must not use up the one showing of the password.
    const url = await listener.bind(options.host, options.port);
    const watchdog = await startWatchdog(context, hadCompany);
    const notifier = startNotifier(context, () => watchdog.isWatching() && !disk.isFailing());
    stops.unshift(watchdog.stop, notifier.stop);
    const mqtt = await startMqtt(context, options, new URL(url).port);
    stops.unshift(() => mqtt.stop());
    const generatedAdminPassword = await createFirstAdmin(context, options.adminPassword);
    if (options.keepDays) stops.unshift(startRetention(context, options.keepDays));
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
