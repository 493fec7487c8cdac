import { writeFile } from 'node:fs/promises';
import { expect, type Page } from '@playwright/test';
import { GOOD_AIR } from '../support/api';
import { type Command, runCommand } from '../support/built-server';
import { hasSharedData, NO_SHARED_DATA, sharedDataPath } from '../support/shared-data';
import { test as base, type ThreeFaces } from './three-faces';

const POLL_MS = 30_000;
const WINDOW_SECONDS = 8;
/** The watchdog's turn, the way to the screen, and a busy machine. */
const DELIVERY_MS = 5_000;
const LOST_SERVER_MS = 45_000;
/** A request that hangs takes 10 s to be given up, and the next may be 15 s away. */
const RECOVERY_MS = 45_000;

interface House {
  /** Runs `farm-climate simulate` as the house's device. It replays good air by default. */
  simulate(log?: string): Command;
  rename(name: string): Promise<void>;
}

const test = base.extend<{ house: House; windowSeconds: number | null }>({
  windowSeconds: [null, { option: true }],

  house: async ({ server, farm, windowSeconds }, use, testInfo) => {
    const settings = { offlineAfterSeconds: windowSeconds };
    const { key, path } = await farm.addDevice({ device_id: 'house-1', name: 'House 1', settings });
    const goodAir = await writeLog(Array.from({ length: 300 }, () => GOOD_AIR.ammonia));
    const started: Command[] = [];
    await use({
      rename: (name) => farm.put(path, { name }),
      simulate(log = goodAir) {
        const args = ['--url', server.url, '--key', key, '--file', log, '--every', '1'];
        const device = runCommand(['simulate', ...args]);
        started.push(device);
        return device;
      },
    });
    await Promise.all(started.map((device) => device.end('SIGKILL')));
    if (testInfo.status !== testInfo.expectedStatus) {
      await testInfo.attach('device log', { body: started.map((each) => each.output()).join('') });
    }
  },
});

/** A log of good air, but for the ammonia given. */
async function writeLog(ammonia: number[]): Promise<string> {
  const { temperature, humidity, co2 } = GOOD_AIR;
  const rows = ammonia.map((ppm, minute) => {
    const time = new Date(Date.UTC(2026, 0, 1, 0, minute)).toISOString();
    return [time, temperature, humidity, co2, ppm].join();
  });
  const file = test.info().outputPath(`log-${rows.length}.csv`);
  await writeFile(file, ['timestamp,temperature,humidity,co2,ammonia', ...rows].join('\n'));
  return file;
}

const values = (page: Page, filter = '') => page.locator(`[data-device="house-1"]${filter}`);
const allNormal = (page: Page) => page.getByText('All systems normal');

async function expectAllWell(page: Page, timeout?: number) {
  for (const metric of Object.keys(GOOD_AIR)) {
    const value = values(page, `[data-metric="${metric}"]`).first();
    await expect(value).toHaveAttribute('data-status', 'normal', { timeout });
  }
  await expect(allNormal(page).first()).toBeVisible({ timeout });
}

/** Nothing is green, and the old values are still there to read. */
async function expectUnknown(page: Page, timeout: number) {
  const reassurances = page.locator('[data-status="normal"]').or(allNormal(page));
  await expect(reassurances).toHaveCount(0, { timeout });
  const temperature = values(page, '[data-metric="temperature"]').first();
  await expect(temperature).toHaveAttribute('data-status', 'stale');
  await expect(temperature).toContainText(String(GOOD_AIR.temperature));
}

test.describe.configure({ mode: 'parallel', timeout: 180_000 });

test.describe('an ammonia alarm shows on all three faces before their next poll is due', () => {
  async function replay(log: string, house: House, faces: ThreeFaces) {
    await faces.open();
    await faces.each((face) => expect(values(face).first()).toHaveAttribute('data-status', 'none'));

    // Any change starts a new poll on every face, which is then a full 30 seconds from its end.
    const pollsStartedAt = Date.now();
    await house.rename('North house');
    await faces.each((face) => expect(face.getByText('North house').first()).toBeVisible());

    house.simulate(log);

    await faces.each(async (face) => {
      await expect(face.getByText('Ammonia too high').first()).toBeVisible();
      const ammonia = values(face, '[data-metric="ammonia"]').first();
      await expect(ammonia).toHaveAttribute('data-status', 'high');
      expect(Date.now() - pollsStartedAt).toBeLessThan(POLL_MS);
      await expect(allNormal(face)).toHaveCount(0);
    });
  }

  test('from a real barn log', async ({ house, faces }) => {
    test.skip(!hasSharedData, NO_SHARED_DATA);
    await replay(sharedDataPath('clean/house-1282-gases.csv'), house, faces);
  });

  test('from a log that climbs past the limit', async ({ house, faces }) => {
    await replay(await writeLog([5, 12, 26, 27, 28]), house, faces);
  });
});

test.describe('a device that stops', () => {
  test.use({ windowSeconds: WINDOW_SECONDS });

  test('is green on no face after its window, and recovers on all', async ({ house, faces }) => {
    const device = house.simulate();
    await faces.open();
    await faces.each(expectAllWell);

    await device.end();
    await faces.each((page) => expectUnknown(page, WINDOW_SECONDS * 1000 + DELIVERY_MS));
    await faces.each((page) => expect(page.getByText('Device offline').first()).toBeVisible());

    house.simulate();
    await faces.each(expectAllWell);
  });
});

test.describe('nothing stays green for 45 seconds, and all recover by themselves,', () => {
  test.use({ ownServer: true });

  test.beforeEach(async ({ house, faces, browserConsole }) => {
    browserConsole.allow(/Failed to load resource: (net::ERR_|.* 503)/);
    house.simulate();
    await faces.open();
    await faces.each(expectAllWell);
  });

  test('when the server stops', async ({ server, faces }) => {
    await Promise.all([server.stop(), faces.each((page) => expectUnknown(page, LOST_SERVER_MS))]);

    await server.restart();
    await faces.each((page) => expectAllWell(page, RECOVERY_MS));
  });

  test('when the server hangs with its sockets open', async ({ server, faces }) => {
    test.skip(process.platform === 'win32', 'Windows has no signal that freezes a process.');
    server.hang();
    await faces.each((page) => expectUnknown(page, LOST_SERVER_MS));

    server.resume();
    await faces.each((page) => expectAllWell(page, RECOVERY_MS));
  });
});
