import { expect } from '@playwright/test';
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
      return Math.round((100 * bar.offsetWidth) / toast.clientWidth);
    });
  });
  expect(shares).toEqual([100, 50, 0]);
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
