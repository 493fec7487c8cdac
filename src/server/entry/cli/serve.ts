import { networkUrls } from '../../platform/http/network-urls';
import { say, stopSignal, untilStopped } from './output';
import type { Flags } from './read-setting';
import { serveSettings } from './settings';

export async function serve(flags: Flags, distDir: string): Promise<void> {
  const settings = serveSettings(flags);
  const stop = stopSignal();
  // Loaded only now, so that a bad setting is told at once.
  const { startServer } = await import('../start-server');
  const server = await startServer({ ...settings, facesDir: distDir });

  const others = networkUrls(settings.host, server.url);
  const mqtt = `port ${server.mqttPort}${settings.tls ? ', with or without TLS' : ''}`;
  const lines = [
    `Farm Climate is running at ${server.url}`,
    ...others.map((address) => `  Network  ${address}`),
    ...(settings.publicUrl ? [`  Public   ${settings.publicUrl}`] : []),
    `  Kiosk    ${settings.publicUrl ?? others[0] ?? server.url}/kiosk`,
    ...(server.mqttPort === null ? [] : [`  MQTT     ${mqtt}`]),
    `  Data     ${settings.databaseUrl ? 'PostgreSQL' : settings.dataDir}`,
  ];
  if (server.generatedAdminPassword !== null) {
    lines.push('', `Sign in as admin with the password ${server.generatedAdminPassword}`);
    lines.push('Keep it: it is shown only this once.');
  }
  say(lines.join('\n'));

  await untilStopped(stop);
  await server.close();
}
