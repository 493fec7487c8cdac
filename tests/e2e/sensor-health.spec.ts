import { expect } from '@playwright/test';
import { GOOD_AIR, type Json } from '../support/api';
import { expectAccessible } from '../support/page-checks';
import { test } from './fixtures';

/** Long enough that no device goes offline on a slow machine. */
const settings = { offlineAfterSeconds: 3600 };

test('health cards name each fault with a hint, and are never green without the server', async ({
  signedInPage: page,
  server,
  farm,
  browserConsole,
}) => {
  await (await farm.addDevice({ name: 'House 1', location: 'North', settings })).send();
  await (await farm.addDevice({ name: '<b>x</b>', settings })).send({ ...GOOD_AIR, humidity: 5 });
  await farm.addDevice({ name: 'House 3' });
  const sendRun = async (name: string, temperatures: number[]) => {
    const start = Date.now() - 1000;
    const run = temperatures.map((temperature, i) => ({
      ...GOOD_AIR,
      temperature,
      timestamp: start + i,
    }));
    const device = await farm.addDevice({ name, settings });
    await device.send(run);
    return device;
  };
  const { sensors } = await (await sendRun('House 4', [25, -127, -127, -127])).house();
  const probe = sensors.find(({ metric }: Json) => metric === 'temperature');
  await farm.put(`/sensors/${probe.id}`, { label: 'far end' });
  await sendRun('House 5', [-127, -127, 25]);
  await page.setViewportSize({ width: 360, height: 740 });
  await page.clock.install();
  await page.goto(`${server.url}/sensor-health`);

  const cards = page.locator('.health-card');
  await expect(cards).toHaveText([
    /House 4Poor.*49\s%.*Temperature \(.?far end.?\): sensor failed.*Critical/,
    /<b>x<\/b>Fair.*74\s%.*Not specified.*Unresolved Alerts1Humidity: suspicious readings.*hand meter.*Warning/,
    /House 5Good.*83\s%/,
    /House 3Unknown.*Waiting for first reading/,
    /House 1Excellent.*100\s%.*North.*No sensor issues/,
  ]);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Switch to dark theme' }).click();
  await page.getByRole('button', { name: 'العربية' }).click();
  await expect(cards.last()).toContainText('ممتاز');
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);

  browserConsole.allow(/ERR_FAILED/);
  await page.route('**/api/**', (route) => route.abort());
  await page.clock.fastForward(41_000);
  await expect(page.locator('.health-card[data-health="unknown"]')).toHaveCount(5);
});

test('sensor alerts are filtered, and marked read one by one or all at once', async ({
  signedInPage: page,
  server,
  farm,
}) => {
  const house = await farm.addDevice({ name: 'House 1', settings });
  const fetched = page.waitForRequest('**/api/sensor-alerts?limit=50');
  await page.goto(`${server.url}/sensor-health`);
  await fetched;
  await page.getByRole('tab', { name: 'Sensor Alerts' }).click();
  await expect(page.getByText('No sensor alerts')).toBeVisible();

  const bad = { temperature: 33, humidity: 80, co2: 0, ammonia: 5 };
  await house.send(
    [bad, bad, bad].map((values, i) => ({ ...values, timestamp: Date.now() - 3 + i })),
  );
  await page.reload();
  const rows = page.locator('.sensor-alert');
  const press = (name: string) => page.getByRole('button', { name }).click();
  await expect(page.getByText('3 unread alerts')).toBeVisible();
  await press('Warning (2)');
  await expect(rows).toHaveText([/Sensor fault.*CO2: FAIL/, /Humidity too high/]);
  await rows.first().getByText('Technical details').click();
  await expect(rows.first().getByText('alert_type: sensor_malfunction')).toBeVisible();

  await press('Critical (1)');
  await expect(rows).toContainText('Reached 33.0 °C, above the limit of 30 °C.');
  await rows.click();
  await expect(page.getByRole('tab', { name: 'Sensor Alerts 2' })).toBeVisible();
  await expect(rows.getByRole('img', { name: 'Unread' })).toHaveCount(0);

  await press('Unread (2)');
  await press('Mark All as Read (2)');
  await expect(page.getByText('2 alerts marked as read')).toBeVisible();
  await expect(page.getByText('No alerts match the current filter')).toBeVisible();
  await press('All (3)');
  await expect(rows).toHaveCount(3);
  expect((await farm.get('/sensor-alerts')).unread_count).toBe(0);
});

test('each tab says when it cannot load, and Retry mends it in place', async ({
  signedInPage: page,
  server,
  browserConsole,
}) => {
  browserConsole.allow(/status of 500/);
  await page.route(/api\/(devices\/health|sensor-alerts)/, (route) =>
    route.fulfill({ status: 500 }),
  );
  await page.goto(`${server.url}/sensor-health?tab=alerts`);
  await expect(page.getByText('Failed to fetch sensor alerts')).toBeVisible();
  await page.getByRole('tab', { name: 'Device Health' }).click();
  await expect(page.getByText('Failed to fetch device health data')).toBeVisible();
  await page.getByRole('button', { name: 'Retry' }).focus();
  await page.unrouteAll();
  await page.keyboard.press('Enter');
  await expect(page.getByText('No devices found')).toBeVisible();
});
