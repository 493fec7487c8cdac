import { expect } from '@playwright/test';
import { placedOn } from '../support/flocks';
import { DAY, MINUTE } from '../support/house';
import { test } from './fixtures';

/** A4 less its margins, in CSS pixels. */
const SHEET = { width: 688, height: 1016 };

test("a past flock's report is opened from its card, and prints on white A4", async ({
  signedInPage: page,
  server,
  farm,
}) => {
  await farm.put('/farm', { timezone: 'UTC' });
  const device = await farm.addDevice({ name: 'House 1' });
  const now = Date.now();
  const placed_on = placedOn(now, 50);
  await device.sendHistory(
    Array.from({ length: 12 }, (_, step) => ({
      timestamp: Date.parse(placed_on) + step * 30 * MINUTE,
      temperature: step < 4 ? 36 + step : 30 + (step % 2),
      ammonia: 22,
    })),
  );
  const flock = { devices: [device.id], preset: 'ross' };
  await farm.post('/flocks', { ...flock, placed_on: placedOn(now, 100), name: 'Spring' });
  const ended_on = placedOn(Date.parse(placed_on) + 42 * DAY, 0);
  await farm.post('/flocks', { ...flock, placed_on, ended_on, name: 'Summer' });

  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto(`${server.url}/flocks`);
  await page.getByRole('region', { name: 'Summer' }).getByText('Flock report').click();
  await expect(page.getByText('The previous flock is Spring.')).toBeVisible();
  const days = page.getByRole('region', { name: 'House 1: Temperature' }).locator('tbody tr');
  const figuresOn = async (day: number) =>
    (await days.nth(day).getByRole('cell').allTextContents()).slice(1).join(' ');
  await expect(days).toHaveCount(43);
  expect(await figuresOn(0)).toBe('30.0 27–35 30.0 32.8 39.0 0 2.0 18.0 – –');
  expect(await figuresOn(3)).toBe('28.0 25–33 – – – – – 24.0 – –');
  await expect(page.getByRole('row', { name: /Ammonia Level: Hours above 20 ppm/ })).toContainText(
    '6.0',
  );

  await page.emulateMedia({ media: 'print' });
  await page.setViewportSize(SHEET);
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'light');
  await expect(page.getByRole('banner')).toBeHidden();
  await expect(page.getByRole('heading', { level: 1 })).toHaveCSS('color', 'rgb(26, 33, 36)');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(SHEET.width);
  const pdf = await page.pdf({ format: 'A4' });
  expect(pdf.toString('latin1').match(/\/Type \/Page\b/g)).toHaveLength(3);
});
