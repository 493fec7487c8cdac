import { expect } from '@playwright/test';
import { test } from './fixtures';

const HOUR = 3_600_000;

test.use({ viewport: { width: 1280, height: 720 } });

test("only an open house's charts are fetched, by the server's clock, and Back leaves full screen", async ({
  signedInPage: page,
  server,
  farm,
}) => {
  const houses = await Promise.all(
    Array.from({ length: 3 }, (_, index) => farm.addDevice({ name: `House ${index + 1}` })),
  );
  // A range that ended at the browser's now would miss both.
  await Promise.all(houses.map((house) => house.send()));
  await houses[2].sendHistory([{ timestamp: Date.now() - HOUR, ammonia: 30 }]);
  await page.clock.setSystemTime(Date.now() - 3 * HOUR);
  const asked = new Set<string>();
  page.on('request', (request) => {
    const id = /devices\/([^/]+)\/readings/.exec(request.url())?.[1];
    if (id) asked.add(id);
  });
  await page.goto(`${server.url}/charts`);

  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Sensor Data Analytics');
  await expect(page.getByRole('heading', { name: 'Device-Specific Analytics' })).toBeVisible();
  const charts = page.locator('.chart');
  const [first, last] = [charts.first(), charts.last()];
  await expect(charts).toHaveCount(8);
  await expect(first.getByRole('img')).toHaveAccessibleName(/^Temperature .* highest 25\s°C/);
  const [interval, range] = [first.getByLabel('Sampling interval'), first.getByLabel('Time range')];
  await expect(interval.locator('option')).toHaveText([
    'Every 30 Seconds',
    'Every Minute',
    'Every Hour',
  ]);
  await expect(range.locator('option')).toHaveText([
    'Last 24 Hours',
    'Last 7 Days',
    'Last 30 Days',
  ]);
  await expect(interval).toHaveValue('minute');
  await expect(range).toHaveValue('24h');
  await range.selectOption('7d');

  await page.getByRole('heading', { name: 'House 3' }).click();
  await expect(last.getByRole('heading')).toHaveText('Ammonia Level - House 3');
  await expect(last.getByRole('img')).toHaveAccessibleName(/Lowest 5\sppm.*highest 30\sppm/);
  await expect(last.getByRole('listitem')).toHaveText([
    'High Alarm 25 ppm',
    'Warning Level 10 ppm',
  ]);
  expect(asked.size).toBe(2);

  await last.getByRole('button', { name: 'Fullscreen' }).click();
  await expect(page.getByRole('dialog')).toContainText('Ammonia Level - House 3');
  await page.goBack();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(last.getByRole('button', { name: 'Fullscreen' })).toBeFocused();
  await expect(range).toHaveValue('7d');
});

test('the page says when it is loading devices, and when that fails', async ({
  signedInPage: page,
  server,
  browserConsole,
}) => {
  browserConsole.allow(/ERR_FAILED/);
  let fail = () => {};
  const failing = new Promise<void>((resolve) => {
    fail = resolve;
  });
  await page.route('**/dashboard/summary*', (route) => failing.then(() => route.abort()));
  await page.goto(`${server.url}/charts`);
  await expect(page.getByText('Loading devices...')).toBeVisible();
  fail();
  await expect(page.getByText('Failed to load devices')).toBeVisible();
  await page.unrouteAll();
  await expect(page.locator('.chart')).toHaveCount(4);
  await expect(page.getByText('Device-Specific Analytics')).toBeHidden();
});
