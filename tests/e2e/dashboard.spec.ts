import { expect } from '@playwright/test';
import { GOOD_AIR } from '../support/api';
import { expectAccessible } from '../support/page-checks';
import { test } from './fixtures';

/** Long enough that no device goes offline on a slow machine. */
const settings = { offlineAfterSeconds: 3600 };

test("'All systems normal' waits for a reading, and goes when a sensor fails", async ({
  signedInPage: page,
  server,
  farm,
}) => {
  const house = await farm.addDevice({ name: 'House 1', settings });
  await page.goto(server.url);
  const alerts = page.getByRole('region', { name: 'System Alerts' });
  await expect(alerts).toContainText('No readings yet');
  await expect(page.getByText('Waiting for first reading')).toBeVisible();

  await house.send({ temperature: 25, humidity: 55 });
  await expect(alerts).toContainText('All systems normal');
  await expect(page.locator('[data-metric="ammonia"]')).toContainText('No data');

  await house.send({ temperature: 25.1, humidity: -999 });
  await expect(alerts).toContainText('House 1 · Humidity: Sensor Failed');
  await expect(alerts).not.toContainText('All systems normal');
});

test('five alerts are listed, the rest are counted, and all of it fits a phone', async ({
  signedInPage: page,
  server,
  farm,
}) => {
  for (const name of ['<b>x</b>', 'عنبر التسمين الشمالي الكبير رقم 2']) {
    const house = await farm.addDevice({ name, settings });
    await house.send({ ...GOOD_AIR, temperature: -2.5, humidity: 80, co2: 12_840 });
  }
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto(server.url);
  const alerts = page.getByRole('region', { name: 'System Alerts' });
  const rows = alerts.getByRole('listitem');
  await expect(rows).toHaveText([/Critical/, /Critical/, /Critical/, /Critical/, /Warning/]);
  await expect(alerts.getByText('6', { exact: true })).toBeVisible();
  await expect(rows.filter({ hasText: '<b>x</b> · Temperature too low' })).toContainText(
    'Now -2.5 °C, limit 20 °C.',
  );
  await alerts.getByRole('button', { name: 'And 1 more alert' }).click();
  await expect(rows).toHaveCount(6);

  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect(await overflow()).toBe(0);
  await page.getByRole('button', { name: 'Switch to dark theme' }).click();
  await page.getByRole('button', { name: 'العربية' }).click();
  await expect(page.getByRole('heading', { name: 'تنبيهات النظام' })).toBeVisible();
  expect(await overflow()).toBe(0);
  await expectAccessible(page);
});
