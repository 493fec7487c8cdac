import { expect } from '@playwright/test';
import type { Json } from '../support/api';
import { expectAccessible } from '../support/page-checks';
import { test } from './fixtures';

const NAMES = ['door', 'brooder', 'middle', 'fans', 'far end'];

function probes(last = 25.5) {
  const values = [24.5, 24.8, 25, 25.2, last];
  const each = values.map((temperature, index) => [`t${index + 1}`, { temperature }]);
  return { sensors: Object.fromEntries(each) };
}

test('a grower names and places the probes, and a hot house gives one alarm that names its probe', async ({
  signedInPage: page,
  server,
  api,
  farm,
}) => {
  const boxes = [];
  for (const n of [1, 2, 3, 4, 5, 6]) {
    const box = await farm.addDevice({ device_id: `h${n}`, name: `House ${n}` });
    await box.send(probes());
    boxes.push(box);
  }
  const third = boxes[2];
  const mast = await farm.addDevice({ device_id: 'mast', name: 'Mast' });
  await mast.send({ temperature: 25.9, static_pressure: 20, battery: 81 });
  const house = async (): Promise<Json> =>
    (await farm.get('/houses')).houses.find(({ devices }: Json) => devices.includes('h3'));
  const positionOf = (name: string) => async () =>
    (await house()).sensors.find(({ label }: Json) => label === name).position;
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const dialog = page.getByRole('dialog');

  await page.goto(`${server.url}/devices`);
  await page.getByRole('region', { name: 'House 3' }).getByText('Sensors and plan').click();
  await expect(page.getByText('This house still has the default limits.')).toBeVisible();
  for (const [index, name] of NAMES.entries()) {
    await button(`Edit t${index + 1}`).click();
    await dialog.getByRole('textbox', { name: 'Name' }).fill(name);
    await page.keyboard.press('Enter');
    await expect(button(`Edit ${name}`)).toBeVisible();
  }

  await test.step('the outside probe moves in', async () => {
    await button('Move a device here').click();
    await dialog.getByLabel('Device').selectOption({ label: 'Mast' });
    await expect(dialog).toContainText('Past readings stay with the house');
    await button('Move').click();
    await expect(page.getByRole('region', { name: 'Devices' })).toContainText('81 %');
    await button('Edit Mast').click();
    await dialog.getByRole('radio', { name: /^Outside/ }).check();
    await expectAccessible(page);
    await dialog.getByRole('button', { name: 'Save' }).click();
    await expect(button('Place Mast on the plan')).toBeHidden();
    await mast.send({ temperature: 8, static_pressure: 20 });
  });

  await test.step('one probe is dragged, and one placed by keyboard', async () => {
    await button('Place far end on the plan').dragTo(page.locator('.plan-floor'));
    await expect.poll(positionOf('far end')).toEqual({ x: 0.5, y: expect.closeTo(0.5, 1) });
    await button('Place door on the plan').press('Enter');
    for (const key of ['ArrowRight', 'ArrowRight', 'ArrowUp']) await page.keyboard.press(key);
    await expect.poll(positionOf('door')).toEqual({ x: 0.1, y: 0.45 });
    await button('Take door off the plan').click();
    await expect.poll(positionOf('door')).toBeNull();
    await expect(button('Place door on the plan')).toBeFocused();
  });

  await test.step("a pressure limit outlives the device's own settings form", async () => {
    await page.getByLabel('Static Pressure, high limit').fill('45');
    await page.getByLabel('Frost alarm').fill('2');
    await button('Save').click();
    const settings = `/houses/${(await house()).id}/settings`;
    await expect.poll(async () => (await farm.get(settings)).data.pressureHigh).toBe(45);
    await page.getByRole('link', { name: 'Air limits and delay' }).click();
    await expect(page.getByText('are those of House 3')).toBeVisible();
    await page.getByLabel('Humidity High').fill('75');
    await button('Save').click();
    await expect
      .poll(async () => (await farm.get(settings)).data)
      .toMatchObject({ humidityHigh: 75, pressureHigh: 45, frostBelow: 2 });
    await page.goBack();
  });

  await third?.send(probes(38.9));
  const hot = page.getByRole('region', { name: 'Plan' }).locator('[data-status=high]');
  await expect(hot).toHaveText('38.9 °C');
  await expect(hot).toHaveAttribute('data-house', (await house()).id);
  await expect(hot).toHaveAttribute('data-device', 'h3');
  expect((await farm.summary()).alarms).toMatchObject([
    { house_name: 'House 3', sensors: [{ label: 'far end', value: 38.9 }] },
  ]);
  await expect(page.getByText(/House 3, far end/).first()).toBeVisible();
  await expectAccessible(page);

  await test.step('a replaced unit keeps the names, and the old key dies', async () => {
    const row = page.getByRole('listitem').filter({ has: page.locator('[href="/devices/h3"]') });
    await row.getByRole('button', { name: 'Replace unit' }).click();
    await dialog.getByLabel('Serial of the new unit').fill((await api.addSerial()).device_serial);
    await page.keyboard.press('Enter');
    await button('Make key').click();
    await expect(dialog).toContainText('Copy the key now');
    expect((await third?.call('POST', '/ingest', { body: probes() }))?.status).toBe(401);
    expect(await positionOf('far end')()).not.toBeNull();
  });

  await test.step('a token is given a house, not one of its devices', async () => {
    await page.goto(`${server.url}/embed`);
    await page.getByLabel('All houses').uncheck();
    await expect(page.locator('.house-picker-list').getByRole('checkbox')).toHaveCount(6);
    await page.getByRole('checkbox', { name: 'House 3' }).check();
    await page.getByRole('checkbox', { name: 'House 1' }).uncheck();
    await page.getByLabel("Partner's name").fill('Vet');
    await button('Make the code').click();
    await expect(page.getByRole('cell', { name: 'House 3', exact: true })).toBeVisible();
    await page.goBack();
  });

  await test.step('the house is renamed, and the outside probe gets its own', async () => {
    await button('Rename house').click();
    await dialog.getByLabel('Name').fill('North');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('North');
    await button('Move out').last().click();
    await button('Move').click();
    await expect.poll(async () => (await house()).devices).toEqual(['h3']);
  });
});
