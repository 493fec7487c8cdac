import { expect } from '@playwright/test';
import { GOOD_AIR } from '../support/api';
import { readInk } from '../support/chart-ink';
import { placedOn } from '../support/flocks';
import { expectAccessible } from '../support/page-checks';
import { test } from './three-faces';

const HOUR = 3_600_000;

test('a flock placed in the app, and then a pause, show on all three faces', async ({
  faces,
  farm,
  signedInPage: app,
}) => {
  await farm.put('/farm', { timezone: 'UTC' });
  // A longer name leaves no room for the flock on the kiosk's first slide.
  const device = await farm.addDevice({ name: 'House 1' });
  await device.send({ ...GOOD_AIR, temperature: 33 });
  await faces.open();
  await app.getByRole('button', { name: 'More' }).click();
  await app.getByRole('link', { name: 'Flocks' }).click();
  await app.getByRole('button', { name: 'Place a Flock' }).click();
  await app.getByLabel('Target of point 1', { exact: true }).fill('');
  await app.getByRole('button', { name: 'Place Flock' }).click();
  await expect(app.getByLabel('Target of point 1', { exact: true })).toBeFocused();
  await app.keyboard.type('٣٢٫٥');
  await expect(app.getByLabel('Preset')).toHaveValue('ross');
  await expectAccessible(app);
  await app.getByRole('button', { name: 'Place Flock' }).click();
  await app.locator('.flock-card').getByRole('link').first().click();
  await expect(app).toHaveURL(new RegExp(`/houses/${device.houseId}$`));
  await app.getByRole('region', { name: 'Devices' }).getByRole('link', { name: 'House 1' }).click();

  const temperature = ':is(.metric-tile, .tile-value)[data-metric=temperature]';
  await faces.each(async (page) => {
    await expect(page.locator(temperature).first()).toHaveAttribute('data-status', 'normal');
    await expect(page.getByText(/Day [01]\b/).first()).toBeVisible();
  });
  await expect(app.getByText(/Day [01] · Target \W?3\d/).first()).toBeVisible();

  await app.getByRole('button', { name: 'Pause Alarms' }).click();
  await app.getByRole('alertdialog').getByRole('button', { name: 'Pause Alarms' }).click();
  await faces.each(async (page) => {
    await expect(page.locator(temperature).first()).toContainText(
      /33\.0.*Alarms Paused|Alarms Paused.*33\.0/,
    );
    await expect(page.locator('[data-status=normal]')).toHaveCount(0);
    await expect(page.getByText('All systems normal')).toHaveCount(0);
  });
});

test('ending and deleting a flock each say which one, and leave the other', async ({
  signedInPage: page,
  server,
  farm,
}) => {
  for (const name of ['North', 'South']) {
    const { id } = await farm.addDevice({ name });
    await farm.post('/flocks', {
      devices: [id],
      preset: 'ross',
      placed_on: placedOn(Date.now(), 3),
    });
  }
  await page.goto(`${server.url}/flocks`);
  const cards = page.locator('.flock-card');
  const south = cards.filter({ hasText: 'South' });
  const dialog = page.getByRole('alertdialog');

  await south.getByRole('button', { name: 'End Flock' }).click();
  await expect(dialog).toContainText('Ross broilers · South');
  await dialog.getByRole('button', { name: 'End Flock' }).click();
  await expect(south).toContainText('Ended on day 3');

  await south.getByRole('button', { name: 'Delete Flock' }).click();
  await expect(dialog).toContainText('Ross broilers · South');
  await dialog.getByRole('button', { name: 'Delete' }).click();
  await expect(cards).toHaveText([/North.*Day 3/]);
});

test('a house gets its own first day, is taken out and is reopened', async ({
  signedInPage: page,
  server,
  farm,
}) => {
  await farm.put('/farm', { timezone: 'UTC' });
  const devices = [];
  for (const name of ['North', 'South']) devices.push((await farm.addDevice({ name })).id);
  await farm.post('/flocks', { devices, preset: 'ross', placed_on: placedOn(Date.now(), 5) });
  await page.goto(`${server.url}/flocks`);
  const stays = page.locator('.flock-stays li');

  await page.getByRole('button', { name: 'Edit' }).click();
  await page.getByLabel('Each house has its own days').check();
  const south = page.getByRole('group', { name: 'South' });
  await south.getByLabel('Placed on').fill(placedOn(Date.now(), 3));
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(stays).toHaveText([/North.*Day 5/, /South.*Day 3/]);

  await page.getByRole('button', { name: 'Edit' }).click();
  await page.getByRole('checkbox', { name: 'North' }).uncheck();
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(stays).toHaveText([/North.*Ended on day 5/, /South.*Day 3/]);

  await page.getByRole('button', { name: 'Reopen' }).click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Reopen' }).click();
  await expect(stays).toHaveText([/North.*Day 5/, /South.*Day 3/]);
});

test('a chart colours each day by the limits of that day', async ({
  server,
  farm,
  signedInPage: page,
}) => {
  const device = await farm.addDevice();
  const now = Date.now();
  await device.sendHistory(
    Array.from({ length: 720 }, (_, hours) => ({ timestamp: now - hours * HOUR, temperature: 30 })),
  );
  await farm.post('/flocks', {
    devices: [device.id],
    placed_on: placedOn(now, 30),
    preset: 'ross',
  });
  await page.goto(`${server.url}/devices/${device.id}`);
  const chart = page.locator('.chart').first();
  await chart.getByRole('combobox').last().selectOption({ label: 'Last 30 Days' });
  // The high limit falls under 30 °C on day 13.
  const greenShare = async () => {
    const { greenColumns } = await readInk(chart, { low: 17, high: 25 });
    return greenColumns.lastIndexOf(true) / greenColumns.length;
  };
  await expect.poll(greenShare).toBeCloseTo(12.5 / 30, 1);
});
