import { expect } from '@playwright/test';
import { createApi } from '../support/api';
import { startBuiltServer } from '../support/built-server';
import { hasMosquitto, mosquittoPub, startMosquitto } from '../support/mosquitto';
import { expectAccessible } from '../support/page-checks';
import { EUI, TASMOTA, thingsStack } from '../support/sender-samples';
import { test as base } from './fixtures';

const test = base.extend<{ brokerPort: number }>({
  brokerPort: async ({}, use, testInfo) => {
    testInfo.skip(!hasMosquitto, 'Mosquitto is not installed');
    const broker = await startMosquitto();
    await use(broker.port);
    await broker.close();
  },
  server: async ({ brokerPort }, use) => {
    const env = { FARM_MQTT_PORT: '0', FARM_MQTT_URL: `mqtt://127.0.0.1:${brokerPort}` };
    const server = await startBuiltServer({ env });
    await use(server);
    await server.close();
  },
});

test('a farm connects sensors of its own, by each broker and by LoRaWAN, and sees what they say', async ({
  signedInPage: page,
  server,
  farm,
  brokerPort,
}) => {
  const api = createApi(server.url, server.adminPassword);
  await (await api.admin()).put(`/auth/users/${farm.user.id}`, { role: 'admin' });
  const { token } = await api.signIn(farm.username);
  await page.addInitScript((fresh) => localStorage.setItem('token', fresh), token);
  const dialog = page.getByRole('dialog');
  const panel = page.getByRole('region', { name: 'Connect', exact: true });
  const messages = panel.getByRole('listitem');
  const serialField = dialog.getByLabel('Device Serial');

  await page.goto(`${server.url}/devices`);
  await page.getByRole('button', { name: 'Add Your First Device' }).click();
  await dialog.getByRole('button', { name: 'Generate a serial' }).click();
  await expect(dialog).toContainText('Valid company device');
  const serial = await serialField.inputValue();
  await dialog.getByLabel('Device ID').fill('barn');
  await dialog.getByLabel('Name').fill('Barn');
  await dialog.getByRole('button', { name: 'Add Device' }).click();
  await expect(dialog).toBeHidden();

  await test.step('the settings that it shows work on the built-in broker', async () => {
    await page.goto(`${server.url}/devices/barn`);
    await panel.getByLabel('Kind of sender').selectOption('Tasmota');
    await panel.getByRole('button', { name: 'Make key' }).click();
    const line = await panel.getByText(/MqttUser fcd_/).innerText();
    const [, port = '', key = ''] = /MqttPort (\d+); MqttUser (\w+)/.exec(line) ?? [];
    await expect(panel).toContainText('Waiting for a message');

    await panel.getByText('Calibration offsets').click();
    await panel.getByLabel('Temperature').fill('-0,5');
    await panel.getByRole('button', { name: 'Save' }).click();
    await expect(page.getByText('Settings saved!')).toBeVisible();
    await mosquittoPub(Number(port), 'tele/barn/SENSOR', TASMOTA, '-u', key);
    await mosquittoPub(Number(port), 'barn', { co2: 'high' }, '-u', key);
    await expect(messages.last()).toContainText(
      /Stored.*Tasmota.*26\.6 °C \(sent 27\.1\).*Not used:.*eCO2/,
    );
    await expect(messages.first()).toContainText(/Stored.*Sensor Failed.*co2 is not a number/);
    await expectAccessible(page);
  });

  await test.step('an unknown LoRaWAN sender is offered, and then found', async () => {
    await panel.getByLabel('Kind of sender').selectOption('things-stack');
    await panel.getByRole('button', { name: 'Make key' }).click();
    const webhook = api.as(await panel.getByText(/^fcw_/).innerText());
    await webhook.post('/ingest', thingsStack({ nh3: 4.2 }));
    await panel.getByRole('button', { name: 'Use it' }).click();
    await expect(panel.getByLabel('Device EUI')).toHaveValue(EUI);
    await panel.getByLabel('Device EUI').press('Enter');
    await expect
      .poll(() => api.as(token).get('/devices/barn/connection'))
      .toMatchObject({ eui: EUI });
    expect(await webhook.post('/ingest', thingsStack({ nh3: 4.2 }))).toMatchObject({ accepted: 1 });
  });

  await test.step('a number that is not understood is mapped to a metric', async () => {
    await panel.getByText('Other numbers', { exact: true }).click();
    await panel.getByLabel(/SCD40 eCO2/).selectOption('co2');
    await panel.getByRole('group').filter({ hasText: 'Other numbers' }).getByRole('button').click();
    await expect
      .poll(async () => (await api.as(token).get('/devices/barn/connection')).numbers)
      .toContainEqual({ key: 'SCD40 eCO2', example: 862, metric: 'co2' });
  });

  await test.step('an admin binds a topic of the outside broker', async () => {
    await page.goto(`${server.url}/admin?tab=connections`);
    await page.getByRole('button', { name: 'Bind a topic' }).click();
    await dialog.getByLabel('Topic', { exact: true }).fill('barn/sensor/+/state');
    await serialField.fill(serial);
    await expectAccessible(page);
    await dialog.getByRole('button', { name: 'Save' }).click();
    await expect(page.getByRole('row', { name: /barn\/sensor.*Barn.*Listening/ })).toBeVisible();
    await mosquittoPub(brokerPort, 'barn/sensor/co2/state', '777');
    await expect
      .poll(async () => (await api.as(token).get('/houses')).houses[0].sensors)
      .toContainEqual(expect.objectContaining({ metric: 'co2', value: 777 }));
  });
  // Before its server goes, or it would log the lost connection.
  await page.close();
});
