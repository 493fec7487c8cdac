import { expect, type Page } from '@playwright/test';
import { logIn } from '../support/log-in';
import { test } from './fixtures';

const SERVER_ERROR = 'Server error. Please check the backend connection.';

const press = (page: Page, name: string) =>
  page.getByRole('button', { name, exact: true }).first().click();
const fail = (page: Page, calls: RegExp, method = 'GET') =>
  page.route(calls, (route) =>
    route.request().method() === method ? route.fulfill({ status: 500 }) : route.fallback(),
  );

test.beforeEach(({ browserConsole }) => browserConsole.allow(/status of 500/));

test.describe(() => {
  test.use({ ownServer: true });

  test('every page says that the server has stopped', async ({
    signedInPage: page,
    server,
    farm,
    browserConsole,
  }) => {
    browserConsole.allow(/ERR_CONNECTION|ERR_EMPTY|status of 503/);
    await (await farm.addDevice()).send();
    await page.goto(`${server.url}/flocks`);
    await expect(page.getByText('No flocks yet')).toBeVisible();
    await page.getByRole('link', { name: 'Data', exact: true }).click();
    await expect(page.getByRole('table')).toBeVisible();
    await server.kill();
    const notice = page.getByRole('alert').filter({ hasText: 'No connection since' });
    await expect(notice).toBeVisible();
    await page.goBack();
    await expect(page.getByRole('heading', { name: 'Flocks', exact: true })).toBeVisible();
    await expect(notice).toBeVisible();
  });

  test('the admin page says when it is empty, and names each thing that fails', async ({
    page,
    server,
    api,
  }) => {
    await fail(page, /api\/(auth\/(pending-)?users|admin)/);
    await page.goto(`${server.url}/admin?tab=devices`);
    await logIn(page, await api.admin());
    await expect(page.getByRole('tabpanel')).toContainText('Failed to fetch devices');
    await page.getByRole('tab', { name: 'Pending Approval' }).click();
    await expect(page.getByRole('tabpanel')).toContainText(
      `Failed to fetch admin data${SERVER_ERROR}`,
    );
    await page.getByRole('button', { name: 'Try Again' }).focus();
    await page.unrouteAll();
    await page.keyboard.press('Enter');
    await expect(page.getByText('No Pending Users')).toBeVisible();

    // A list that can no longer be refreshed stays, but does not pass for current.
    await fail(page, /api\/auth\/users/);
    await page.getByRole('tab', { name: 'All Users' }).click();
    await expect(page.getByRole('alert')).toContainText('Failed to fetch admin data');
    await expect(page.getByRole('table')).toContainText('Administrator');
    await page.getByRole('tab', { name: 'Pending Approval' }).click();
    await page.unrouteAll();

    await api.register();
    await api.addSerial();
    await fail(page, /api\/(auth\/approve|admin)/, 'POST');
    await fail(page, /api\/admin/, 'DELETE');
    await page.reload();
    await press(page, 'Approve');
    await expect(page.getByText('Failed to approve user')).toBeVisible();
    await press(page, 'Reject');
    await expect(page.getByText('Failed to reject user')).toBeVisible();

    await page.getByRole('tab', { name: 'Device Management' }).click();
    await press(page, 'Deactivate Device');
    await press(page, 'Deactivate');
    await expect(page.getByText('Failed to deactivate device')).toBeVisible();
    await page.keyboard.press('Escape');
    await press(page, 'Edit Device');
    await fail(page, /api\/admin/, 'PUT');
    await press(page, 'Save');
    await expect(page.getByText('Failed to save device')).toBeVisible();
    await page.keyboard.press('Escape');
    await press(page, 'Bulk Upload');
    await page.getByLabel('CSV data').fill('SN-9,FC-4');
    await page.getByRole('dialog').locator('[type=submit]').click();
    await expect(page.getByText('Failed to bulk upload devices')).toBeVisible();
    // Before its server stops.
    await page.close();
  });
});

test("an operator's pages say why to log in, and name each thing that fails", async ({
  page,
  server,
  farm,
  browserConsole,
}) => {
  await farm.addDevice({ name: 'House 1' });
  await page.goto(`${server.url}/devices`);
  await expect(page.getByText('Please log in to view your devices')).toBeVisible();
  await logIn(page, farm);
  await fail(page, /check-serial|\/readings/);
  await press(page, 'Add New Device');
  await page.getByLabel('Device Serial').fill('SN-1');
  await expect(page.getByText(`Serial validation failed. ${SERVER_ERROR}`)).toBeVisible();
  await page.keyboard.press('Escape');

  browserConsole.allow(/ERR_FAILED|dynamically imported/);
  await page.route('**/assets/import-panel-*.js', (route) => route.abort());
  await page.getByRole('link', { name: 'House 1' }).click();
  await expect(page.getByText('Part of this page could not be shown')).toBeVisible();
  const sent = new Promise<() => Promise<void>>((resolve) =>
    page.route(/restart$/, (route) => resolve(() => route.fulfill({ status: 500 }))),
  );
  await press(page, 'Restart');
  await expect(page.getByRole('button', { name: 'Restarting...' })).toBeDisabled();
  await (await sent)();
  await expect(page.getByRole('alertdialog')).toContainText('Failed to restart device');
  await press(page, 'OK');
  await expect(page.locator('.chart').first()).toContainText('Failed to load chart data');
});
