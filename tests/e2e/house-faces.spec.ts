import { expect } from '@playwright/test';
import { temperatureIn, test } from './partner-page';

const settings = { offlineAfterSeconds: 3600 };

test('a house of two devices is one card, in the app and in the elements', async ({
  signedInPage: page,
  partnerPage,
  server,
  farm,
}) => {
  const front = await farm.addDevice({ device_id: 'front', name: 'House 3', settings });
  const house_id = front.houseId;
  const back = await farm.addDevice({ device_id: 'back', name: 'far end', house_id, settings });
  const mast = await farm.addDevice({ device_id: 'mast', settings });
  await mast.send({ sensors: { outside: { temperature: 8 } } });
  await front.send({ temperature: 24, mains: false });
  await back.send({ temperature: 38.9 });

  await page.goto(server.url);
  const tile = page.locator('.metric-tile[data-metric="temperature"]');
  await expect(tile).toHaveAttribute('data-device', 'back');
  await expect(tile).toHaveAttribute('data-house', house_id);
  await expect(tile).toContainText(/Worst: .?far end.?2 sensors: 24.0 – 38.9/);
  await expect(page.locator('[data-metric="mains"]')).toContainText('Lost');
  await expect(page.locator('[data-outside="temperature"]')).toContainText('8.0');
  await expect(page.getByRole('region', { name: 'System Alerts' })).toContainText(
    /House 3, far end · Temperature too high.*Now 38.9/,
  );

  const { token } = await farm.addToken({ kind: 'embed' });
  await partnerPage.open(`<farm-provider token="${token}">
    <farm-device-card id="house" house-id="${house_id}"></farm-device-card>
    <farm-device-card id="device" device-id="front"></farm-device-card>
    <farm-chart id="all"></farm-chart>
    <farm-chart id="one" house-id="${house_id}" controls></farm-chart>
    <farm-data-table house-id="${house_id}"></farm-data-table>
    <farm-health-card house-id="${house_id}"></farm-health-card>
    <farm-alerts house-id="gone"></farm-alerts>
  </farm-provider>`);
  await expect(temperatureIn(page, '#house')).toHaveAttribute('data-status', 'high');
  await expect(temperatureIn(page, '#device')).toContainText('24.0');
  await page.getByRole('button', { name: 'Each sensor' }).click();
  await expect(page.locator('#one .chart-line-name')).toHaveText(['Outside', 'House 3', 'far end']);
  await expect(page.locator('#all')).not.toContainText('far end');
  await expect(page.locator('#all canvas').first()).toBeVisible();
  await expect(page.locator('[part="row"]')).toHaveCount(2);
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export CSV' }).click();
  const lines = (await (await (await download).createReadStream()).toArray()).join('');
  expect(lines.match(/front|back|mast/g)).toEqual(['back', 'front']);
  await expect(page.locator('.health-card')).toHaveCount(2);
  await expect(page.locator('farm-alerts')).toContainText('House not found.');

  await test.step("a meter's page and a mast's show what they measure, and nothing else", async () => {
    const meter = await farm.addDevice({ device_id: 'meter', name: 'A meter', house_id, settings });
    await meter.send({ water: 100 });
    const titles = page.locator('.chart .card-title');
    await page.goto(`${server.url}/devices/meter`);
    await expect(titles).toHaveText(['Water']);
    await expect(page.locator('.metric-tile, .device-card-absent')).toHaveCount(0);
    await expect(page.getByRole('button', { name: /^Re(start|set)/ })).toHaveText(['Restart']);
    await page.getByRole('link', { name: /^Sensors and plan/ }).click();
    const limits = page.getByRole('link', { name: 'Air limits and delay' });
    await expect(limits).toHaveAttribute('href', /devices\/(front|back)\/settings/);
    await page.goto(`${server.url}/devices/mast`);
    await expect(titles).toHaveText(['Temperature']);
    await titles.scrollIntoViewIfNeeded();
    await expect(page.locator('.chart')).toContainText('Outside');
    await expect(page.locator('.chart')).not.toContainText('High Alarm');
  });

  await test.step("a house of meters is led by today's water, or by the power when lost", async () => {
    const pump = await farm.addDevice({ device_id: 'pump', settings });
    await pump.send([
      { timestamp: new Date(Date.now() - 1000).toISOString(), water: 128_400 },
      { timestamp: new Date().toISOString(), water: 128_402, mains: true },
    ]);
    await page.setViewportSize({ width: 360, height: 740 });
    await page.goto(server.url);
    await expect(page.locator('.house-row [data-metric=water]')).toHaveText('Water today: 2 L');
    await partnerPage.open(`<farm-provider token="${token}">
      <farm-overview house-id="${pump.houseId}"></farm-overview>
    </farm-provider>`);
    const lead = page.locator('.tile-value');
    await expect(lead).toHaveText(/ 2 L$/);
    await expect(page.locator('.house-tile-note')).toHaveText('Water today');
    await expect(page.locator('.house-tile-others')).toHaveText(/^Mains Power: .*On$/);
    await pump.send({ water: 128_403, mains: false });
    await expect(lead).toHaveText(/^Mains Power: .*Lost/);
    await expect(page.locator('.house-tile-note')).toHaveText('Mains power lost');
  });
});
