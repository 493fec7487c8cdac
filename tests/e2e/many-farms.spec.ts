import { readFile } from 'node:fs/promises';
import { type BrowserContext, expect } from '@playwright/test';
import { GOOD_AIR } from '../support/api';
import { placedOn } from '../support/flocks';
import { addOrganisation } from '../support/organisation';
import { expectAccessible } from '../support/page-checks';
import { test } from './fixtures';
import { layoutFaults } from './kiosk-layout-faults';

const PATIENT = { offlineAfterSeconds: 7200 };

/** A tab that can fetch no more code from its first paint, before it knows of other farms. */
async function openOnWeakLine(context: BrowserContext, url: string) {
  const tab = await context.newPage();
  let answer = () => {};
  const held = new Promise<void>((resolve) => (answer = resolve));
  await tab.route(/dashboard\/summary/, (route) => held.then(() => route.continue()));
  await tab.goto(url);
  await expect(tab.getByRole('banner')).toBeVisible();
  await tab.route('**/assets/*.js', (route) => route.abort());
  const overview = tab.waitForResponse('**/api/overview*');
  answer();
  await overview;
  return tab;
}

test("one farm's alarm reaches the list, another farm's screens and the office wall, until it leaves", async ({
  signedInPage: page,
  context,
  server,
  api,
  farm,
  browserConsole,
}) => {
  // The wall learns what it is from one refusal.
  browserConsole.allow(/403/);
  const organisation = await addOrganisation(api, 'Delta Poultry', farm);
  const other = await api.addFarm();
  await farm.put('/farm', { name: 'Canal Farm' });
  await other.put('/farm', { name: '=Nile Farm' });
  await organisation.take(other);
  const calm = await farm.addDevice({ name: 'House 1', settings: PATIENT });
  const hot = await other.addDevice({ name: 'House 7', settings: PATIENT });
  await Promise.all([calm.send(), hot.send()]);

  await test.step('an owner sees who would have access, and joins by the link', async () => {
    await page.goto(`${server.url}/join#token=${organisation.farmLink.token}`);
    await expect(page.getByRole('main')).toContainText(farm.user.name);
    await page.getByRole('button', { name: /Give them access to .?Canal Farm/ }).click();
    await expect(page.getByRole('region', { name: 'Delta Poultry' })).toContainText(farm.username);
  });

  const wall = await context.newPage();
  await test.step('a TV is paired as an office wall by its code', async () => {
    await wall.setViewportSize({ width: 1280, height: 720 });
    const pairing = wall.waitForResponse('**/api/pairings');
    await wall.goto(`${server.url}/kiosk/`);
    await page.goto(`${server.url}/displays?code=${(await (await pairing).json()).code}`);
    await page.getByLabel('What it shows').selectOption(organisation.id);
    await page.getByRole('button', { name: 'Pair', exact: true }).click();
    await expect(wall.getByRole('heading', { level: 1 })).toHaveText('Delta Poultry', {
      timeout: 15_000,
    });
    await expect(wall.getByRole('contentinfo')).toContainText('All farms normal');
  });

  const rows = page.getByRole('list', { name: 'All my farms' }).getByRole('heading');
  await test.step('the app starts on the list, and an alarm shows everywhere', async () => {
    await page.goto(`${server.url}/`);
    await expect(rows).toHaveText(['=Nile Farm', 'Canal Farm']);
    await expect(page.getByRole('note')).toContainText(/Canal Farm.?: Alarms cannot leave/);
    await page.getByRole('link', { name: 'Canal Farm' }).click();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Farm Dashboard');
    await expect(page.getByRole('main')).toContainText('House 1');
    browserConsole.allow(/ERR_FAILED|dynamically imported/);
    const weak = await openOnWeakLine(context, page.url());
    await hot.send({ ...GOOD_AIR, temperature: 38 });
    await expect(weak.locator('.toast')).toContainText('=Nile Farm · House 7');
    await weak.close();
    const banner = page.getByRole('region', { name: 'Critical alarms' });
    await expect(banner).toContainText('=Nile Farm · House 7');
    await expect(page.locator('.toast')).toContainText('=Nile Farm · House 7');
    await expect(wall.getByRole('alert')).toContainText(/=Nile Farm · House 7.*38/s);
    await page.getByRole('button', { name: 'Notifications (1 unread)' }).click();
    await expect(page.getByRole('region', { name: 'In your other farms' })).toContainText(
      'House 7',
    );
    await expectAccessible(page);

    await page.keyboard.press('Escape');
    await banner.getByRole('button', { name: 'Go to farm' }).click();
    await banner.getByRole('button', { name: 'Acknowledge' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Acknowledge' }).click();
    await expect(wall.locator('.tile[data-look=filled]')).toContainText(/=Nile Farm.*38.*House 7/s);
    await expect.poll(() => wall.evaluate(layoutFaults)).toEqual([]);
  });

  await test.step('houses are compared, sorted and exported', async () => {
    const flock = { preset: 'ross', placed_on: placedOn(Date.now(), 0) };
    await farm.post('/flocks', { ...flock, devices: [calm.id] });
    await other.post('/flocks', { ...flock, devices: [hot.id] });
    await page.goto(`${server.url}/compare`);
    const houses = page.getByRole('rowheader').getByRole('link');
    await expect(houses).toHaveCount(2);
    await page.getByRole('button', { name: 'House', exact: true }).click();
    await page.getByRole('button', { name: 'House', exact: true }).click();
    await expect(houses).toHaveText(['Canal Farm · House 1', '=Nile Farm · House 7']);
    const download = page.waitForEvent('download');
    await page.getByRole('button', { name: 'Export CSV' }).click();
    const lines = (await readFile(await (await download).path(), 'utf8')).trim().split('\r\n');
    expect(lines.map((line) => line.split(',', 2).join())).toEqual([
      'Farm,House',
      'Canal Farm,House 1',
      "'=Nile Farm,House 7",
    ]);
  });

  await test.step('when the farm leaves, the open app and the wall lose it', async () => {
    browserConsole.allow(/404/);
    await expect(page.getByRole('banner')).toContainText('=Nile Farm');
    await other.delete(`/team/organisations/${organisation.id}`);
    await expect(page.getByText('You no longer have access to that farm.')).toBeVisible();
    await expect(page.locator('body')).not.toContainText('Nile');
    await expect(wall.locator('body')).not.toContainText('Nile');
    await expect(wall.getByRole('main')).toContainText('Canal Farm');
  });

  await test.step("the organisation's open page shows a farm as it joins", async () => {
    const overview = page.waitForResponse('**/api/overview*');
    await page.goto(`${server.url}/organisations/${organisation.id}`);
    await expect(page.getByRole('main').getByRole('link', { name: 'Canal Farm' })).toBeVisible();
    await overview;
    await organisation.take(other);
    await expect(page.getByRole('main').getByRole('link', { name: '=Nile Farm' })).toBeVisible();
  });
});
