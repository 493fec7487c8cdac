import { readFile } from 'node:fs/promises';
import { expect, type Page } from '@playwright/test';
import { type Api, GOOD_AIR, uniqueName } from '../support/api';
import { addOrganisation } from '../support/organisation';
import { expectAccessible } from '../support/page-checks';
import { test } from './fixtures';

async function openAsAdmin(page: Page, api: Api, path: string) {
  const { token } = await api.admin();
  await page.addInitScript((value) => localStorage.setItem('token', value), token);
  await page.goto(`${api.url}${path}`);
}

test('an admin adds, reserves, keys and supports a serial', async ({
  page,
  api,
  farm,
  browser,
  browserConsole,
}) => {
  const serial = uniqueName('SN');
  await openAsAdmin(page, api, '/admin?tab=devices');
  await page.getByRole('searchbox').fill(serial);
  await expect(page.getByText('No Registered Devices')).toBeVisible();
  const dialog = page.getByRole('dialog');
  await page.getByRole('button', { name: 'Add Device' }).click();
  await expect(dialog.getByLabel('Manufacturer')).toHaveValue('Farm Climate');
  await dialog.getByLabel('Device Serial').fill(serial);
  await page.keyboard.press('Enter');
  await expect(dialog).toContainText('Serial and model are required');
  await dialog.getByLabel('Model').fill('<b>x</b>');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Device added successfully!')).toBeVisible();
  const row = page.getByRole('row', { name: serial });
  await expect(row).toContainText('<b>x</b>Farm ClimateN/AActiveAvailable');

  await row.getByRole('button', { name: 'Edit Device' }).click();
  await expect(dialog.getByLabel('Device Serial')).toBeDisabled();
  await dialog.getByLabel('Batch Number').fill('007');
  for (const model of ['A slip', '<b>x</b>']) await dialog.getByLabel('Model').fill(model);
  await dialog.getByLabel('Manufacturing Date').fill('2026-03-01');
  await dialog.getByLabel('Reserved for').selectOption({ label: farm.username });
  await expectAccessible(page);
  const colleague = await api.admin();
  const listed = async () =>
    (await colleague.get(`/admin/registered-devices?search=${serial}`)).data[0];
  const meanwhile = { notes: 'Meanwhile', device_model: 'FC-5' };
  await colleague.put(`/admin/registered-devices/${(await listed()).id}`, meanwhile);
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(row).toContainText('007ActiveAvailableReserved');
  expect(await listed()).toMatchObject({
    ...meanwhile,
    manufacturing_date: expect.stringContaining('2026-03-01'),
  });
  expect((await (await api.admin()).get(`/devices/check-serial/${serial}`)).valid).toBe(false);

  const deactivate = row.getByRole('button', { name: 'Deactivate Device' });
  await deactivate.click();
  await page
    .getByRole('alertdialog', { name: 'Are you sure you want to deactivate this device?' })
    .getByRole('button', { name: 'Deactivate' })
    .click();
  await expect(page.getByText('Device deactivated successfully!')).toBeVisible();
  await expect(row).toContainText('Inactive');
  await row.getByRole('button', { name: 'Activate again' }).click();
  await expect(deactivate).toBeEnabled();

  await row.getByRole('button', { name: 'Factory key' }).click();
  await dialog.getByRole('button', { name: 'Make key' }).click();
  const key = await dialog.locator('code').innerText();
  await farm.post('/devices', { device_id: 'h1', device_serial: serial, name: 'House 1' });
  await farm.put('/devices/h1/settings', { offlineAfterSeconds: 3600 });
  await api.as(key).post('/ingest', GOOD_AIR);
  await page.reload();
  await page.getByRole('searchbox').fill(serial);
  await expect(row).toContainText('ActiveConnectedUsed (1)ReservedHouse 1 (h1)');
  await expect(deactivate).toBeDisabled();
  await expect(row.getByRole('link', { name: '+20 100' })).toHaveAttribute(
    'href',
    'tel:+201000000000',
  );

  await page.getByRole('searchbox').fill(farm.username);
  await page.getByRole('button', { name: /^Disconnected/ }).click();
  await expect(page.getByText('Serials found: 0')).toBeVisible();
  await page.getByRole('button', { name: /^Connected/ }).click();
  await expect(page.getByText('Serials found: 1')).toBeVisible();
  const saving = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export CSV' }).click();
  const csv = await readFile(await (await saving).path(), 'utf8');
  expect(csv.trim().split('\n').slice(1)).toEqual([expect.stringContaining(serial)]);

  const team = await (await browser.newContext()).newPage();
  await team.addInitScript((value) => localStorage.setItem('token', value), farm.token);
  await team.goto(`${api.url}/team`);
  await team.getByRole('button', { name: 'Grant access' }).click();
  await expect(team.getByText('Administrators can see this farm until')).toBeVisible();
  await page.reload();
  await page.getByRole('button', { name: 'Open farm' }).click();
  await expect(page.getByRole('button', { name: 'Back to the fleet' })).toBeVisible();
  // With another farm to their name, a new visit would start on a list that lacks this one.
  const organisation = await addOrganisation(api);
  await organisation.take(organisation.manager);
  const link = await organisation.manager.post(`${organisation.path}/links`, { role: 'viewer' });
  await (await api.admin()).post('/organisation-links/accept', { token: link.token });
  await page.goto(`${api.url}/`);
  const value = page.locator('[data-metric="temperature"]').first();
  await expect(value).toContainText('25.0');
  await organisation.manager.delete(organisation.path);
  browserConsole.allow(/404/);
  await team.getByRole('button', { name: 'End access now' }).click();
  await expect(page.getByText('You no longer have access to that farm.')).toBeVisible();
  await expect(value).toBeHidden();
  await team.context().close();
});

test('a bulk upload reports each skipped line, and its serials come ten a page', async ({
  page,
  api,
}) => {
  const model = uniqueName('FC');
  const known = await api.addSerial();
  await page.clock.install();
  await openAsAdmin(page, api, '/admin?tab=devices');
  await page.getByRole('searchbox').fill(model);
  const open = page.getByRole('button', { name: 'Bulk Upload' });
  const dialog = page.getByRole('dialog');
  const upload = dialog.getByRole('button', { name: 'Upload', exact: true });
  await open.click();
  await dialog.getByLabel('CSV data').fill('only-a-serial');
  await upload.click();
  await expect(dialog).toContainText('Please provide valid device data');

  const lines = Array.from({ length: 10 }, (_, n) => `00${n}-${model};${model};دفعة`);
  const csv = ['\ufeffsep=;', 'Serial;Model;Batch', ...lines, `${known.device_serial};X`, 'lone'];
  const buffer = Buffer.from(csv.join('\r\n'), 'utf16le');
  const file = { name: 'serials.csv', mimeType: 'text/csv', buffer };
  await dialog.locator('[type=file]').setInputFiles(file);
  await expect(dialog.getByLabel('CSV data')).toHaveValue(/دفعة/);
  await upload.click();
  await expect(dialog).toContainText('Bulk upload completed! Added: 10, Skipped: 2');
  await expect(dialog.locator('tbody tr')).toHaveText([
    /^13This serial is already in the catalogue/,
    /^14The model is missing/,
  ]);
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Done' }).click();
  const rows = page.getByRole('rowheader');
  await expect(rows).toHaveCount(10);
  await expect(page.getByRole('button', { name: 'Next' })).toBeHidden();

  await open.click();
  await dialog.getByLabel('CSV data').fill(`last-${model}, ${model}`);
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 5000));
  await upload.click();
  const success = page.getByText('Bulk upload completed! Added: 1, Skipped: 0');
  await expect(success).toBeVisible();
  await page.clock.runFor(4900);
  await expect(success).toBeVisible();
  await page.clock.runFor(500);
  await expect(success).toBeHidden();
  await page.clock.resume();

  await page.getByRole('button', { name: 'Next' }).click();
  await expect(rows).toHaveText([`009-${model}`]);
  await page.getByRole('searchbox').fill(`003-${model}`);
  await expect(rows).toHaveText([`003-${model}`]);
});

test.describe('on an empty server', () => {
  test.use({ ownServer: true });

  test('the checklist leads an admin to a first reading', async ({ page, api }) => {
    await openAsAdmin(page, api, '/');
    const step = page.locator('[aria-current="step"]');
    const dialog = page.getByRole('dialog');
    await expect(page.getByText('this farm has no device yet')).toBeVisible();
    await expect(page.getByText('waits for approval')).toBeHidden();
    await step.getByRole('button', { name: 'Add a serial' }).click();
    await dialog.getByLabel('Device Serial').fill('FC-0001');
    await dialog.getByLabel('Model').fill('FC-4');
    await page.keyboard.press('Enter');

    await step.getByRole('button', { name: 'Add Your First Device' }).click();
    await expect(dialog.getByLabel('Device Serial')).toHaveValue('FC-0001');
    await expect(dialog.getByRole('textbox').first()).toHaveAccessibleName('Device Serial');
    await dialog.getByLabel('Device ID').fill('house-1');
    await dialog.getByLabel('Name').fill('House 1');
    await page.keyboard.press('Enter');

    await expect(step.getByRole('link', { name: /Tasmota/ })).toHaveAttribute(
      'href',
      /^\/devices\//,
    );
    await step.getByRole('button', { name: 'Make key' }).click();
    const line = await step.getByText(/^curl .*Bearer [^$]/).innerText();
    await expectAccessible(page);
    const [, key = '', raw] = /Bearer (\S+)".* -d '(.+)'$/.exec(line) ?? [];
    expect(line).toContain(`curl ${api.url}/api/ingest `);

    // A first call that is refused keeps the key on screen, and says why.
    await api.as(key).call('POST', '/ingest', { raw: '{"pressure": 1013}' });
    await expect(step).toContainText('No field is named for a metric');
    await expect(step).toContainText(key);
    await expect(page.getByText('this farm has no device yet')).toBeHidden();

    expect((await api.as(key).call('POST', '/ingest', { raw })).status).toBe(200);
    await expect(page.locator('.metric-tile[data-metric="temperature"]')).toContainText('25.0');
    await expect(step).toBeHidden();
    // Before its server stops, which the console would report.
    await page.close();
  });
});
