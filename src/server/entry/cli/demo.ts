import { createServer } from 'node:net';
import { join } from 'node:path';
import { type Account, ADMIN, HOUSES, OPERATOR } from '../demo/houses';
import { type RunningDemo, startDemo } from '../demo/start-demo';
import { say, stopSignal, untilStopped } from './output';
import { DEFAULT_LOG_LEVEL, DEFAULT_PORT, type Flags } from './read-setting';
import { demoSettings } from './settings';

const PORTS_TRIED = 100;

function isFree(host: string, port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const probe = createServer();
    probe.once('error', () => resolve(false));
    probe.listen(port, host, () => probe.close(() => resolve(true)));
  });
}

/** The first free port from `first` on, or 0, which leaves the choice to the system. */
async function nextFreePort(host: string, first: number): Promise<number> {
  for (let port = first; port < first + PORTS_TRIED; port += 1) {
    if (await isFree(host, port)) return port;
  }
  return 0;
}

const LOOPBACK = '127.0.0.1';

function signIn({ username, password }: Account): string {
  return `${username} / ${password}`;
}

function welcome({ url, kioskUrl, portalUrl, galleryUrl, issuerToken }: RunningDemo): string {
  const troubles = HOUSES.flatMap(({ name, trouble }) => (trouble ? `${name} ${trouble}` : []));
  return `
The demo is ready. Every reading in it is simulated.

  App             ${url}
  Kiosk           ${kioskUrl}
  Partner's page  ${portalUrl}
  Widget gallery  ${galleryUrl}
  For examples/   FARM_SERVER=${url} FARM_ISSUER_TOKEN=${issuerToken}

  Sign in         ${signIn(OPERATOR)}  (the farm with the houses)
                  ${signIn(ADMIN)}  (users and serials)

${troubles.join('; ')}.
Press Ctrl+C to stop.`;
}

export async function demo(flags: Flags, distDir: string): Promise<void> {
  const { port, dataDir } = demoSettings(flags);
  const signal = stopSignal();
  try {
    const running = await startDemo({
      server: {
        host: LOOPBACK,
        port: port ?? (await nextFreePort(LOOPBACK, DEFAULT_PORT)),
        dataDir,
        facesDir: distDir,
        logLevel: DEFAULT_LOG_LEVEL,
      },
      examplesDir: join(distDir, '..', 'examples'),
      signal,
      say,
    });
    say(welcome(running));
    await untilStopped(signal);
    await running.close();
  } catch (error) {
    if (error !== signal.reason) throw error;
  }
}
