import { expect, type Page } from '@playwright/test';
import { GOOD_AIR, type Json } from '../support/api';
import { logIn } from '../support/log-in';
import {
  appWorker,
  countSounds,
  deliver,
  notificationsAfter,
  pressNotification,
  test,
  watchNotifications,
} from './push-fixtures';

test.use({ wholeBrowser: true });

const HOUSE = { device_id: 'house 2', name: 'House 2', settings: { offlineAfterSeconds: 3600 } };

async function openPanel(page: Page, tab: string) {
  await page.getByRole('button', { name: /^Notifications/ }).click();
  await page.getByRole('tab', { name: tab }).click();
}

async function turnPushOn(page: Page) {
  await openPanel(page, 'Settings');
  await page.getByLabel('Push notifications on this device').check();
  await expect(page.getByText('Push notifications enabled successfully')).toBeVisible();
  await page.keyboard.press('Escape');
}

test('three tabs and push make one sound, one system notification and one history row', async ({
  signedInPage: page,
  context,
  server,
  farm,
  pushService,
}) => {
  await countSounds(context);
  const house = await farm.addDevice(HOUSE);
  await house.send();
  const tabs = [page, await context.newPage(), await context.newPage()];
  for (const tab of tabs) {
    await tab.goto(server.url);
    // A press, after which each tab may sound.
    await tab.getByText('All systems normal').click();
  }
  await turnPushOn(page);
  await expect(page.getByText('Alarms cannot leave the farm.')).toBeHidden();
  for (const tab of tabs.slice(1)) {
    await openPanel(tab, 'Settings');
    await expect(tab.getByText('Alarms reach this device even when')).toBeVisible();
    await tab.keyboard.press('Escape');
  }
  const worker = await appWorker(context);
  await watchNotifications(worker);
  const sounds = async () => {
    const counts = await Promise.all(
      tabs.map((tab) => tab.evaluate(() => (window as Json).sounds)),
    );
    return counts.reduce((sum, count) => sum + count);
  };

  await house.send({ ...GOOD_AIR, temperature: 35 });
  for (const tab of tabs) await expect(tab).toHaveTitle(/^\(1\) /);
  await expect.poll(sounds).toBe(1);
  await deliver(page, await pushService.next());

  expect(await notificationsAfter(worker, 1)).toEqual([
    {
      title: 'House 2: Temperature too high',
      body: expect.stringContaining('35.0'),
      silent: true,
      requireInteraction: true,
      buttons: ['Acknowledge'],
    },
  ]);
  for (const tab of tabs) {
    await openPanel(tab, 'History');
    await expect(tab.getByRole('tabpanel').getByRole('listitem')).toHaveCount(1);
  }
  expect(await sounds()).toBe(1);

  await pressNotification(worker, 'acknowledge');
  for (const tab of tabs) await expect(tab).not.toHaveTitle(/^\(/);
  expect((await house.alerts())[0].acknowledged_by).toBe(farm.username);
});

test('a push outlives the sign-in and opens the house through login; logging out ends it', async ({
  signedInPage: page,
  context,
  server,
  farm,
  pushService,
  browserConsole,
}) => {
  const house = await farm.addDevice(HOUSE);
  await page.goto(server.url);
  await turnPushOn(page);
  const worker = await appWorker(context);
  await watchNotifications(worker);
  const devtools = await context.newCDPSession(page);
  const { installabilityErrors } = await devtools.send('Page.getInstallabilityErrors');
  expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);

  browserConsole.allow(/401/);
  await page.route('**/api/auth/verify', (route) => route.fulfill({ status: 401, json: {} }), {
    times: 1,
  });
  await page.reload();
  await expect(page).toHaveURL(/\/login$/);
  await house.send({ ...GOOD_AIR, temperature: 35 });
  await deliver(page, await pushService.next());
  const [shown] = await notificationsAfter(worker, 1);
  expect(shown.silent).not.toBe(true);

  await Promise.all([page.waitForEvent('load'), pressNotification(worker)]);
  await logIn(page, farm);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('House 2');

  // An iPhone shows no buttons, so there a press opens a page that has one.
  await worker.evaluate(() => Object.defineProperty(Notification, 'maxActions', { value: 0 }));
  await house.send({ ...GOOD_AIR, temperature: 35, ammonia: 40 });
  await deliver(page, await pushService.next());
  expect(await notificationsAfter(worker, 2)).toHaveLength(1);
  await Promise.all([page.waitForEvent('load'), pressNotification(worker)]);
  await page.getByRole('button', { name: 'Acknowledge' }).click();
  await expect(page.getByText(`Acknowledged by ${farm.username}`)).toBeVisible();
  await page.getByRole('link', { name: 'Open in Farm Climate' }).click();

  await page.getByRole('button', { name: farm.username }).click();
  await page.getByRole('button', { name: 'Logout' }).click();
  const body = { endpoint: pushService.endpoint };
  await expect
    .poll(async () => (await farm.call('POST', '/notifications/verify', { body })).status)
    .toBe(404);
});
