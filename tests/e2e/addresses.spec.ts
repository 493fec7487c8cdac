import { expect } from '@playwright/test';
import { createApi } from '../support/api';
import { startBuiltServer } from '../support/built-server';
import { logIn } from '../support/log-in';
import { test } from './fixtures';

const PUBLIC_URL = 'https://farm.example.com';
const NOT_HTTPS = 'a website on HTTPS cannot load';
const UNREACHABLE = 'Another device cannot reach 127.0.0.1';

test('all that is copied for another device starts with the public address', async ({ page }) => {
  const server = await startBuiltServer({ env: { FARM_PUBLIC_URL: PUBLIC_URL } });
  const press = (name: string | RegExp) => page.getByRole('button', { name }).last().click();
  const expectCopy = (path: string) =>
    expect(page.getByRole('figure').filter({ hasText: PUBLIC_URL + path })).toHaveCount(1);
  try {
    const api = createApi(server.url, server.adminPassword);
    const farm = await api.addFarm();
    await farm.addDevice({ device_id: 'barn\\1' });
    await (await api.admin()).put(`/auth/users/${farm.user.id}`, { role: 'admin' });

    await page.goto(`${server.url}/devices/barn%5C1`);
    await logIn(page, farm);
    await expectCopy('/api/ingest');
    await page.getByLabel('Kind of sender').selectOption('chirpstack');
    await expectCopy('/api/ingest');

    await page.goto(`${server.url}/displays`);
    await expectCopy('/kiosk');
    await expect(page.getByText(UNREACHABLE)).toHaveCount(0);
    await press('Make a link');
    await press('Make the link');
    await expectCopy('/kiosk#token=');

    await page.goto(`${server.url}/embed`);
    await page.getByLabel("Partner's name").fill('Feed mill');
    await press('Make the code');
    await expectCopy('/widgets/farm-widgets.js');
    await expect(page.getByText(NOT_HTTPS)).toHaveCount(0);

    await page.goto(`${server.url}/team`);
    await press('Invite someone');
    await page.getByRole('dialog').locator('[type=submit]').click();
    await expectCopy('/join#token=');

    await page.goto(`${server.url}/admin?tab=users`);
    await page.getByRole('row', { name: farm.username }).getByRole('button').click();
    await press('Issue Reset Link');
    await expectCopy('/reset-password#token=');
  } finally {
    await page.close();
    await server.close();
  }
});

test("without one it is the browser's, with warnings of who cannot use it", async ({
  signedInPage: page,
  server,
  farm,
}) => {
  await farm.addDevice();
  await page.goto(`${server.url}/displays`);
  await expect(page.getByRole('figure')).toContainText(`${server.url}/kiosk`);
  await expect(page.getByText(UNREACHABLE)).toBeVisible();

  await page.goto(`${server.url}/embed`);
  await page.getByLabel("Partner's name").fill('Feed mill');
  await page.getByRole('button', { name: 'Make the code' }).click();
  await expect(page.getByText(NOT_HTTPS)).toBeVisible();
});
