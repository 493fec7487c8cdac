import { connectAsync, type IClientOptions } from 'mqtt';
import { onTestFinished } from 'vitest';

/** For `expect.poll`: generous, since it ends as soon as it holds. */
export const SOON = { timeout: 20_000, interval: 25 };

/** A device that stays connected until the test ends, and notes all that it hears. */
export async function connectDevice(port: number, options: IClientOptions, ...filters: string[]) {
  const url = `mqtt://127.0.0.1:${port}`;
  const client = await connectAsync(url, { reconnectPeriod: 0, ...options }, false);
  onTestFinished(() => client.endAsync(true));
  const heard: string[] = [];
  client.on('message', (topic, payload) => heard.push(`${topic} ${payload}`));
  client.on('error', () => {});
  if (filters.length > 0) await client.subscribeAsync(filters, { qos: 1 });
  return { client, heard };
}
