import { expect } from '@playwright/test';
import { GOOD_AIR } from '../support/api';
import { expectAccessible } from '../support/page-checks';
import { temperatureIn, test } from './partner-page';

test('a bare value takes the type of its line and says when it is stale, and cards have slots', async ({
  page,
  farm,
  server,
  partnerPage,
  browserConsole,
}) => {
  browserConsole.allow(/Failed to load resource/);
  const house = await farm.addDevice({ device_id: 'one', name: 'North' });
  await house.send({ ...GOOD_AIR, temperature: 21.5 });
  const { token } = await farm.addToken({ kind: 'embed' });
  const fetched: string[] = [];
  page.on('request', (request) => fetched.push(request.url()));
  await partnerPage.open(`<h1>Mill</h1><farm-provider token="${token}">
    <p>It is <farm-value device-id="one"></farm-value> now.</p>
    <farm-sparkline device-id="none"></farm-sparkline></farm-provider>`);
  const line = page.locator('p').first();
  await line.evaluate(({ style }) =>
    Object.assign(style, { font: '30px/40px serif', color: 'navy' }),
  );
  const value = temperatureIn(page, 'farm-value');
  await expect(value).toHaveText('21.5 °C');
  await expect(value).toHaveCSS('font', '30px / 40px serif');
  await expect(value).toHaveCSS('color', 'rgb(0, 0, 128)');
  await expect(line).toHaveCSS('height', '40px');
  await expect(page.locator('[data-problem="device_not_found"]')).toContainText('Device not found');
  expect(fetched.filter((url) => /card|alert/.test(url))).toEqual([]);

  await page.locator('farm-provider').evaluate((provider) => {
    const slotted = '<h2 slot="header">Our shed</h2><a slot="actions" href="/feed">Order</a>';
    provider.insertAdjacentHTML('beforeend', `<farm-alerts>${slotted}</farm-alerts>`);
  });
  await expect(page.getByRole('link', { name: 'Order' })).toBeVisible();
  await expect(page.getByRole('heading', { name: 'Our shed' })).toBeVisible();
  await expect(page.locator('[part="title"]')).toBeHidden();
  await expect(page.locator('[part="subtitle"]')).toHaveText('North');
  await expectAccessible(page);

  await page.route(`${server.url}/api/**`, (route) => route.abort());
  await house.send({ ...GOOD_AIR, humidity: 80, temperature: 21.5 });
  await expect(value).toHaveAttribute('data-status', 'stale');
  expect((await value.getByText('Out of Date').boundingBox()).width).toBeGreaterThan(30);
  await line.evaluate(({ style }) => Object.assign(style, { width: '120px' }));
  expect(await line.evaluate(({ scrollWidth }) => scrollWidth)).toBe(120);
});

test('a status, an overview and a plan all point to the hot end of the hot house', async ({
  page,
  farm,
  partnerPage,
}) => {
  await (await farm.addDevice({ device_id: 'calm', name: 'Calm' })).send();
  const hot = await farm.addDevice({ device_id: 'hot', name: 'Hot' });
  const probes = (far: number) => ({
    sensors: { near: { temperature: 25 }, far: { temperature: far } },
  });
  await hot.send(probes(26));
  const { token } = await farm.addToken({ kind: 'embed' });
  await partnerPage.open(`<h1>Mill</h1><farm-provider token="${token}"><farm-status></farm-status>
    <farm-status device-id="calm"></farm-status><farm-status device-id="hot" sensor="temperature"></farm-status>
    <farm-status sensor="co2"></farm-status>
    <farm-overview></farm-overview><farm-house-card device-id="hot"></farm-house-card></farm-provider>`);
  const statuses = page.locator('farm-status [part="status"]');
  await expect(statuses).toHaveText(['All systems normal', 'Normal', 'Optimal']);
  await expect(page.locator('[data-problem="missing_attribute"]')).toContainText('house-id');

  await hot.send(probes(36));
  await expect(statuses).toHaveText(['Hot · Temperature: Too High', 'Normal', 'Too High']);
  await expect(page.locator('farm-status:state(high)')).toHaveCount(2);
  await expect(page.locator('farm-overview [part~="house"]')).toContainText(['36.0', 'Calm']);
  await expect(page.locator('[part="plan"] [data-status="high"]')).toContainText('far');
  await expectAccessible(page);

  await page.evaluate(() => {
    addEventListener('farm-device-select', ({ detail }) => {
      document.title = detail.houseId;
    });
  });
  await page.locator('farm-overview [part~="house-high"]').click();
  await expect(page).toHaveTitle(hot.houseId);
});

test('a provider with no widget gives the data, on the connection that a client shares', async ({
  page,
  farm,
  server,
  partnerPage,
}) => {
  const house = await farm.addDevice();
  await house.send({ temperature: 21.5 });
  const { token } = await farm.addToken({ kind: 'embed' });
  await page.addInitScript(() => {
    addEventListener('farm-summary', ({ detail }) => {
      document.title = `${detail.link} ${detail.summary?.houses[0].values.temperature.value}`;
    });
  });
  const held = page.waitForRequest(/since=/);
  await partnerPage.open(`<farm-provider token="${token}"></farm-provider>`);
  await expect(page).toHaveTitle('live 21.5');
  await held;
  const isShared = await page.evaluate(
    async (options) => {
      const { createFarmClient } = await import(`${options.server}/widgets/farm-client.js`);
      const { summary } = await new Promise(createFarmClient(options).subscribe);
      return summary === document.querySelector('farm-provider').summary;
    },
    { server: server.url, token },
  );
  expect([isShared, partnerPage.calls.length]).toEqual([true, 2]);

  await house.send({ temperature: 36 });
  await expect(page).toHaveTitle('live 36');
  await page.locator('farm-provider').evaluate((provider) => provider.removeAttribute('token'));
  await expect(page).toHaveTitle('connecting undefined');
});

test("seven frames leave room for each other, and another site's page gets none", async ({
  page,
  farm,
  server,
  partner,
  partnerPage,
  browserConsole,
}) => {
  browserConsole.allow(/frame-ancestors|status of 401/);
  await (await farm.addDevice({ device_id: 'one' })).send({ temperature: 21.5 });
  const ours = await farm.addToken({ kind: 'embed', origins: [partner.url] });
  const theirs = await farm.addToken({ kind: 'embed', origins: ['https://other.example'] });
  const frame = (id: string, url: string, widget = 'farm-value') =>
    `<iframe id="${id}" src="${url}&widget=${widget}&device-id=one"></iframe>`;
  const holders = new Set();
  page.on('request', (request) => /since=/.test(request.url()) && holders.add(request.frame()));
  const values = [1, 2, 3, 4, 5, 6].map((number) => frame(`value-${number}`, ours.frameUrl));
  await partnerPage.open(
    [
      ...values,
      frame('table', ours.frameUrl, 'farm-data-table'),
      frame('typo', ours.frameUrl, 'farm-vale'),
      frame('swapped', ours.frameUrl.replace(ours.token, theirs.token)),
      frame('theirs', theirs.frameUrl),
      frame('app', `${server.url}/#`),
    ].join(''),
    { head: `<script type="module" src="${server.url}/widgets/farm-frames.js"></script>` },
  );
  const inside = (id: string) => page.frameLocator(`#${id}`).locator('body');
  await expect(inside('value-6')).toContainText('21.5');
  await expect(inside('table')).toContainText('21.5');
  const { height } = await inside('table').locator('farm-data-table').boundingBox();
  await expect(page.locator('#table')).toHaveCSS('height', `${Math.ceil(height)}px`);
  await expect(inside('typo')).toContainText('cannot be “farm-vale”. Try: farm-value');
  await expect(inside('swapped')).toContainText('token was refused');
  await expect.poll(() => holders.size).toBe(2);
  const loaded = page.frames().filter((each) => each.url().startsWith(server.url));
  expect(loaded, "all but the other site's and the app").toHaveLength(9);
});

test("the gallery shows every element live, and its code works on a partner's page", async ({
  page,
  farm,
  server,
  partner,
}) => {
  await (await farm.addDevice({ name: 'North' })).send({ ...GOOD_AIR, humidity: 61 });
  const { token } = await farm.addToken({ kind: 'embed', origins: [partner.url] });
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto(`${server.url}/widgets/`);
  await page.getByLabel('Embed token').fill(token);
  await expect(page.getByText(`It works on: ${partner.url}`)).toBeVisible();
  const manifest = await (await fetch(`${server.url}/widgets/custom-elements.json`)).json();
  for (const { tagName, cssParts } of manifest.modules[0].declarations.slice(1)) {
    const parts = page.locator(tagName).first().locator('[part]');
    await expect(parts.first()).toBeVisible();
    const names = await parts.evaluateAll((all) => all.map((one) => one.part[0]));
    expect(
      cssParts.map(({ name }) => name),
      tagName,
    ).toEqual(expect.arrayContaining(names));
  }
  await expect(page.locator('[data-problem]')).toHaveCount(0);

  const section = page.locator('[aria-labelledby="farm-value"]');
  await section.getByLabel('Sensor').selectOption('humidity');
  await page.getByLabel('Theme').selectOption('dark');
  await page.getByLabel('Language').selectOption('ar');
  await expect(section.locator('farm-value [dir="rtl"]').first()).toContainText('61.0');
  await expect(section).toContainText('قيمة حالية واحدة');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await expectAccessible(page, '.gallery-header, nav, [aria-labelledby="farm-value"]');

  const code = await section.locator('pre').innerText();
  await page.goto(partner.add('/copied.html', code));
  await expect(page.locator('farm-value [lang="ar"][data-theme="dark"]')).toContainText('61.0');
});
