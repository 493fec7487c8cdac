import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import Fastify from 'fastify';
import { lockFile } from '../../platform/db/sqlite';
import { codeOf } from '../../platform/runtime/errors';
import { type ServerOptions, startServer } from '../start-server';
import { ADMIN } from './houses';
import { loadHistory, runHouses } from './run-houses';
import { setUpFarm } from './set-up-farm';

/** Marks a folder as the demo's own, and is locked for as long as a demo uses it. */
const MARKER = 'farm-climate-demo.lock';

/** Gives the function that unlocks, or what stands in the way. */
function lock(dir: string): (() => void) | string {
  mkdirSync(dir, { recursive: true });
  const found = readdirSync(dir);
  if (found.length > 0 && !found.includes(MARKER)) {
    return 'holds files that the demo did not make, so it was left alone';
  }
  const unlock = lockFile(join(dir, MARKER));
  if (!unlock) return 'is in use by a running demo';
  for (const name of readdirSync(dir)) {
    if (name !== MARKER) rmSync(join(dir, name), { recursive: true, force: true });
  }
  return unlock;
}

/** Empties the demo's own folder and holds it. Returns the function that lets it go. */
function claimDemoFolder(dir: string): () => void {
  let problem: string;
  try {
    const locked = lock(dir);
    if (typeof locked === 'function') return locked;
    problem = locked;
  } catch (error) {
    problem = `cannot be written (${codeOf(error) || error})`;
  }
  throw new Error(`The data folder ${dir} ${problem}. Choose another with --data.`);
}

interface DemoOptions {
  server: Pick<ServerOptions, 'host' | 'port' | 'dataDir' | 'facesDir' | 'logLevel'>;
  /** The partners' pages, which are served from an origin of their own. */
  examplesDir: string;
  /** Gives up a start that is under way, and stops the houses of one that is done. */
  signal: AbortSignal;
  say(line: string): void;
}

export interface RunningDemo {
  url: string;
  kioskUrl: string;
  portalUrl: string;
  galleryUrl: string;
  issuerToken: string;
  /** Call it after the signal has aborted. */
  close(): Promise<void>;
}

export async function startDemo(options: DemoOptions): Promise<RunningDemo> {
  const { server: settings, examplesDir, signal, say } = options;
  const closers: (() => unknown)[] = [claimDemoFolder(settings.dataDir)];
  const close = async (): Promise<void> => {
    for (const closer of closers) await closer();
  };

  let clockBackMs = 0;
  try {
    const server = await startServer({
      ...settings,
      adminPassword: ADMIN.password,
      simulated: true,
      clock: () => Date.now() - clockBackMs,
    });
    closers.unshift(() => server.close());
    say('Setting up the simulated houses and their history…');

    const portal = Fastify({ forceCloseConnections: true });
    closers.unshift(() => portal.close());
    await portal.register(fastifyStatic, { root: examplesDir });
    const portalOrigin = await portal.listen({ host: settings.host, port: 0 });

    const farm = await setUpFarm(server.url, (ms) => {
      clockBackMs = ms;
    });
    const houses = runHouses(await loadHistory(server.url, farm, signal), signal, say);
    closers.unshift(() => houses.stopped);
    await houses.reporting;
    await farm.nameProbes();

    return {
      url: server.url,
      kioskUrl: `${server.url}/kiosk#token=${farm.displayToken}`,
      portalUrl: `${portalOrigin}/portal/#server=${server.url}&token=${farm.embedToken}`,
      galleryUrl: `${server.url}/widgets/#token=${farm.embedToken}`,
      issuerToken: farm.issuerToken,
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
