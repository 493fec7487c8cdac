import { renameSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test } from './three-faces';

const CAUSE = "The server's data folder was deleted or replaced.";
const GREEN = '[data-status="normal"]';

test.use({ ownServer: true });

test('every face names a problem of the server, and shows nothing green until it ends', async ({
  server,
  farm,
  faces,
  context,
  signedInPage,
  browserConsole,
}) => {
  await (await farm.addDevice({ settings: { offlineAfterSeconds: 600 } })).send();
  await faces.open();
  await faces.each((page) => expect(page.locator(GREEN).first()).toBeVisible());

  browserConsole.allow(/status of 503/);
  renameSync(server.dataDir, `${server.dataDir}-aside`);
  try {
    const plain = await context.newPage();
    await plain.goto(`${server.url}/kiosk/plain.html#token=${(await farm.addToken()).token}`);
    await expect(plain.getByText(CAUSE)).toBeVisible();
    await expect(plain.locator(GREEN)).toHaveCount(0);
    await plain.close();
    await faces.each(async (page) => {
      await expect(page.getByRole('alert').getByText(CAUSE).first()).toBeVisible();
      await expect(page.locator(GREEN)).toHaveCount(0);
    });
  } finally {
    renameSync(`${server.dataDir}-aside`, server.dataDir);
  }
  await faces.each((page) => expect(page.locator(GREEN).first()).toBeVisible());

  // With no database to ask, the cause comes in a refusal.
  const json = { code: 'unavailable', message: 'Away', server_problem: 'database_away' };
  await signedInPage.route(/dashboard\/summary/, (route) => route.fulfill({ status: 503, json }));
  await farm.put('/farm', { name: 'Changed' });
  await expect(signedInPage.getByText('cannot reach its database').first()).toBeVisible();
  await expect(signedInPage.locator(GREEN)).toHaveCount(0);
  for (const page of context.pages()) await page.close();
});
