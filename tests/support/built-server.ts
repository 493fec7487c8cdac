import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const COMMAND = resolve(import.meta.dirname, '../../dist/server/main.js');
const ADMIN_PASSWORD = 'a password for tests';
const START_LIMIT_MS = 60_000;
const START_POLL_MS = 50;

export interface Command {
  pid: number | undefined;
  /** Standard output and standard error so far. */
  output(): string;
  isRunning(): boolean;
  /** The exit code, or null after a signal. */
  exited: Promise<number | null>;
  signal(signal: NodeJS.Signals): void;
  /** Sends the signal and waits for the end. */
  end(signal?: NodeJS.Signals): Promise<void>;
}

/** Runs the built `farm-climate`, with none of the developer's own FARM_* settings. */
export function runCommand(args: string[], env: Record<string, string> = {}): Command {
  if (!existsSync(COMMAND)) throw new Error(`${COMMAND} is missing. Run: npm run build`);
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('FARM_'));
  const child = spawn(process.execPath, [COMMAND, ...args], {
    env: { ...Object.fromEntries(inherited), ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => {
      output += text;
    });
  }
  const exited = once(child, 'close').then(() => child.exitCode);
  return {
    pid: child.pid,
    exited,
    output: () => output,
    isRunning: () => child.exitCode === null && child.signalCode === null,
    signal: (signal) => void child.kill(signal),
    async end(signal = 'SIGTERM') {
      child.kill(signal);
      await exited;
    },
  };
}

export async function freePort(): Promise<number> {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), 'close');
  return port;
}

export interface BuiltServer {
  url: string;
  dataDir: string;
  adminPassword: string;
  pid(): number | undefined;
  output(): string;
  /** An orderly stop. */
  stop(): Promise<void>;
  /** As `kill -9`. */
  kill(): Promise<void>;
  /** Starts again on the same port and data, after a stop if it still runs. */
  restart(): Promise<void>;
  /** Freezes the process: its sockets stay open and nothing answers. Not on Windows. */
  hang(): void;
  resume(): void;
  /** Ends it and deletes its data. */
  close(): Promise<void>;
}

export interface BuiltServerOptions {
  command?: 'serve' | 'demo';
  env?: Record<string, string>;
  /** In place of a new folder. */
  dataDir?: string;
}

async function untilHealthy(url: string, server: Command): Promise<void> {
  const deadline = Date.now() + START_LIMIT_MS;
  while (server.isRunning() && Date.now() < deadline) {
    const signal = AbortSignal.timeout(START_LIMIT_MS);
    const answer = await fetch(`${url}/healthz`, { signal }).catch(() => null);
    if (answer?.ok) return;
    await sleep(START_POLL_MS);
  }
  await server.end('SIGKILL');
  throw new Error(`The built server did not start:\n${server.output()}`);
}

/** Starts the built command on a free port and a data folder of its own. */
export async function startBuiltServer(options: BuiltServerOptions = {}): Promise<BuiltServer> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const dataDir = options.dataDir ?? (await mkdtemp(join(tmpdir(), 'farm-climate-')));
  const args = [options.command ?? 'serve', '--port', String(port), '--data', dataDir];
  const env = { FARM_HOST: '127.0.0.1', FARM_ADMIN_PASSWORD: ADMIN_PASSWORD, ...options.env };

  let running = runCommand(args, env);
  await untilHealthy(url, running);
  return {
    url,
    dataDir,
    adminPassword: ADMIN_PASSWORD,
    pid: () => running.pid,
    output: () => running.output(),
    stop: () => running.end(),
    kill: () => running.end('SIGKILL'),
    hang: () => running.signal('SIGSTOP'),
    resume: () => running.signal('SIGCONT'),
    async restart() {
      await running.end();
      running = runCommand(args, env);
      await untilHealthy(url, running);
    },
    async close() {
      await running.end('SIGKILL');
      await rm(dataDir, { recursive: true, force: true });
    },
  };
}
