import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { createApi, type Json } from '../../../support/api';
import { type Command, runCommand } from '../../../support/built-server';
import { IS_SWEEP } from '../../../support/sweep';
import { fails, PATIENTLY, printed, scratchFile, start } from './run';

const dataDir = mkdtempSync(join(tmpdir(), 'farm-demo-'));
const args = ['demo', '--port', '0', '--data', dataDir];
let demo: Command;

beforeAll(async () => {
  demo = runCommand(args, { FARM_DATABASE_URL: 'not for the demo', FARM_HOST: 'nor this' });
  await vi.waitFor(() => expect(demo.output()).toContain('Ctrl+C'), PATIENTLY);
}, 90_000);

afterAll(async () => {
  await demo.end('SIGKILL');
  rmSync(dataDir, { recursive: true });
});

const appUrl = () => printed(demo, /App +(http:\/\/127\.0\.0\.1:\d+)\n/);

async function signIn(username: string) {
  const password = await printed(demo, new RegExp(`${username} / (\\S+)`));
  return createApi(await appUrl()).signIn(username, password);
}

describe('demo', { timeout: 120_000 }, () => {
  it('gives the operator six simulated houses that report, with 30 days behind them', async () => {
    const operator = await signIn('operator');
    const { farm, latest_readings: houses } = await operator.get('/dashboard/summary');
    expect(farm.simulated).toBe(true);
    expect(new Set(houses.map((house: Json) => house.flock.day)).size).toBe(6);
    expect(houses.filter((house: Json) => house.statuses.co2 === 'failed')).toHaveLength(1);
    const isWell = (house: Json) => Object.values(house.statuses).every((is) => is === 'normal');
    expect(houses.filter(isWell).length).toBeGreaterThanOrEqual(3);

    const { readings } = await operator.get('/devices/house-1/readings?interval=hour');
    expect(readings.length).toBeGreaterThanOrEqual(30 * 24);
  });

  it('judges the past by the limits that the houses had then', async () => {
    const operator = await signIn('operator');
    const [oldest] = await operator.get('/readings?device_id=house-1&sortOrder=asc&limit=1');
    const [newest] = await operator.get('/readings?device_id=house-1&limit=1');
    expect(oldest.settings.temperatureHigh).toBeGreaterThan(33);
    expect(newest.settings).toMatchObject({ temperatureHigh: 25, co2High: 3000 });
  });

  it('gives the admin a pending user and spare serials', async () => {
    const admin = await signIn('admin');
    expect((await admin.get('/auth/pending-users')).users).toHaveLength(1);
    expect(await admin.get('/devices/check-serial/DEMO-0007')).toMatchObject({
      valid: true,
      used: false,
    });
  });

  it("prints working tokens for the kiosk, and for a partner's page on another origin", async () => {
    const api = createApi(await appUrl());
    const display = api.as(await printed(demo, /\/kiosk#token=(\S+)/));
    expect((await display.get('/dashboard/summary')).latest_readings).toHaveLength(6);

    const page = new URL(await printed(demo, /Partner's page +(\S+)/));
    const given = new URLSearchParams(page.hash.slice(1));
    expect(page.origin).not.toBe(api.url);
    expect(given.get('server')).toBe(api.url);
    expect(await (await fetch(page)).text()).toContain('<farm-');
    const embed = api.as(given.get('token') ?? '');
    const answer = await embed.call('GET', '/dashboard/summary', {
      headers: { origin: page.origin },
    });
    expect(answer.status).toBe(200);
  });

  it('leaves alone a folder that it did not make', async () => {
    const folder = dirname(scratchFile('precious'));
    expect(await fails(['demo', '--port', '0', '--data', folder])).toContain('did not make');
    expect(readdirSync(folder)).toEqual(['log.csv']);
  });

  const leftover = join(dataDir, 'leftover');

  it("refuses a running demo's folder", async () => {
    writeFileSync(leftover, '');
    expect(await fails(args)).toContain('in use by a running demo');
    expect(existsSync(leftover)).toBe(true);
  });

  it.runIf(IS_SWEEP)('starts afresh in the folder of a killed one', async () => {
    await demo.end('SIGKILL');
    const again = start(args);
    await printed(again, /Ctrl\+C/);
    expect(existsSync(leftover)).toBe(false);
    await again.end('SIGINT');
    expect(await again.exited).toBe(0);
  });
});
