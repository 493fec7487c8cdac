import { expect, type Page } from '@playwright/test';
import { GOOD_AIR, type TestFarm } from '../support/api';
import { type FaultyProxy, startFaultyProxy } from '../support/faulty-proxy';
import { expectAccessible } from '../support/page-checks';
import { test as base } from './fixtures';

const CODE = /^\d{4} \d{4}$/;
const OLD_TV =
  'Mozilla/5.0 (Web0S; Linux/SmartTV) AppleWebKit/537.36 Chrome/68.0.3440.106 Safari/537.36';

const test = base.extend<{ network: FaultyProxy }>({
  network: async ({ server, browserConsole }, use) => {
    browserConsole.allow(/Failed to load resource/);
    const proxy = await startFaultyProxy(server.url);
    await use(proxy);
    await proxy.close();
  },
});

const slide = (tv: Page) => tv.locator('main[data-slide]');
const expectSlide = (tv: Page, kind: string) =>
  expect(slide(tv)).toHaveAttribute('data-slide', kind);
const temperature = (tv: Page) =>
  tv.locator('[data-device="h1"][data-metric="temperature"]').first();

async function addHouse(farm: TestFarm) {
  const settings = { offlineAfterSeconds: 7200 };
  const house = await farm.addDevice({ device_id: 'h1', name: 'House 1', settings });
  await house.send();
  return house;
}

async function addDisplay(farm: TestFarm, settings = {}) {
  const { token, display } = await farm.post('/displays', { name: 'Office', settings });
  return { token, id: display.id };
}

test('a TV is paired, changed from the app, taken over by an alarm, and revoked', async ({
  context,
  signedInPage: app,
  server,
  farm,
  browserConsole,
}) => {
  browserConsole.allow(/status of 401/);
  const house = await addHouse(farm);
  const tv = await context.newPage();
  await tv.goto(`${server.url}/kiosk`);
  const code = await tv.getByText(CODE).innerText();
  await expectAccessible(tv);

  await app.goto(`${server.url}/displays?code=00000000`);
  browserConsole.allow(/status of 400/);
  await app.getByLabel('Name').fill('Office');
  await app.getByRole('button', { name: 'Pair', exact: true }).click();
  await expect(app.getByText('No screen shows this code.')).toBeVisible();
  await app.getByLabel('Code on the TV').fill(code);
  await app.getByRole('button', { name: 'Pair', exact: true }).click();
  await expect(temperature(tv)).toHaveAttribute('data-status', 'normal');
  await expect(app.getByText('Last seen')).toBeVisible();

  await app.getByLabel('Seconds a slide').fill('٦٠٠');
  await app.getByRole('button', { name: 'Move up: Each house' }).click();
  await app.getByRole('checkbox', { name: '24-hour charts' }).uncheck();
  await app.getByLabel('Theme', { exact: true }).selectOption('light');
  const preview = app.frameLocator('iframe');
  await expect(preview.locator('[data-theme="light"] [data-slide="house"]')).toBeVisible();
  await expect(tv.locator('[data-theme="dark"]')).toBeVisible();
  await expectAccessible(app, 'main');
  await app.getByRole('button', { name: 'Save' }).click();
  await expect(tv.locator('[data-theme="light"] [data-slide="house"]')).toBeVisible();
  await tv.keyboard.press('ArrowLeft');
  await expectSlide(tv, 'health');
  await expect.poll(() => tv.evaluate(() => document.fullscreenElement !== null)).toBe(true);

  await house.send({ ...GOOD_AIR, temperature: 34.2 });
  await expectSlide(tv, 'take-over');
  await expect(slide(tv)).toContainText(
    /House 1.*34\.2.*Temperature too high.*4\.2\s°C over the limit of 30\s°C.*For \d+ seconds?.*run more fans/,
  );
  await expect(temperature(tv)).toHaveAttribute('data-status', 'high');
  await expectAccessible(tv);

  await farm.post(`/sensor-alerts/${(await house.alerts())[0].id}/acknowledge`, {});
  await expectSlide(tv, 'house');
  await expect(tv.locator('footer')).toContainText(`${farm.username} is on it.`);

  await app.getByRole('link', { name: 'All displays' }).click();
  await expect(app.getByRole('region', { name: 'Office' })).toContainText('Last seen');
  await Promise.all([tv.waitForEvent('load'), app.getByRole('button', { name: 'Reload' }).click()]);
  await expect(slide(tv)).toBeVisible();

  await app.getByRole('button', { name: 'Revoke' }).click();
  await app.getByRole('alertdialog').getByRole('button', { name: 'Revoke' }).click();
  await expect(tv.getByText(CODE)).not.toHaveText(code);
  await expect(tv.getByText('House 1')).toHaveCount(0);
  expect(await tv.evaluate(() => localStorage.getItem('farm-climate.kiosk.summary'))).toBe('');
});

test('a slide whose request hangs, fails or gets HTML does not delay the next, and recovers', async ({
  page,
  farm,
  network,
}) => {
  await addHouse(farm);
  const { token } = await addDisplay(farm, { slides: ['houses', 'charts', 'health'], seconds: 20 });
  await page.clock.install();
  await page.goto(`${network.url}/kiosk#token=${token}`);
  await expect(temperature(page)).toHaveAttribute('data-status', 'normal');
  let turns = 0;
  async function turnTo(kind: string) {
    // News from the server, so that the leaps of the clock do not add up to a silence.
    const name = `Farm ${turns++}`;
    await farm.put('/farm', { name });
    await expect(page.getByRole('heading', { name })).toBeVisible();
    await page.clock.fastForward(20_000);
    await expectSlide(page, kind);
  }

  for (const fault of [
    'hang',
    { status: 500, body: '{}' },
    { status: 200, type: 'text/html', body: '<h1>Wi-Fi</h1>' },
  ] as const) {
    network.fail(fault, '/api/devices/');
    await turnTo('charts');
    await expect(page.locator('.chart').first()).toContainText(
      fault === 'hang' ? 'Loading chart data' : 'Error Loading Chart',
    );
    await turnTo('health');
    await turnTo('houses');
  }

  network.fail();
  await turnTo('charts');
  await expect(page.locator('.chart-canvas')).toHaveCount(4);
  await turnTo('health');
  await expect(page.getByText('No sensor issues')).toBeVisible();

  // What an earlier round fetched is not passed off as current.
  network.fail('hang', '/api/devices/');
  for (const kind of ['houses', 'charts', 'health', 'houses', 'charts']) await turnTo(kind);
  await expect(page.getByText('Not updated since')).toHaveCount(4);
  await turnTo('health');
  await expect(page.locator('[data-health]')).toHaveAttribute('data-health', 'unknown');
});

test('a TV starts from its cache without the server, and reloads once for a release, never in vain', async ({
  context,
  page,
  farm,
  network,
}) => {
  await addHouse(farm);
  const { token } = await addDisplay(farm, { slides: ['houses'] });
  await page.clock.install();
  await page.goto(`${network.url}/kiosk#token=${token}`);
  await expect(temperature(page)).toHaveAttribute('data-status', 'normal');
  await page.evaluate(() => navigator.serviceWorker.ready);
  const devTools = await context.newCDPSession(page);
  await devTools.send('Network.enable');

  // Over plain HTTP there is only the browser's own cache. The worker needs none.
  network.fail('drop');
  for (const [path, bypass] of [
    ['/kiosk', true],
    ['/kiosk/', false],
  ] as const) {
    await devTools.send('Network.setBypassServiceWorker', { bypass });
    if (!bypass) await devTools.send('Network.clearBrowserCache');
    await page.goto('about:blank');
    await page.goto(network.url + path);
    await expect(temperature(page)).toHaveAttribute('data-status', 'stale');
  }
  await expect(temperature(page)).toContainText('25.0');
  await expect(page.getByRole('alert')).toContainText('No connection since');

  let loads = 0;
  page.on('domcontentloaded', () => loads++);
  async function lookForRelease(body: string) {
    network.fail({ status: 200, type: 'text/html', body }, '/kiosk/index.html');
    const asked = page.waitForResponse('**/kiosk/index.html');
    await page.clock.fastForward('05:00');
    await asked;
  }
  await lookForRelease('<h1>Sign in to the Wi-Fi</h1>');
  await expect(temperature(page)).toHaveAttribute('data-status', 'normal');
  expect(loads).toBe(0);

  // The page that comes is still the old one, as from a stale proxy, and must not be fetched for ever.
  const release = '<meta name="release" content="next">';
  await Promise.all([page.waitForEvent('load'), lookForRelease(release)]);
  await expect(temperature(page)).toHaveAttribute('data-status', 'normal');
  await lookForRelease(release);
  await farm.put('/farm', { name: 'Still here' });
  await expect(page.getByRole('heading', { name: 'Still here' })).toBeVisible();
  expect(loads).toBe(1);
});

test('a TV asks to stay awake, dims at night but not in an alarm, and says when its sound is blocked', async ({
  page,
  server,
  farm,
}) => {
  const house = await addHouse(farm);
  const hour = (ahead: number) =>
    new Date(Date.now() + ahead * 3_600_000).toISOString().slice(11, 16);
  await farm.put('/farm', { timezone: 'UTC' });
  const dimming = { start: hour(-1), end: hour(1), brightness: 40 };
  const { token } = await addDisplay(farm, { sound: true, dimming });
  // A browser under test allows sound, so this plays the part of one that waits for a key.
  await page.addInitScript(() => {
    const seen = { wakeLocks: 0, tones: 0 };
    let state = 'suspended';
    Object.assign(window, { seen });
    Object.defineProperty(AudioContext.prototype, 'state', { get: () => state });
    AudioContext.prototype.resume = async function () {
      state = 'running';
      this.dispatchEvent(new Event('statechange'));
    };
    OscillatorNode.prototype.start = () => void seen.tones++;
    OscillatorNode.prototype.stop = () => {};
    navigator.wakeLock.request = () => new Promise(() => void seen.wakeLocks++);
  });
  await page.goto(`${server.url}/kiosk#token=${token}`);
  await expect(page.locator('.wall-shade')).toHaveCSS('opacity', '0.6');
  await expect(page.locator('main')).toHaveCSS('cursor', 'none');
  await expect(page.getByText('Sound is blocked')).toBeVisible();

  await page.keyboard.press('a');
  await expect(page.getByText('Sound is blocked')).toHaveCount(0);
  expect(await page.evaluate('seen')).toEqual({ wakeLocks: 1, tones: 0 });
  await house.send({ ...GOOD_AIR, ammonia: 40 });
  await expect.poll(() => page.evaluate('seen.tones')).toBeGreaterThan(0);
  await expect(page.locator('.wall-shade')).toHaveCount(0);
});

test('a TV whose download broke tries again, outlives its revoked start page, and knows its houses', async ({
  page,
  farm,
  network,
}) => {
  const house = await addHouse(farm);
  const { token, id } = await addDisplay(farm);
  await page.clock.install();
  network.fail('drop', '/kiosk/assets/');
  await page.goto(`${network.url}/kiosk#token=${token}`);
  await expect(page.getByText('Farm Climate')).toBeVisible();

  network.fail();
  await page.clock.fastForward(15_000);
  await expect(temperature(page)).toHaveAttribute('data-status', 'normal');

  await farm.delete(`/access-tokens/${id}`);
  const code = await page.getByText(CODE).innerText();
  await farm.post('/displays', { name: 'Anew', code, devices: ['h1'] });
  await page.clock.fastForward(2000);
  await expect(page.getByText('The houses shown are normal')).toBeVisible();
  await page.goto('about:blank');
  await page.goto(`${network.url}/kiosk#token=${token}`);
  await expect(page.getByRole('heading', { name: 'Houses on this screen' })).toBeVisible();

  await farm.delete(`/devices/${house.id}`);
  await expect(page.getByText('This screen has no houses to show')).toBeVisible();
});

test('a slide whose code cannot be fetched costs only its turn, and is mended by a reload', async ({
  page,
  farm,
  network,
  browserConsole,
}) => {
  browserConsole.allow(/Failed to fetch dynamically imported module|Unable to preload CSS/);
  await addHouse(farm);
  const { token } = await addDisplay(farm, { slides: ['charts', 'houses'], seconds: 600 });
  await page.clock.install();
  network.fail('drop', '/kiosk/assets/chart-');
  await page.goto(`${network.url}/kiosk#token=${token}`);
  await expect(page.getByText('This slide could not be shown')).toBeVisible();
  await page.keyboard.press('ArrowRight');
  await expect(temperature(page)).toHaveAttribute('data-status', 'normal');

  network.fail();
  await page.clock.fastForward(20_000);
  await expect(page.locator('.chart-canvas')).toHaveCount(4);
});

test.describe('on a TV older than Chromium 85', () => {
  test.use({ userAgent: OLD_TV });

  test('a plain page pairs, refreshes itself, and greys when it cannot', async ({
    page,
    farm,
    network,
  }) => {
    const house = await addHouse(farm);
    await page.clock.install();
    await page.goto(`${network.url}/kiosk`, { waitUntil: 'commit' });
    const code = page.getByText(CODE);
    await expect(code).toBeVisible();
    await farm.post('/displays', { name: 'Old TV', code: await code.innerText() });
    const expectStatus = (status: string) =>
      expect(async () => {
        await page.clock.fastForward(5000);
        await expect(temperature(page)).toHaveAttribute('data-status', status, { timeout: 300 });
      }).toPass({ intervals: [0] });

    await expectStatus('normal');
    await house.send({ ...GOOD_AIR, temperature: 35 });
    await expectStatus('high');
    await expect(page.getByText('House 1: Temperature too high')).toBeVisible();

    network.fail('hang');
    await expectStatus('stale');
    await expect(page.getByText('No connection since')).toBeVisible();
    await expect(temperature(page)).toHaveText('35.0');
    network.fail();
    await expectStatus('high');
  });
});
