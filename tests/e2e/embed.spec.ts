import { expect } from '@playwright/test';
import { temperatureIn, test } from './partner-page';

test("an operator's snippet works on the partner's page, until they revoke it", async ({
  signedInPage: app,
  context,
  server,
  farm,
  partner,
  browserConsole,
}) => {
  browserConsole.allow(/status of 401/);
  await (await farm.addDevice({ name: 'First' })).send({ temperature: 21.5 });
  const odd = await farm.addDevice({ device_id: 'a"b & <c>', name: 'Second' });
  await odd.send({ temperature: 27.5 });
  for (const name of ['Third', 'Fourth']) await farm.addDevice({ name });
  await app.goto(`${server.url}/embed`);
  await expect(app.getByText('Houses shown here: 3 of 4.')).toBeVisible();

  await app.getByLabel('All houses').uncheck();
  for (const name of ['First', 'Third', 'Fourth']) {
    await app.getByRole('checkbox', { name }).uncheck();
  }
  await app.getByRole('checkbox', { name: 'Second' }).check();
  await app.getByRole('combobox', { name: 'Language' }).selectOption('ar');
  await app.getByRole('combobox', { name: 'Theme' }).selectOption('dark');
  const preview = '.embed-preview[dir="rtl"][data-theme="dark"]';
  await expect(temperatureIn(app, preview)).toContainText('27.5');

  await app.getByLabel("Partner's name").fill('Feed mill');
  await app.getByRole('textbox', { name: 'Allowed websites' }).fill(`${partner.url}/growers`);
  await app.getByRole('button', { name: 'Make the code' }).click();
  const snippet = await app.locator('code').innerText();
  await app.getByRole('tab', { name: 'Frame' }).click();
  const frame = await app.locator('code').innerText();
  const row = app.getByRole('row', { name: 'Feed mill' });
  await expect(row).toContainText('Never');

  const portal = await context.newPage();
  await portal.goto(partner.add('/pasted.html', `<!doctype html>${snippet}${frame}`));
  await expect(temperatureIn(portal, '.farm-root[lang="ar"][data-theme="dark"]')).toContainText(
    '27.5',
  );
  const framed = portal.frameLocator('iframe').locator('.farm-root[lang="ar"][data-theme="dark"]');
  await expect(framed).toContainText('27.5');

  await app.reload();
  await expect(row).toContainText(/Just now|seconds ago/);
  await row.getByRole('button', { name: 'Revoke' }).click();
  await app.getByRole('alertdialog').getByRole('button', { name: 'Revoke' }).click();
  await expect(app.getByText('No partner has a token')).toBeVisible();
  await expect(portal.locator('[data-problem="token_refused"]')).toBeVisible();
  await expect(framed.locator('[data-problem="token_refused"]')).toBeVisible();
});
