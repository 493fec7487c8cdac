import { expect } from '@playwright/test';
import { startFaultyProxy } from '../support/faulty-proxy';
import { test } from './fixtures';

test('toasts stack 80 px apart, each with a bar that shrinks for its lifetime', async ({
  signedInPage: page,
  server,
  farm,
}) => {
  const house = await farm.addDevice();
  await page.clock.install();
  await page.goto(`${server.url}${house.path}/settings`);
  const save = page.getByRole('button', { name: 'Save' });
  await expect(save).toBeEnabled();
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000);
  const toasts = page.locator('.toast');
  for (const count of [1, 2]) {
    await save.press('Enter');
    await expect(toasts).toHaveCount(count);
  }
  const [upper, lower] = await toasts.evaluateAll((all) =>
    all.map((toast) => toast.getBoundingClientRect().top),
  );
  expect(Number(lower) - Number(upper)).toBe(80);

  const shares = await toasts.last().evaluate((toast) => {
    const bar = toast.lastElementChild as HTMLElement;
    // Plays it again, in case it is over.
    toast.append(bar);
    const [shrinking] = bar.getAnimations() as [Animation];
    return [0, 1500, 3000].map((ms) => {
      shrinking.currentTime = ms;
      return Math.round((100 * bar.getBoundingClientRect().width) / toast.clientWidth);
    });
  });
  expect(shares).toEqual([100, 50, 0]);
});

test("an alarm's toast goes as soon as anyone acknowledges the alarm", async ({
  signedInPage: page,
  server,
  farm,
}) => {
  const house = await farm.addDevice({ settings: { offlineAfterSeconds: 3600 } });
  await house.send();
  await page.clock.install();
  await page.goto(server.url);
  await expect(page.getByText('All systems normal')).toBeVisible();
  // From here only three of a critical toast's eight seconds pass.
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000);
  const toast = page.locator('.toast[data-type=critical][style*="opacity: 1"]');
  await house.send({ temperature: 31 });
  await page.clock.runFor(1500);
  await expect(toast).toHaveCount(1);

  const [alarm] = await house.alerts();
  await farm.post(`/sensor-alerts/${alarm.id}/acknowledge`, {});
  await page.clock.runFor(1500);
  await expect(toast).toHaveCount(0);
});

test('both tabs of the health page are fetched again every 30 seconds', async ({
  signedInPage: page,
  server,
  farm,
}) => {
  // The server's hold runs on real time, so the test ends it in place of the 30 seconds.
  const summary = await farm.summary();
  const held = new Promise<() => Promise<void>>((resolve) =>
    page.route(/summary\?wait=30&/, (route) => resolve(() => route.fulfill({ json: summary }))),
  );
  const asked: string[] = [];
  page.on('request', (request) => asked.push(new URL(request.url()).pathname));
  const counts = () =>
    ['/api/devices/health', '/api/sensor-alerts'].map(
      (path) => asked.filter((one) => one === path).length,
    );
  await page.clock.install();
  await page.goto(`${server.url}/sensor-health`);
  await expect(page.getByText('No devices found')).toBeVisible();
  const release = await held;
  const before = counts();

  await page.clock.runFor(29_000);
  expect(counts()).toEqual(before);
  await release();
  await expect.poll(() => counts().every((count, at) => count > Number(before[at]))).toBe(true);
});

test('the check interval chosen in the bell is how long the server is asked to hold', async ({
  signedInPage: page,
  server,
}) => {
  const usual = page.waitForRequest(/summary\?wait=30&/);
  await page.goto(server.url);
  await usual;
  await page.getByRole('button', { name: 'Notifications' }).click();
  await page.getByRole('tab', { name: 'Settings' }).click();
  await page.getByLabel('Check Interval').selectOption('10');
  const quicker = page.waitForRequest(/summary\?wait=10&/);
  await page.reload();
  await quicker;
});

test("Save says 'Saving...' for as long as the server takes", async ({
  signedInPage: page,
  server,
  farm,
}) => {
  const house = await farm.addDevice();
  await page.goto(`${server.url}${house.path}/settings`);
  const save = page.getByRole('button', { name: 'Save' });
  await expect(save).toBeEnabled();
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route('**/api/devices/*/settings', (route) => released.then(() => route.fallback()));
  await save.click();
  await expect(page.getByRole('button', { name: 'Saving...' })).toBeVisible();
  release();
  await expect(page.getByText('Settings saved!')).toBeVisible();
});

test('an empty chart offers longer ranges, and its lines appear over 800 ms', async ({
  signedInPage: page,
  server,
  farm,
}) => {
  const house = await farm.addDevice();
  await house.sendHistory([{ timestamp: Date.now() - 10 * 86_400_000, temperature: 24 }]);
  await page.goto(`${server.url}/charts`);
  const chart = page.getByRole('main').locator('.card').first();
  await chart.getByRole('button', { name: 'Try 7 Days Range' }).click();
  await expect(chart.locator('option:checked')).toContainText(['Last 7 Days']);
  await chart.getByRole('button', { name: 'Try 30 Days Range' }).click();
  await expect(chart.getByRole('img')).toBeVisible();
  await expect(chart.locator('.chart-canvas')).toHaveCSS('animation-duration', '0.8s');
});

test("a later release's worker, and not the first, says 'App update available'", async ({
  page,
  server,
}) => {
  const network = await startFaultyProxy(server.url);
  try {
    await page.goto(network.url);
    await page.waitForFunction(async () => (await navigator.serviceWorker.ready).active);
    const toast = page.getByText('App update available');
    await expect(toast).toBeHidden();
    network.fail({ status: 200, type: 'text/javascript', body: '// The next release' }, '/sw.js');
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await expect(toast).toBeVisible();
  } finally {
    await page.close();
    await network.close();
  }
});
