import { readFile } from 'node:fs/promises';
import { expect, type Page } from '@playwright/test';
import { SHAPES, type Shape } from '../support/basic-farm';
import { type BasicServer, startBasicServer } from '../support/basic-server';
import { logIn } from '../support/log-in';
import { test } from './fixtures';

let server: BasicServer;
test.afterEach(() => server?.close());

const press = (page: Page, name: string) =>
  page.getByRole('button', { name, exact: true }).first().click();
const follow = (page: Page, name: string) =>
  page.getByRole('navigation').first().getByRole('link', { name }).click();
const tile = (page: Page, device: string, metric: string) =>
  page.locator(`.metric-tile[data-device="${device}"][data-metric=${metric}]`);

async function open(page: Page, path: string) {
  await page.goto(server.url + path);
  await logIn(page, { username: 'salma', password: server.password });
}

/** However slow the machine, North has only just reported. */
function freshen() {
  server.readings[0].timestamp = new Date().toISOString();
}

for (const shape of Object.keys(SHAPES) as Shape[]) {
  // The console is watched, so a call that this server lacks fails the test with its 404.
  test(`every screen reads a basic server whose lists are ${shape}`, async ({ page }) => {
    server = await startBasicServer(shape);
    await open(page, '/table');
    await expect(page.getByText('Showing 10 of 252 readings')).toBeVisible();
    await page.getByLabel('Status').selectOption('critical');
    await expect(page.locator('tbody tr')).toHaveText([
      /North House.*33\.5\s°C.*Sensor Failed/,
      /39\.0\s°C.*Sensor Failed/,
    ]);

    await follow(page, 'Dashboard');
    freshen();
    await press(page, 'Refresh');
    await expect(tile(page, 'north', 'temperature')).toHaveAttribute('data-status', 'high');
    await expect(tile(page, 'north', 'co2')).toHaveAttribute('data-status', 'failed');
    await expect(tile(page, '1', 'temperature')).toHaveAttribute('data-status', 'stale');
    await expect(tile(page, '1', 'temperature')).toContainText('21.5');
    await expect(page.locator('.alert-row')).toHaveText([
      /North House.*Now 33\.5\s°C, limit 32\s°C/,
      /South House.*Device offline.*No data for 2 hours/,
    ]);
    await expect(page.getByRole('button', { name: 'More' })).toBeHidden();

    await follow(page, 'Charts');
    const chart = page.locator('.chart').first().getByRole('img');
    await expect(chart).toHaveAccessibleName(/Lowest 21.5\s°C.*highest 39\s°C/);

    await follow(page, 'Sensor Health');
    await expect(page.locator('.health-card')).toHaveText([
      /South House.*stopped reporting/,
      /North House.*Poor.*40.*SCD41/,
    ]);

    await follow(page, 'Devices');
    await expect(page.getByRole('region', { name: 'North House' })).toContainText(/SN-1.*251/);
    await page.getByRole('link', { name: 'South House', exact: true }).click();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('South House');
    await expect(page.getByRole('region', { name: 'Details' })).toContainText('SN-2');
  });
}

test('an admin makes each kind of change on a basic server', async ({ page, browserConsole }) => {
  browserConsole.allow(/500.*\/settings/);
  server = await startBasicServer('data');
  server.failing = /settings/;
  const dialog = page.getByRole('dialog');
  await open(page, '/admin');
  await expect(page.getByText('Using the default limits')).toBeVisible();
  await press(page, 'Approve');
  await expect(page.getByText('No Pending Users')).toBeVisible();
  await page.getByRole('tab', { name: 'All Users (2)' }).click();
  await expect(page.getByRole('row', { name: 'omar' })).toContainText('UserApproved1 Mar 2025');
  await expect(page.getByRole('button', { name: 'Manage' })).toHaveCount(0);

  await page.getByRole('tab', { name: 'Device Management' }).click();
  await expect(page.getByRole('row', { name: 'SN-2' })).toContainText('DisconnectedUsed (1)');
  await press(page, 'Bulk Upload');
  await dialog.getByRole('textbox').fill('SN-4,FC-9');
  await dialog.locator('[type=submit]').click();
  await expect(page.getByText('Added: 1, Skipped: 0')).toBeVisible();

  await follow(page, 'Devices');
  await press(page, 'Add New Device');
  await dialog.getByLabel('Device ID').fill('east');
  await dialog.getByLabel('Name').fill('East House');
  await dialog.getByLabel('Device Serial').fill('SN-4');
  await expect(dialog).toContainText('Valid company device · FC-9');
  await page.keyboard.press('Enter');
  const east = page.getByRole('region', { name: 'East House' });
  await east.getByRole('button', { name: 'Delete' }).click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Delete' }).click();
  await expect(east).toBeHidden();

  await page.getByRole('link', { name: 'North House', exact: true }).click();
  await press(page, 'Restart');
  await expect(page.getByText('Restart command sent successfully to')).toBeVisible();
  await press(page, 'OK');
  expect(server.calls).toContain('POST /devices/1/restart');
  await page.getByRole('main').getByRole('link', { name: 'Settings' }).click();
  await expect(page.getByRole('button', { name: 'Save' })).toBeDisabled();
  server.failing = null;
  await page.getByRole('button', { name: 'Try Again' }).dispatchEvent('click');
  await expect(page.getByText('Using the default limits')).toBeHidden();
  await page.getByLabel('Temperature High').fill('34');
  await press(page, 'Save');
  await expect(page.getByText('Settings saved!')).toBeVisible();
  expect(server.devices[0].settings).toEqual({
    ...{ temperatureHigh: 34, temperatureLow: 20, humidityHigh: 70, humidityLow: 40 },
    ...{ co2High: 3000, ammoniaHigh: 25, ammoniaWarning: 10 },
  });

  await follow(page, 'Sensor Health');
  await page.getByRole('tab', { name: 'Sensor Alerts' }).click();
  await expect(page.getByText('SCD41 is not answering')).toBeVisible();
  await page.locator('.sensor-alert .unread-title').first().click();
  await press(page, 'Mark All as Read (1)');
  await expect(page.getByText('1 alert marked as read')).toBeVisible();

  await follow(page, 'Data');
  await page.getByRole('searchbox').fill('south');
  await expect(page.locator('tbody tr')).toHaveText([/21\.5\s°C.*Invalid/]);
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, 'Export CSV')]);
  expect(await readFile(await file.path(), 'utf8')).toMatch(
    /Timestamp\r\n1,21.5,failed,600,5,.+\r\n$/,
  );
});
