import { join } from 'node:path';
import { type Account, ADMIN, OPERATOR } from '../demo/accounts';
import { HOUSES } from '../demo/houses';
import { type RunningDemo, startDemo } from '../demo/start-demo';
import { DEFAULT_LOG_LEVEL, DEFAULT_PORT } from './defaults';
import { nextFreePort } from './free-port';
import { say } from './output';
import type { Flags } from './read-setting';
import { demoSettings } from './settings';
import { stopSignal, untilStopped } from './stop-signal';

const LOOPBACK = '127.0.0.1';

function signIn({ username, password }: Account): string {
  return `${username} / ${password}`;
}

function welcome({ url, kioskUrl, portalUrl, issuerToken }: RunningDemo): string {
  const troubles = HOUSES.flatMap(({ name, trouble }) => (trouble ? `${name} ${trouble}` : []));
  return `
The demo is ready. Every reading in it is simulated.

  App             ${url}
  Kiosk           ${kioskUrl}
  Partner's page  ${portalUrl}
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
