import { expect, type Page, type Route } from '@playwright/test';
import { GOOD_AIR, uniqueName } from '../support/api';
import { expectAccessible } from '../support/page-checks';
import { test } from './fixtures';

const ODD_ID = 'عنبر 1 #?%23 100%';
const MARKUP = '<b>x</b>';

/** Holds the next call to `url` until the function that it gives is called. */
async function hold(page: Page, url: string, answer: (route: Route) => Promise<void>) {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(url, (route) => released.then(() => answer(route)), { times: 1 });
  return release;
}

test('a device is added by its serial, found, renamed and deleted', async ({
  signedInPage: page,
  server,
  api,
  farm,
}) => {
  const taken = await (await api.addFarm()).addDevice();
  const free = await api.addSerial({ device_serial: uniqueName('SN/7'), device_model: 'FC-9' });
  await page.goto(`${server.url}/devices`);
  await expect(page.getByText('No Devices Found')).toBeVisible();
  await page.getByRole('button', { name: 'Add Your First Device' }).click();
  const dialog = page.getByRole('dialog');
  const serial = dialog.getByLabel('Device Serial');
  const add = dialog.getByRole('button', { name: 'Add Device' });
  await add.click();
  await expect(dialog).toContainText('Device ID, Device Serial and Name are required');

  await dialog.getByLabel('Device ID').fill('a/b');
  await expect(dialog).toContainText('An ID cannot hold a slash');
  await dialog.getByLabel('Device ID').fill(ODD_ID);
  await dialog.getByLabel('Name').fill(MARKUP);
  const release = await hold(page, '**/check-serial/*', (route) => route.continue());
  await serial.fill('nonsense');
  await expect(dialog).toContainText('Checking serial...');
  release();
  await expect(dialog).toContainText('Invalid or unregistered device serial');
  await serial.fill(taken.serial);
  await add.click();
  await expect(dialog).toContainText('Serial already in use');
  await expect(dialog).toContainText('Valid serial number is required');
  await serial.fill(free.device_serial);
  await expect(dialog).toContainText('Valid company device · FC-9');
  await expectAccessible(page);
  await add.click();
  await expect(page.getByText('Device added successfully!')).toBeVisible();

  const card = page.getByRole('region', { name: MARKUP });
  for (const text of [MARKUP, ODD_ID, free.device_serial, 'FC-9', 'Active', 'Not specified']) {
    await expect(card).toContainText(text);
  }
  await page.getByRole('searchbox').fill('FC-8');
  await expect(page.getByText('No device matches your search.')).toBeVisible();
  await page.getByRole('searchbox').fill('fc-٩');

  await card.getByRole('button', { name: 'Edit' }).click();
  await expect(dialog.getByLabel('Device ID')).toBeDisabled();
  await expect(serial).toBeDisabled();
  await dialog.getByLabel('Location').fill('North hill');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Device updated successfully!')).toBeVisible();
  await expect(card).toContainText('North hill');

  await card.getByRole('button', { name: 'Delete' }).click();
  await page
    .getByRole('alertdialog', { name: 'Are you sure you want to delete this device?' })
    .getByRole('button', { name: 'Delete' })
    .click();
  await expect(page.getByText('No Devices Found')).toBeVisible();
  expect(await farm.get('/devices')).toEqual({ devices: [] });
});

test('limits are typed in any digits, checked, and never saved over ones that did not load', async ({
  signedInPage: page,
  server,
  farm,
  browserConsole,
}) => {
  browserConsole.allow(/500.*\/settings/);
  const house = await farm.addDevice({ device_id: ODD_ID, settings: { humidityHigh: 75 } });
  const settingsCall = '**/api/devices/*/settings';
  const fail = () => page.route(settingsCall, (route) => route.fulfill({ status: 500, json: {} }));
  await fail();
  await page.goto(`${server.url}/devices/${encodeURIComponent(ODD_ID)}/settings`);
  const save = page.getByRole('button', { name: 'Save' });
  await expect(page.getByRole('alert')).toContainText('using the defaults');
  await expect(page.getByLabel('Humidity High')).toHaveValue('70');
  await expect(save).toBeDisabled();
  await page.unroute(settingsCall);
  await page.getByRole('button', { name: 'Try Again' }).dispatchEvent('click');
  await expect(page.getByLabel('Humidity High')).toHaveValue('75');

  const low = page.getByLabel('Temperature Low');
  await low.fill('');
  await save.click();
  await expect(low).toBeFocused();
  await expect(low).toHaveAccessibleDescription('Enter a number from -50 to 100.');
  await low.fill('31');
  await expect(low).toHaveAccessibleDescription('Must be below the high limit.');
  await expectAccessible(page);

  await page.getByLabel('Temperature High').fill('٣٢٫٥');
  await page.getByLabel('CO2 High').fill('1,500');
  await page.getByLabel('Offline window').fill('150');
  await page.getByLabel('Alarm delay').fill('30');
  await page.getByRole('region', { name: 'Ammonia Level' }).getByLabel('Not Fitted').check();
  await fail();
  await save.click();
  await expect(page.getByRole('alert')).toContainText('Error saving settings');
  await page.unroute(settingsCall);
  // Another tab's change, which this one has not heard of yet, is not undone.
  await page.route(settingsCall, async (route) => {
    if (route.request().method() === 'PUT') {
      await farm.put(`${house.path}/settings`, { humidityLow: 45 });
    }
    await route.continue();
  });
  await save.click();
  await expect(page.getByText('Settings saved!')).toBeVisible();
  await expect(page.getByLabel('Temperature High')).toHaveValue('32.5');
  expect((await farm.get(`${house.path}/settings`)).data).toEqual({
    temperatureHigh: 32.5,
    temperatureLow: 31,
    humidityHigh: 75,
    humidityLow: 45,
    co2High: 1500,
    ammoniaHigh: 25,
    ammoniaWarning: 10,
    offlineAfterSeconds: 150,
    alarmDelaySeconds: 30,
    notFitted: ['ammonia'],
  });
  await page.getByRole('link', { name: 'Device page' }).click();
  await expect(page.getByRole('region', { name: 'Details' })).toContainText('150 seconds');
});

test("a device's page shows its alarms, follows its commands and replaces its key", async ({
  signedInPage: page,
  server,
  api,
  farm,
  browserConsole,
}) => {
  browserConsole.allow(/503.*\/reset-scd41/);
  const settings = { offlineAfterSeconds: 3600 };
  const house = await farm.addDevice({ device_id: ODD_ID, name: MARKUP, settings });
  await house.send({ ...GOOD_AIR, temperature: 35 });
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto(`${server.url}/devices/${encodeURIComponent(ODD_ID)}`);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(MARKUP);
  await expect(page.locator('.metric-tile[data-status="high"]')).toContainText('35.0');
  await expect(page.getByRole('region', { name: 'System Alerts' })).toContainText('too high');

  const result = page.getByRole('alertdialog');
  await page.getByRole('button', { name: 'Restart' }).click();
  await expect(result).toContainText(`A restart is waiting for ${MARKUP}`);
  await expect(result).toContainText('Queued');
  expect((await house.send()).commands).toMatchObject([{ type: 'restart' }]);
  await result.getByRole('button', { name: 'OK' }).click();

  const json = { message: 'The relay is busy' };
  const release = await hold(page, '**/reset-scd41', (to) => to.fulfill({ status: 503, json }));
  const reset = page.getByRole('button', { name: 'Reset CO2 sensor' });
  await reset.click();
  await expect(page.getByRole('button', { name: 'Resetting...' })).toBeDisabled();
  release();
  await expect(result).toContainText('Failed to reset CO2 sensor');
  await expect(result).toContainText(json.message);
  await page.keyboard.press('Escape');
  await expect(reset).toBeFocused();
  await page.keyboard.press('Enter');
  await result.getByRole('button', { name: 'OK' }).click();
  const commands = page.getByRole('region', { name: 'Commands' }).getByRole('listitem');
  await expect(commands).toHaveText([/Reset CO2 sensor.*Queued/, /Restart.*Delivered/]);

  await page.getByRole('button', { name: 'Replace key' }).click();
  await page.getByRole('button', { name: 'Yes, replace the key' }).click();
  const key = await page.getByRole('figure', { name: 'Device key' }).locator('code').innerText();
  expect((await house.call('POST', '/ingest', { body: GOOD_AIR })).status).toBe(401);
  expect((await api.as(key).post('/ingest', GOOD_AIR)).accepted).toBe(1);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
  await expectAccessible(page);

  await page.goto(`${server.url}/devices/nowhere`);
  await expect(page.getByText('Device not found.')).toBeVisible();
});
