import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { createApi, type TestFarm } from '../../../support/api';
import { type BuiltServer, startBuiltServer } from '../../../support/built-server';
import { fails, PATIENTLY, printed, scratchFile, start, succeeds } from './run';

let server: BuiltServer;
let farm: TestFarm;

beforeAll(async () => {
  server = await startBuiltServer();
  farm = await createApi(server.url, server.adminPassword).addFarm();
});
afterAll(() => server?.close());

const simulate = (key: string, url = server.url) => ['simulate', '--url', url, '--key', key];

const replay = (csv: string) => ['--every', '0.05', '--file', scratchFile(csv)];

describe('simulate', { timeout: 120_000 }, () => {
  it('makes up readings that are normal for a new device, until it is stopped', async () => {
    const device = await farm.addDevice();
    const command = start([...simulate(device.key), '--every', '0.1']);
    await expect.poll(async () => (await device.readings()).length, PATIENTLY).toBeGreaterThan(2);
    await command.end('SIGINT');
    expect(await command.exited).toBe(0);
    expect(await device.latest()).toMatchObject({
      online: true,
      statuses: { temperature: 'normal', humidity: 'normal', co2: 'normal', ammonia: 'normal' },
    });
  });

  it("sends a log's rows as live readings, which raise alarms", async () => {
    const device = await farm.addDevice();
    const startedAt = Date.now();
    const log = 'timestamp,co2,ammonia\n2020-01-01 10:00,800,4\n2020-01-01 10:05,,39';
    expect(await succeeds([...simulate(device.key), ...replay(log)])).toContain('Sent 2 readings.');
    const readings = await device.readings();
    expect(readings).toMatchObject([{ co2: 800, ammonia: 4 }, { ammonia: 39 }]);
    expect(Date.parse(readings[0].timestamp)).toBeGreaterThan(startedAt);
    expect(await device.alerts()).toMatchObject([{ alert_type: 'ammonia_high' }]);
  });

  it('keeps its readings, with their times, while the server is away', async () => {
    const device = await farm.addDevice();
    const levels = [601, 602, 603, 604, 605];
    await server.stop();
    const command = start([...simulate(device.key), ...replay(['co2', ...levels].join('\n'))]);
    await printed(command, /Cannot reach .* trying again/);
    const awayAt = Date.now();
    await server.restart();
    expect(await command.exited).toBe(0);
    const readings = await device.readings();
    expect(readings.map(({ co2 }) => co2)).toEqual(levels);
    expect(Date.parse(readings[0].timestamp)).toBeLessThan(awayAt);
  });

  it('obeys the commands in a reply, and is silent while it does', async () => {
    const arrivals: number[] = [];
    const commands = ['restart', 'reset-scd41'].map((type) => ({ id: type, type }));
    const commander = createServer((_, response) => {
      arrivals.push(Date.now());
      response.setHeader('content-type', 'application/json');
      response.end(
        JSON.stringify({ accepted: 1, duplicates: 0, rejected: [], commands: commands.splice(0) }),
      );
    }).listen(0, '127.0.0.1');
    onTestFinished(() => void commander.close());
    await once(commander, 'listening');
    const url = `http://127.0.0.1:${(commander.address() as AddressInfo).port}`;

    const output = await succeeds([...simulate('key', url), ...replay('co2\n601\n602')]);
    expect(output).toMatch(/601[\s\S]+restarting[\s\S]+re-initialising the CO2 sensor[\s\S]+602/);
    expect(Math.max(...arrivals) - Math.min(...arrivals)).toBeGreaterThan(3000);
  });

  it('stops with one line on a refused key or a bad interval', async () => {
    expect(await fails(simulate('wrong'))).toContain('refused the key');
    expect(await fails([...simulate('key'), '--every', '0'])).toContain('--every must');
  });
});
