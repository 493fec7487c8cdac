import { type BackupOptions, backUpBeforeUpgrade } from '../outputs/backups/automatic-backups';
import { createFaults } from '../outputs/monitor/faults';
import { createStopwatch, type Monitor, startMonitor } from '../outputs/monitor/monitor';
import { serveHealth } from '../outputs/monitor/routes';
import { startListeners } from '../outputs/notifications/answers/listeners';
import { answerRoutes } from '../outputs/notifications/answers/routes';
import { loadNotifyConfig, type NotifyOptions } from '../outputs/notifications/channels/config';
import { startNotifier } from '../outputs/notifications/outbox/notifier';
import { createTokenUseLog } from '../people/access/identify';
import { loadSessionKey } from '../people/access/session-token';
import { createFirstAdmin } from '../people/users/users';
import { lockStorage } from '../platform/db/cluster';
import { createCommitter } from '../platform/db/commit';
import { isDamage, isDiskFailure } from '../platform/db/failures';
import { createFarmVersions } from '../platform/db/farm-versions';
import {
  cannotOpen,
  closeStorage,
  openStorage,
  type StorageOptions,
} from '../platform/db/open-storage';
import { withReserve } from '../platform/db/reserve';
import { type AppOptions, createApp } from '../platform/http/create-app';
import { serveFaces } from '../platform/http/faces';
import { createListener } from '../platform/http/listen';
import { networkUrls } from '../platform/http/network-urls';
import type { CertificateFiles } from '../platform/runtime/certificate';
import { startTls } from '../platform/runtime/tls';
import { createKeyFinder, identifyDevice } from '../things/devices/device-keys';
import { serveFrame } from '../things/tokens/frame';
import { startWatchdog, startWhenAble } from '../watching/alarms/watchdog';
import { startRetention } from '../watching/history/retention';
import { startPacker } from '../watching/history/storage/packer';
import { createIntake } from '../watching/ingest/intake';
import { identifyLorawan } from '../watching/ingest/lorawan-webhook';
import { type MqttOptions, startMqtt } from '../watching/mqtt/start-mqtt';
import { HOOKS } from './hooks';
import { apiRoutes, type Services } from './routes';

export interface ServerOptions
  extends AppOptions,
    StorageOptions,
    BackupOptions,
    NotifyOptions,
    MqttOptions {
  /** 0 takes any free one. */
  port: number;
  host: string;
  /** Adds TLS to the port, and to the built-in broker's. */
  tls?: CertificateFiles;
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
  /** One round of the server's watch over itself, with its messages and a backup that is due. */
  checkServer(): Promise<void>;
  /** Packs every row, which otherwise waits until a device has gathered some. */
  packHistory(): Promise<void>;
  close(): Promise<void>;
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const clock = options.clock ?? Date.now;
  const elapsed = createStopwatch(clock);
  const faults = createFaults(elapsed);
  let monitor: Monitor;
  const app = await createApp(options, (error) => {
    faults.noteRead(error);
    return monitor.problem();
  });
  const tls = options.tls ? await startTls(options.tls, clock, app.log) : null;
  const listener = createListener(app, tls, options.publicUrl);
  const farmVersions = createFarmVersions();
  /** All that has been started, newest first. */
  const stops: (() => Promise<void>)[] = tls ? [tls.stop] : [];

  /** Requests in hand are answered first, and so need the rest until then. */
  async function close(): Promise<void> {
    const answered = listener.close();
    farmVersions.close();
    await answered;
    for (const stop of stops.splice(0)) await stop();
  }

  try {
    const { hadPeers, leave } = await lockStorage(options, farmVersions, app.log);
    stops.unshift(async () => monitor?.close(), leave);
    const storage = await openStorage(options, {
      beforeUpgrade: (format, db) => backUpBeforeUpgrade(options, format, db),
      onError: faults.noteRead,
    });
    stops.unshift(() => closeStorage(storage));
    const plain = createCommitter(storage, farmVersions, HOOKS);
    const commit = faults.watchCommits(
      options.databaseUrl ? plain : withReserve(plain, storage.db, options.dataDir),
    );
    const findKeyHolder = createKeyFinder(storage.db);
    const context: Services = {
      db: storage.db,
      longReads: storage.longReads,
      commit,
      intake: createIntake(commit),
      findKeyHolder,
      identifyKey: {
        device: (key) => identifyDevice(findKeyHolder, key),
        lorawan: (key) => identifyLorawan(storage.db, key),
      },
      noteTokenUse: createTokenUseLog(commit, clock, app.log),
      mqtt: { port: null, hasTls: false, outside: null },
      problem: () => monitor.problem(),
      describeServer: () => monitor.describe(),
      farmVersions,
      clock,
      log: app.log,
      sessionKey: await loadSessionKey(storage.db),
      simulated: options.simulated ?? false,
      publicUrl: options.publicUrl,
      notify: await loadNotifyConfig(storage.db, options),
    };
    const jobs = { isWatching: () => true, isSending: () => true };
    monitor = await startMonitor(context, options, { faults, elapsed, jobs, tls });
    stops.unshift(monitor.stop);
    context.intake = monitor.guard(context.intake);
    if (options.metricsToken) {
      const { serveMetrics } = await import('../outputs/monitor/metrics');
      serveMetrics(app, context, options.metricsToken, () => monitor.complaint() === null);
    }
    await app.register((api) => apiRoutes(api, context), { prefix: '/api' });
    await app.register((scope) => answerRoutes(scope, context));
    await serveFaces(app, options.facesDir);
    serveFrame(app, context.db);
    serveHealth(app, monitor.complaint);

    // The port comes first: a start that fails must not use up the one showing of the password.
    const url = await listener.bind(options.host, options.port);
    context.notify.linkUrl ||= networkUrls(options.host, url)[0] ?? url;
    const watchdog = await startWhenAble(() => startWatchdog(context, hadPeers));
    const notifier = startNotifier(context, () => watchdog.isWatching() && !monitor.problem());
    jobs.isWatching = watchdog.isWatching;
    jobs.isSending = notifier.isWorking;
    stops.unshift(startListeners(context, !options.databaseUrl), watchdog.stop, notifier.stop);
    const mqtt = await startMqtt(context, options, new URL(url).port, tls);
    stops.unshift(() => mqtt.stop());
    const generatedAdminPassword = await createFirstAdmin(context, options.adminPassword);
    const packer = startPacker(context);
    stops.unshift(packer.stop);
    if (options.keepDays) stops.unshift(startRetention(context, options.keepDays));
    listener.open();
    return {
      url,
      mqttPort: context.mqtt.port,
      generatedAdminPassword,
      checkAlarms: watchdog.check,
      sendMessages: notifier.flush,
      checkServer: monitor.check,
      packHistory: packer.packNow,
      close,
    };
  } catch (error) {
    await close();
    throw isDamage(error) || isDiskFailure(error) ? cannotOpen(options, error) : error;
  }
}
