import { readFile } from 'node:fs/promises';
import { expect, type Page } from '@playwright/test';
import { GOOD_AIR } from '../support/api';
import { expectAccessible } from '../support/page-checks';
import { test } from './fixtures';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

test.use({ timezoneId: 'America/New_York', viewport: { width: 1280, height: 900 } });

const everyMinute = (start: string, length: number, values: (step: number) => object) =>
  Array.from({ length }, (_, step) => ({
    timestamp: Date.parse(start) + step * MINUTE,
    ...values(step),
  }));

const rowsOf = (page: Page) => page.locator('tbody tr');
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

async function exported(page: Page) {
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Export CSV').click(),
  ]);
  expect(file.suggestedFilename()).toMatch(/^sensor-data-\d{4}-\d\d-\d\d\.csv$/);
  return (await readFile(await file.path(), 'utf8')).split('\r\n').slice(0, -1);
}

test('an operator pages, sorts, filters, goes back, shares the view and exports', async ({
  signedInPage: page,
  server,
  farm,
}) => {
  await farm.put('/farm', { timezone: 'Africa/Cairo' });
  const plain = await farm.addDevice({ device_id: 'north', settings: { co2High: 3000 } });
  const odd = await farm.addDevice({ device_id: '=1+1', name: '<b>x</b>' });
  await plain.sendHistory(
    everyMinute('2025-01-10T10:00+02:00', 70, (step) => ({ ...GOOD_AIR, co2: 500 + step })),
  );
  await odd.sendHistory([{ timestamp: '2025-01-11T08:00+02:00', temperature: -2.5, co2: -999 }]);
  await page.goto(`${server.url}/table`);
  const rows = rowsOf(page);

  await expect(page.getByText('Showing 10 of 71 readings')).toBeVisible();
  await expect(
    page.getByText('Total records: 71 · Using custom thresholds for 1 device'),
  ).toBeVisible();
  await expect(rows.first().getByRole('cell')).toHaveText([
    '',
    '=1+1 <b>x</b>',
    '-2.5 °C',
    'No data',
    'Sensor Failed',
    'No data',
    '11 Jan 2025, 08:00:00',
  ]);
  await expect(rows.first().getByRole('img', { name: 'Critical: Too Low' })).toBeVisible();
  await expect(page.getByTitle('Sensor not working or disconnected')).toHaveText('Sensor Failed');
  await expect(page.getByLabel('Items per page').locator('option')).toHaveText([
    '10',
    '25',
    '50',
    '100',
  ]);

  await rows.first().getByRole('checkbox').check();
  await button(page, 'Last page').click();
  await expect(page.getByRole('navigation', { name: 'Pages' })).toHaveText('45678');
  await expect(rows).toHaveCount(1);
  await expect(button(page, 'Last page')).toBeFocused();
  await page.getByLabel('Select all on this page').check();
  await expect(page.getByText('2 selected')).toBeVisible();
  await expectAccessible(page);
  expect(await exported(page)).toEqual([
    '\ufeffDevice ID,Temperature (°C),Humidity (%),CO2 (ppm),Ammonia (ppm),Timestamp',
    "'=1+1,-2.5,,failed,,2025-01-11T08:00:00+02:00",
    'north,25,55,500,5,2025-01-10T10:00:00+02:00',
  ]);
  await button(page, 'Clear selection').click();

  await button(page, 'CO2 Level').click();
  await expect(rows.nth(1)).toContainText('501 ppm');
  await page.getByLabel('Status').selectOption('critical');
  await expect(rows).toHaveCount(1);
  await expect(page.getByRole('navigation', { name: 'Pages' })).toBeHidden();
  await page.getByLabel('Device', { exact: true }).selectOption('north');
  await expect(page.getByText('No data matches your current filters.')).toBeVisible();
  await page.goBack();
  await page.goBack();
  await expect(page.getByLabel('Status')).toHaveValue('');

  await page.getByLabel('Search').fill('56');
  await expect(page.getByText('Showing 10 of 11 readings matching "56"')).toBeVisible();
  await page.goto(`${page.url()}&page=9`);
  await expect(rows).toHaveText([/569 ppm/]);
  expect((await exported(page)).map((line) => line.split(',')[3]).join()).toMatch(
    /^CO2 \(ppm\),556,560,(56\d,){8}569$/,
  );
  await button(page, 'Clear Filters').click();
  await expect(page.getByLabel('Search')).toHaveValue('');
  await expect(page.getByText('Showing 10 of 71 readings')).toBeVisible();
});

// Cairo's clocks change on the last Friday of April and the last Thursday of October.
test("days are the farm's, and today is the server's, whatever the browser's zone and clock", async ({
  signedInPage: page,
  server,
  farm,
}) => {
  await farm.put('/farm', { timezone: 'Africa/Cairo' });
  const house = await farm.addDevice();
  for (const start of ['2026-04-23T20:00Z', '2026-10-28T20:00Z']) {
    await house.sendHistory(everyMinute(start, 27 * 60, () => ({ co2: 600 })));
  }
  await page.clock.setSystemTime(Date.now() - 27 * HOUR);
  const cairoToday = () => new Date().toLocaleDateString('en-CA', { timeZone: 'Africa/Cairo' });
  await page.goto(`${server.url}/table`);
  const [start, end] = [page.getByLabel('Start Date'), page.getByLabel('End Date')];
  await expect(() =>
    expect(start).toHaveAttribute('max', cairoToday(), { timeout: 1000 }),
  ).toPass();

  await start.fill('2026-04-24');
  await end.fill('2026-04-24');
  await expect(page.getByText('Showing 10 of 1,380 readings')).toBeVisible();
  await expect(rowsOf(page).first()).toContainText('24 Apr 2026, 23:59:00');
  await expect(end).toHaveAttribute('min', '2026-04-24');

  await start.fill('2026-10-29');
  await expect(end).toHaveAccessibleDescription(/cannot be earlier than the start/);
  await end.fill('2999-01-01');
  await expect(end).toHaveAccessibleDescription(/cannot be later than today/);
  await end.fill('2026-10-29');
  await expect(page.getByText('Showing 10 of 1,500 readings')).toBeVisible();
  expect(await exported(page)).toHaveLength(1 + 1500);
});

test("on an Arabic phone, each cell's whole text finds its row", async ({
  signedInPage: page,
  server,
  farm,
}) => {
  const other = await farm.addDevice({ device_id: 'north' });
  await other.sendHistory(everyMinute('2025-09-01T10:00Z', 3, () => GOOD_AIR));
  const house = await farm.addDevice({ device_id: 'south', name: 'عنبر الأمهات' });
  await house.sendHistory([
    { timestamp: '2025-09-01T10:02:30Z', temperature: -2.5, humidity: null, co2: 1500 },
  ]);
  await page.addInitScript(() => localStorage.setItem('preferred-language', 'ar'));
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto(`${server.url}/table`);
  const rows = rowsOf(page);
  await expect(rows).toHaveCount(4);
  await expect(rows.first().locator('bdi[dir=ltr]').first()).toHaveText('-2.5 °C');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  const [, ...cells] = await rows.first().getByRole('cell').allTextContents();
  expect(cells).toHaveLength(6);
  for (const text of cells) {
    await page.getByRole('searchbox').fill(text);
    await expect(rows, text).toHaveText([/south/]);
    await page.goBack();
    await expect(rows).toHaveCount(4);
  }
});

test('a failure says why and Try Again mends it; an empty farm says that it is empty', async ({
  signedInPage: page,
  server,
  browserConsole,
}) => {
  browserConsole.allow(/ERR_FAILED/);
  await page.route('**/api/readings?*', (route) => route.abort());
  await page.goto(`${server.url}/table`);
  await expect(page.getByText('Failed to fetch sensor data.')).toBeVisible();
  await expect(page.getByText('Cannot reach the server.')).toBeVisible();
  await page.evaluate(() => Object.assign(window, { stayed: true }));
  const retry = await button(page, 'Try Again').elementHandle();
  await page.unrouteAll();
  await retry.dispatchEvent('click');
  await expect(
    page.getByText('No sensor readings found for your registered devices.'),
  ).toBeVisible();
  await expect(button(page, 'Export CSV')).toBeDisabled();
  expect(await page.evaluate('window.stayed')).toBe(true);
});
