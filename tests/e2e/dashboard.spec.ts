import { expect, type Locator } from '@playwright/test';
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
  const checklist = page.getByRole('region', { name: 'Get your first reading' });
  await expect(checklist).toBeVisible();
  await expect(checklist).not.toContainText('Name the farm');
  await farm.put('/farm', { name: 'Administrator' });
  await expect(checklist.getByRole('link', { name: 'Name the farm' })).toBeVisible();
  await expect(alerts).toContainText('No readings yet');
  await expect(page.getByText('No recent data')).toBeVisible();
  await expect(page.getByText('Waiting for first reading')).toBeVisible();

  await house.send({ temperature: 25, humidity: 55 });
  await expect(alerts).toContainText('All systems normal');
  await expect(checklist).toBeHidden();
  await expect(page.locator('.metric-tile')).toHaveCount(2);
  await expect(page.locator('[data-metric="ammonia"]')).toContainText('No data');

  await house.send({ temperature: 25.1, humidity: -999 });
  await expect(alerts).toContainText('House 1 · Humidity: Sensor Failed');
  await expect(alerts).not.toContainText('All systems normal');

  const tv = await page.context().newPage();
  await tv.goto(`${server.url}/kiosk#token=${(await farm.addToken()).token}`);
  async function expectBothFaces(tone: string) {
    await expect(page.locator('.farm-state')).toHaveAttribute('data-tone', tone);
    await expect(tv.locator('[data-look]').first()).toHaveAttribute('data-tone', tone);
  }
  await expectBothFaces('warn');
  await expect(page.locator('.metric-tile').last()).toHaveAttribute('data-tone', 'warn');
  await house.send({ temperature: null, humidity: 55 });
  await expectBothFaces('high');
  await farm.put(`${house.path}/settings`, { notFitted: ['temperature', 'humidity'] });
  await expect(alerts).toContainText('House 1 · No sensor raises alarms');
  await expectBothFaces('warn');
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
});

test('twenty alerts are kept, the badge counts all, and every house counts', async ({
  signedInPage: page,
  server,
  farm,
}) => {
  for (let number = 1; number <= 11; number += 1) {
    await (await farm.addDevice({ settings })).send({ ...GOOD_AIR, temperature: 31, co2: 1001 });
  }
  await page.goto(server.url);
  const alerts = page.getByRole('region', { name: 'System Alerts' });
  await expect(alerts.getByText('22', { exact: true })).toBeVisible();
  await alerts.getByRole('button', { name: 'And 17 more alerts' }).click();
  await expect(alerts.getByRole('listitem')).toHaveCount(20);
  await expect(alerts).toContainText('And 2 more alerts');
});

/** The characters of `text` within an element, in the order in which they stand from the left. */
function asSeen(element: Locator, text: string) {
  return element.evaluate((root, wanted) => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const placed: { character: string; left: number }[] = [];
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      for (const [at, character] of (node.textContent ?? '').split('').entries()) {
        const range = new Range();
        range.setStart(node, at);
        range.setEnd(node, at + 1);
        placed.push({
          character: character.replace(/\s/, ' '),
          left: range.getBoundingClientRect().left,
        });
      }
    }
    const join = (some: typeof placed) => some.map(({ character }) => character).join('');
    const start = join(placed).indexOf(wanted);
    return join(placed.slice(start, start + wanted.length).sort((a, b) => a.left - b.left));
  }, text);
}

test('six houses fit the first screen of a phone, worst first, and each opens into its card', async ({
  signedInPage: page,
  server,
  farm,
}) => {
  const [fine, cold, ...others] = await Promise.all(
    [1, 2, 3, 4, 5, 6].map((n) =>
      farm.addDevice({ name: `House ${n}`, location: 'North', settings }),
    ),
  );
  const midnight = new Date().setUTCHours(0, 0, 0, 0);
  await fine.sendHistory(
    [
      [-6.1, 29],
      [-5.9, 21.5],
      [-3, 27.5],
    ].map(([hours, temperature]) => ({
      timestamp: midnight + hours * 3_600_000,
      temperature,
    })),
  );
  await Promise.all(
    [fine, cold, ...others].map((house) => house.send({ ...GOOD_AIR, temperature: 22 })),
  );
  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto(server.url);
  await expect(page.getByText('Every house is fine')).toBeInViewport();

  await cold.send({ ...GOOD_AIR, temperature: -2.5, ammonia: 30 });
  const houses = page.getByRole('region', { name: 'All Houses' });
  const cells = houses.locator('.house');
  await expect(cells.first()).toContainText('House 2Too cold');
  await expect(page.getByText('1 house needs a look')).toBeInViewport();
  await expect(page.locator('.toast').first()).toBeVisible();
  const [list, toasts, tabs] = await Promise.all(
    [houses, page.locator('.toast-stack'), page.getByRole('navigation')].map((part) =>
      part.evaluate((element) => element.getBoundingClientRect().toJSON()),
    ),
  );
  expect(toasts.bottom).toBeLessThan(list.top);
  expect(list.bottom).toBeLessThan(tabs.top);
  expect(tabs.bottom).toBe(640);
  await expectAccessible(page);

  await page.setViewportSize({ width: 1280, height: 720 });
  await expect(cells.nth(1)).toContainText(/House 1Normal.*Last night 21\.5 – 27\.5\s°C/);
  await expect(page.locator(`[data-house="${fine.houseId}"]`)).toHaveCount(4);
  await expect(page.getByText('6 connected')).toBeVisible();
  await expect(page.getByRole('region', { name: 'System Overview' })).toContainText(
    /System Online.*Total Devices6Connected Devices6Offline Devices0Readings \(24h\)\d+.*°C/,
  );

  await page.getByRole('button', { name: /Temperature too low/ }).click();
  const section = page.getByRole('region', { name: 'House 2' });
  await expect(page.getByRole('button', { name: 'Details of House 2' })).toBeFocused();
  await expect(section.locator('.metric-tile')).toHaveText([
    /Too Low/,
    /Optimal/,
    /Safe Level/,
    /Dangerous Level/,
  ]);
  await expect(
    section.getByRole('list', { name: 'Recommendations' }).getByRole('listitem'),
  ).toHaveText([/heat first, then ventilate/]);
  await expect(section.getByRole('button', { name: /Restart|Reset CO2 sensor/ })).toHaveCount(2);
  await expect(section.getByRole('link', { name: 'Settings' })).toBeVisible();

  // Further past its limit than the cold house is.
  await fine.send({ ...GOOD_AIR, temperature: 54 });
  await expect(cells.first()).toContainText('House 1Too hot');

  await page.getByRole('button', { name: 'العربية' }).click();
  await expect(section).toContainText('دفّئ أولًا');
  const temperature = `[data-device="${cold.deviceId}"][data-metric="temperature"]`;
  const shown = await page.locator(temperature).all();
  expect(shown, 'in the alert and the tile').toHaveLength(2);
  for (const value of shown) expect(await asSeen(value, '-2.5 °C')).toBe('-2.5 °C');
  expect(await asSeen(section.locator(temperature), '20–30')).toBe('20–30');
});

test('a house with no fitted sensor is not normal, and a lost server is said to hide alarms', async ({
  signedInPage: page,
  server,
  farm,
  browserConsole,
}) => {
  const fine = await farm.addDevice({ name: 'House 1', settings });
  const blank = await farm.addDevice({
    name: 'House 2',
    settings: { ...settings, notFitted: ['co2'] },
  });
  await fine.send();
  await blank.send({ co2: null });
  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto(server.url);
  const cells = page.getByRole('region', { name: 'All Houses' }).getByRole('listitem');
  await expect(cells).toHaveText([/House 2No sensor raises alarms/, /House 1Normal/]);
  await expect(page.getByText('1 house needs a look')).toBeVisible();

  browserConsole.allow(/status of 503/);
  await page.route('**/api/dashboard/summary*', (route) => route.fulfill({ status: 503 }));
  // Ends the request that is already held, which an unchanged reading would not.
  await farm.put('/farm', { name: 'Renamed' });
  await expect(page.getByText('Alarms cannot be checked')).toBeVisible({ timeout: 15_000 });
  await expect(cells).toHaveText([/Out of Date/, /Out of Date/]);
  await expect(page.getByText("The farm's state is unknown")).toBeVisible();
});

test('a silent house gets a banner and a visit, and a failed load can be tried again', async ({
  signedInPage: page,
  server,
  farm,
  browserConsole,
}) => {
  const house = await farm.addDevice({ name: 'House 1' });
  await house.send({ ...GOOD_AIR, timestamp: Date.now() - 5 * 60_000 });
  browserConsole.allow(/status of 500/);
  await page.route('**/api/dashboard/summary*', (route) => route.fulfill({ status: 500 }));
  await page.goto(server.url);
  await expect(page.getByText('Unable to Load Data')).toBeVisible();
  await expect(page.getByText('Error: Failed to fetch dashboard data.')).toBeVisible();
  await page.getByRole('button', { name: 'Try Again' }).focus();
  await page.unrouteAll();
  await page.keyboard.press('Enter');

  const section = page.getByRole('region', { name: 'House 1' });
  await expect(section).toContainText(
    /Disconnected.*Last Activity: 5 minutes ago.*stopped reporting/,
  );
  await expect(section.locator('.metric-tile')).toHaveText(Array(4).fill(/Offline/));
  await expect(section).toContainText('Go and look at the house');
  await expect(page.getByText('System Issues')).toBeVisible();

  let answer = () => {};
  const answered = new Promise<void>((resolve) => {
    answer = resolve;
  });
  await page.route('**/api/dashboard/summary*', (route) => answered.then(() => route.fallback()));
  await page.getByRole('button', { name: 'Refresh' }).click();
  await expect(page.getByRole('button', { name: 'Refreshing...' })).toBeVisible();
  answer();
  await expect(page.getByRole('button', { name: 'Refresh', exact: true })).toBeVisible();
});
