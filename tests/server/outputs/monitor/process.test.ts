import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { createApi, GOOD_AIR, type TestFarm } from '../../../support/api';
import { type BuiltServer, startBuiltServer } from '../../../support/built-server';
import { expectError } from '../../../support/house';
import { assertNothingLost, startLoad } from '../../../support/load';
import { findProgram } from '../../../support/programs';
import { PATIENTLY } from '../../entry/cli/run';

const METRICS_TOKEN = 'only-for-prometheus';
const DIST = join(import.meta.dirname, '../../../../dist');
const prlimit = findProgram('prlimit', 'It is part of util-linux, on Linux only.');

describe('the running command', { timeout: 90_000 }, () => {
  let server: BuiltServer;
  let farm: TestFarm;
  beforeAll(async () => {
    server = await startBuiltServer({
      env: { FARM_LOG_LEVEL: 'trace', FARM_METRICS_TOKEN: METRICS_TOKEN },
    });
    farm = await createApi(server.url, server.adminPassword).addFarm();
  });
  afterAll(() => server.close());

  const scrape = (token: string) =>
    fetch(`${server.url}/metrics`, { headers: { authorization: `Bearer ${token}` } });
  const metrics = async () => (await scrape(METRICS_TOKEN)).text();

  it('serves metrics to their token alone, and keeps secrets out of them and the log', async () => {
    const device = await farm.addDevice();
    const display = await farm.addToken();
    await device.post(`/v1/${device.key}/telemetry`, { ...GOOD_AIR, temperature: 35 });
    await device.call('GET', `/v1/${device.key}/telemetry?token=${display.token}`);
    expect([(await scrape('')).status, (await scrape(farm.token)).status]).toEqual([401, 401]);
    const text = await metrics();
    for (const name of ['healthy', 'devices', 'stored_readings', 'open_alarms']) {
      expect(text).toContain(`\nfarm_${name} 1\n`);
    }
    expect(text).toContain('_count{method="POST",route="/api/v1/:key/telemetry",status="200"} 1');

    await expect.poll(server.output).toMatch(/"route":"\/metrics","status":200.*\n/);
    const lines = server
      .output()
      .match(/^\{.*\n/gm)
      ?.map((line) => JSON.parse(line));
    expect(lines).toContainEqual(
      expect.objectContaining({ level: 'info', route: '/api/auth/login', status: 200 }),
    );
    const secrets = [device.key, display.token, farm.token, farm.password, server.adminPassword];
    for (const secret of [...secrets, METRICS_TOKEN])
      expect(server.output() + text).not.toContain(secret);
  });

  it.each(['br', 'gzip'])('serves a hashed asset as %s, to keep for a year', async (encoding) => {
    const name = readdirSync(join(DIST, 'kiosk/assets')).find((file) => file.endsWith('.js'));
    const answer = await fetch(`${server.url}/kiosk/assets/${name}`, {
      headers: { 'accept-encoding': encoding },
    });
    expect(Object.fromEntries(answer.headers)).toMatchObject({
      'content-encoding': encoding,
      'content-type': expect.stringContaining('javascript'),
      'cache-control': 'public, max-age=31536000, immutable',
      vary: expect.stringMatching(/accept-encoding/i),
    });
    expect(await answer.text()).toBe(readFileSync(join(DIST, `kiosk/assets/${name}`), 'utf8'));
  });

  it('on SIGTERM releases long polls, and finishes a write that has begun', async () => {
    const device = await farm.addDevice();
    const headers = { authorization: `Bearer ${device.key}`, expect: '100-continue' };
    const write = request(`${server.url}/api/ingest`, { method: 'POST', headers });
    const answered = new Promise((resolve) =>
      write.on('response', (answer) => resolve(answer.resume().statusCode)),
    );
    await new Promise((resolve) => write.on('continue', resolve));
    const held = farm.call(
      'GET',
      `/dashboard/summary?wait=30&since=${(await farm.summary()).version}`,
    );
    await expect.poll(metrics, PATIENTLY).toContain('farm_held_requests 1\n');

    const stopped = server.stop();
    expect((await held).status).toBe(200);
    write.end(JSON.stringify(GOOD_AIR));
    expect(await answered).toBe(200);
    await stopped;
    await server.restart();
    expect(await device.readings()).toHaveLength(1);
  });

  it.skipIf(!prlimit)('answers 503 while its files cannot grow, and then recovers', async () => {
    const limitFiles = (bytes: string) =>
      execFileSync(prlimit ?? '', ['--pid', String(server.pid()), `--fsize=${bytes}:`]);
    const health = async () => (await fetch(`${server.url}/healthz`)).json();
    const device = await farm.addDevice();
    const load = startLoad([server.url], [device]);
    try {
      await load.untilMoreAccepted(10);
      limitFiles('1');
      const refused = await device.call('POST', '/ingest', {
        body: { ...GOOD_AIR, timestamp: Date.now() - 60_000 },
      });
      expectError(refused, 503, 'unavailable');
      expect(refused.headers.get('retry-after')).toBe('5');
      expect((await health()).message).toMatch(/disk is full/);
      expect((await farm.call('GET', '/dashboard/summary')).status).toBe(200);
      limitFiles('unlimited');
      await load.untilMoreAccepted(10);
    } finally {
      await load.stop();
    }
    await assertNothingLost(farm, load.accepted);
    await expect.poll(health, PATIENTLY).toEqual({ status: 'ok' });
    expect(server.output().match(/not being watched: disk_full/g)).toHaveLength(1);
  });
});
