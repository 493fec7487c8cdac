import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import {
  type RunningServer,
  type ServerOptions,
  startServer,
} from '../../src/server/entry/start-server';
import { ADMIN_PASSWORD, createApi } from './api';

/** Runs with the real clock, or stands still at `frozenAt`; either way a test can move it on. */
function createClock(frozenAt?: number) {
  let offsetMs = 0;
  const now = () => (frozenAt ?? Date.now()) + offsetMs;
  return {
    now,
    /** The time `ms` from now, as the API writes it. */
    iso: (ms = 0) => new Date(now() + ms).toISOString(),
    advance(ms: number) {
      offsetMs += ms;
    },
  };
}

const RUN_STEP_MS = 3_600_000;

export interface TestServerOptions extends Partial<ServerOptions> {
  frozenAt?: number;
}

/** The real server in this process, on a free port and a data folder of its own. */
export async function startTestServer({ frozenAt, ...overrides }: TestServerOptions = {}) {
  const dataDir = await mkdtemp(join(tmpdir(), 'farm-test-'));
  const clock = createClock(frozenAt);
  const options: ServerOptions = {
    port: 0,
    host: '127.0.0.1',
    dataDir,
    adminPassword: ADMIN_PASSWORD,
    clock: clock.now,
    logLevel: process.env.FARM_TEST_LOG ?? 'error',
    // No test asks a real name server.
    resolveHost: (name) => Promise.reject(new Error(`${name} is not known`)),
    ...overrides,
  };
  let running: RunningServer | null = await startServer(options);
  const { url, mqttPort } = running;

  async function stop() {
    await running?.close();
    running = null;
    // Lets fetch see its kept-alive sockets close, or it would send the next call down a dead one.
    await setImmediate();
    await setImmediate();
  }

  /** Starts again, at the same address and with the same data. */
  async function start() {
    running ??= await startServer({
      ...options,
      port: Number(new URL(url).port),
      mqttPort: mqttPort ?? undefined,
    });
  }

  /** Moves the clock on with the server running, and lets the watchdog look once. */
  async function pass(ms: number) {
    if (!running) throw new Error('The server is stopped: move the clock itself.');
    clock.advance(ms);
    await running.checkAlarms();
  }

  return {
    ...createApi(url, options.adminPassword),
    dataDir: options.dataDir,
    databaseUrl: options.databaseUrl,
    mqttPort,
    clock,
    pass,
    /** The same in steps, so that the server does not take it for a jump of its clock. */
    async run(ms: number) {
      for (let left = ms; left > 0; left -= RUN_STEP_MS) await pass(Math.min(left, RUN_STEP_MS));
    },
    /** The same, and then waits until each message that is due has been tried. */
    async deliver(ms = 0) {
      await pass(ms);
      await running?.sendMessages();
    },
    /** The same for the server's watch over itself. */
    async checkServer(ms = 0) {
      await pass(ms);
      await running?.checkServer();
    },
    /** Packs every row into its block. */
    pack: async () => running?.packHistory(),
    stop,
    start,
    async restart(downForMs = 0) {
      await stop();
      clock.advance(downForMs);
      await start();
    },
    async close() {
      await stop();
      await rm(dataDir, { recursive: true, force: true });
    },
  };
}

export type TestServer = Awaited<ReturnType<typeof startTestServer>>;
