import { expect } from '@playwright/test';
import { GOOD_AIR, newRegistration } from '../support/api';
import { expectAccessible } from '../support/page-checks';
import { openWebhook, startReceiver } from '../support/receiver';
import { test } from './push-fixtures';

const HOUSE = { name: 'House 2', settings: { offlineAfterSeconds: 3600 } };

test('a critical alarm keeps its banner on every screen until it is acknowledged', async ({
  signedInPage: page,
  server,
  farm,
}) => {
  const house = await farm.addDevice(HOUSE);
  await house.send();
  await page.goto(server.url);
  await expect(page.getByText('All systems normal')).toBeVisible();
  await house.send({ ...GOOD_AIR, temperature: 30.6, humidity: 80 });
  const banner = page.getByRole('region', { name: 'Critical alarms' });
  await expect(page.locator('.toast[data-type=critical]')).toContainText('Temperature too high');

  await test.step('reading and clearing notifications answers nothing', async () => {
    await page.getByRole('button', { name: 'Notifications (2 unread)' }).click();
    const panel = page.getByRole('region', { name: 'Notifications' });
    await panel.getByRole('button', { name: 'Temperature too high' }).click();
    await expect.poll(async () => (await farm.get('/sensor-alerts')).unread_count).toBe(1);
    await panel.getByRole('button', { name: 'Clear All' }).click();
    await expect(panel.getByText('No notifications')).toBeVisible();
    await panel.getByRole('tab', { name: 'History' }).click();
    await panel.getByRole('button', { name: 'Warning', exact: true }).click();
    await expect(panel.getByRole('listitem')).toHaveText([/Humidity too high/]);

    await panel.getByRole('tab', { name: 'Settings' }).click();
    await expect(panel.getByText('This server has no mail account')).toBeVisible();
    await panel.getByLabel('Reminder Interval').fill('١٥');
    await panel.getByLabel('Offline Threshold').press('End');
    await page.keyboard.type('00');
    await expect(panel.getByText('Enter a number from 0.5 to 60.')).toBeVisible();
    await expectAccessible(page, '.nav-bar');
    await expect
      .poll(() => farm.get('/notifications/settings'))
      .toMatchObject({
        connectionNotifications: { reminderInterval: 15 },
        connectionTimeouts: { offlineThreshold: 1 },
      });
  });

  await page.getByRole('link', { name: 'Sensor Health' }).click();
  await expect(page).toHaveTitle(/^\(1\) Sensor Health/);
  await banner.getByRole('button', { name: 'Acknowledge' }).click();
  await page.getByLabel('Note').fill('Starting the fans');
  await page.keyboard.press('Enter');
  await expect(banner).toBeHidden();
  await expect(page).toHaveTitle(/^Sensor Health/);

  await page.getByRole('link', { name: 'Dashboard' }).click();
  const row = page.locator('.alert-row[data-alert=temperature_high]');
  await expect(row).toContainText(`${farm.username} is on it. Starting the fans`);
  await house.send({ ...GOOD_AIR, temperature: 32.6, humidity: 80 });
  await expect(banner).toContainText('House 2: Temperature too high');
  await row.getByRole('button', { name: 'Timeline' }).click();
  await expect(page.getByRole('dialog').locator('[data-step=true]')).toHaveText([
    /Raised.*30\.6/,
    /Acknowledged.*Starting the fans/,
    /Got worse.*32\.6/,
  ]);
  await expectAccessible(page, 'dialog');

  await test.step('a note outlasts the alarm that ends while it is typed', async () => {
    await page.keyboard.press('Escape');
    await row.getByRole('button', { name: 'Acknowledge' }).click();
    await page.getByLabel('Note').fill('Belt replaced');
    await house.send();
    await expect(row).toBeHidden();
    await page.getByLabel('Note').press('Enter');
    await expect
      .poll(() => house.alerts())
      .toContainEqual(expect.objectContaining({ acknowledged_note: 'Belt replaced' }));
  });
});

test('a farm that can reach nobody is warned, adds a webhook and proves it', async ({
  signedInPage: page,
  server,
  farm,
}) => {
  const receiver = await startReceiver();
  await (await farm.addDevice(HOUSE)).send();
  await page.goto(server.url);
  await expect(page.getByText('Alarms cannot leave the farm. Last step:')).toBeVisible();
  await page.goto(`${server.url}/settings`);
  await expect(page.getByText('Unreachable')).toBeVisible();
  await page.getByLabel('Webhook address').fill(receiver.url);
  await page.getByRole('button', { name: 'Add webhook' }).click();
  const secret = await page.getByText(/^whsec_/).innerText();
  await expect(page.getByText('Alarms cannot leave the farm.')).toBeHidden();

  await page.getByRole('button', { name: 'Send a test alarm' }).click();
  await expect(page.getByRole('list', { name: 'Timeline' })).toContainText('Delivered');
  expect(openWebhook(receiver.requests[0], secret).alert.alert_type).toBe('test_alarm');
  await receiver.close();

  await page.getByRole('button', { name: 'Webhook settings' }).click();
  await page.getByRole('dialog').getByLabel('Language').selectOption('ar');
  await page.getByRole('dialog').getByLabel('Reminder Interval').fill('15');
  await expectAccessible(page, 'dialog');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
  expect((await farm.get('/webhooks')).webhooks).toMatchObject([
    { language: 'ar', connectionNotifications: { reminderInterval: 15 } },
  ]);

  await page.getByRole('button', { name: 'Remove webhook' }).click();
  await page.getByRole('button', { name: 'Remove', exact: true }).click();
  await expect(page.getByText('Alarms cannot leave the farm.')).toBeVisible();

  await page.getByRole('button', { name: 'العربية' }).click();
  await expect.poll(() => farm.get('/notifications/settings')).toMatchObject({ language: 'ar' });
});

test('someone who registers in Arabic is written to in Arabic', async ({ page, server, api }) => {
  const { name, username, email, password, phone } = newRegistration();
  await page.goto(`${server.url}/register`);
  await page.getByRole('button', { name: 'العربية' }).click();
  await expect(page.locator('html')).toHaveAttribute('lang', 'ar');
  for (const [field, value] of Object.entries({ name, username, email, phone })) {
    await page.locator(`input[name=${field}]`).fill(value);
  }
  for (const field of await page.locator('input[type=password]').all()) await field.fill(password);
  const registered = page.waitForResponse('**/api/auth/register');
  await page.locator('button[type=submit]').click();
  const { user } = await (await registered).json();
  await (await api.admin()).post(`/auth/approve-user/${user.id}`, { approved: true });
  const settings = await (await api.signIn(username)).get('/notifications/settings');
  expect(settings.language).toBe('ar');
});
