import { spawn } from 'node:child_process';
import { expect, it, onTestFinished } from 'vitest';
import { SOON } from '../../../support/mqtt-device';
import { startTestServer } from '../../../support/test-server';

it('the example sender keeps its readings while the server is away, and takes commands', async () => {
  const server = await startTestServer();
  onTestFinished(() => server.close());
  const farm = await server.addFarm();
  const device = await farm.addDevice();
  await farm.post(`${device.path}/restart`);
  await server.stop();

  const env = { FARM_SERVER: server.url, FARM_DEVICE_KEY: device.key, EVERY_SECONDS: '0.03' };
  const sender = spawn(process.execPath, ['examples/device-sender/sender.js'], { env });
  onTestFinished(() => void sender.kill());
  let output = '';
  for (const stream of [sender.stdout, sender.stderr]) {
    stream.on('data', (text) => {
      output += text;
    });
  }
  const kept = () => Number([...output.matchAll(/Keeping (\d+)/g)].at(-1)?.[1] ?? 0);
  await expect.poll(kept, SOON).toBeGreaterThanOrEqual(4);

  const [keptCount, backAt] = [kept(), server.clock.iso()];
  await server.start();
  await expect.poll(() => output, SOON).toContain('Command: restart');
  const late = (await device.readings()).filter(({ timestamp }) => timestamp <= backAt);
  expect(late.length).toBeGreaterThanOrEqual(keptCount);
}, 60_000);
