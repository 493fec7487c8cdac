import { expect } from '@playwright/test';
import { GOOD_AIR } from '../support/api';
import { temperatureIn, test } from './partner-page';

const card = (id: string) => `<farm-device-card device-id="${id}"></farm-device-card>`;

test('twenty cards under five providers share one request, fetch no chart or table, and stop when removed', async ({
  page,
  farm,
  server,
  partnerPage,
}) => {
  const ids = Array.from({ length: 20 }, (_, index) => `house-${index}`);
  const houses = await Promise.all(ids.map((device_id) => farm.addDevice({ device_id })));
  await Promise.all(houses.map((house) => house.send()));
  const { token } = await farm.addToken({ kind: 'embed' });
  const scripts: string[] = [];
  page.on('request', (request) => scripts.push(request.url()));

  // The first answer, and the request that the server then holds.
  const onePoll = ['/api/dashboard/summary', '/api/dashboard/summary'];
  const providers = [0, 4, 8, 12, 16].map((first) => {
    const cards = ids.slice(first, first + 4).map(card);
    // As snippets differ: one leaves the server to the script, and one spells it with a slash.
    const address = first === 0 ? '' : `server="${server.url}${first === 4 ? '/' : ''}"`;
    return `<farm-provider ${address} token="${token}">${cards.join('')}</farm-provider>`;
  });
  const held = page.waitForRequest(/since=/);
  await partnerPage.open(providers.join(''));
  await expect(temperatureIn(page)).toHaveCount(20);
  await held;
  expect(partnerPage.calls).toEqual(onePoll);
  expect(scripts.filter((url) => /chart|table/.test(url))).toEqual([]);

  const givenUp = page.waitForEvent('requestfailed');
  await page.locator('farm-provider').evaluateAll((all) => {
    for (const provider of all) provider.replaceChildren();
  });
  await givenUp;
  await page.clock.install();
  await houses[0].send({ temperature: 36 });
  await page.clock.runFor(120_000);
  expect(partnerPage.calls).toEqual(onePoll);
});

test('early properties, a second script, a late provider, a move and a shadow root all work', async ({
  page,
  farm,
  partnerPage,
}) => {
  await (await farm.addDevice({ device_id: 'one' })).send({ temperature: 21.5 });
  await (await farm.addDevice({ device_id: 'two', name: 'Second' })).send({ temperature: 27.5 });
  const { token } = await farm.addToken({ kind: 'embed' });
  await partnerPage.open('<farm-device-card></farm-device-card><section></section>', { head: '' });
  const widget = await page.locator('farm-device-card').elementHandle();

  await widget.evaluate(async (element, script) => {
    element.deviceId = 'one';
    await import(script);
    await import(`${script}?again`);
  }, partnerPage.script);
  await expect(page.locator('[data-problem="no_provider"]')).toBeVisible();

  await page.evaluate((token) => {
    document.body.append(Object.assign(document.createElement('farm-provider'), { token }));
  }, token);
  await expect(temperatureIn(page)).toContainText('21.5');
  expect(await page.content()).not.toContain(token);

  const drawn = await temperatureIn(page).elementHandle();
  await widget.evaluate((element) => {
    document.querySelector('section').attachShadow({ mode: 'open' }).append(element);
  });
  await expect(temperatureIn(page, 'section')).toContainText('21.5');
  expect(await drawn.evaluate((node) => node.isConnected), 'not remounted').toBe(true);

  await widget.evaluate((element) => element.setAttribute('device-id', 'two'));
  await expect(temperatureIn(page)).toContainText('27.5');
  await page.evaluate(() => {
    addEventListener('farm-device-select', ({ detail }) => {
      document.title = detail.deviceId;
    });
  });
  await page.getByRole('button', { name: 'Second' }).click();
  await expect(page).toHaveTitle('two');

  await widget.evaluate((element) => element.removeAttribute('device-id'));
  await expect(page.locator('[data-problem="missing_attribute"]')).toBeVisible();
});

test('two providers show two farms, and revoking a token empties only its own', async ({
  page,
  api,
  partnerPage,
  browserConsole,
}) => {
  browserConsole.allow(/status of 401/);
  async function addFarm(id: string, temperature: number) {
    const farm = await api.addFarm();
    await (await farm.addDevice({ device_id: 'house' })).send({ ...GOOD_AIR, temperature });
    const access = await farm.addToken({ kind: 'embed' });
    const widgets = `${card('house')}<farm-data-table></farm-data-table><farm-chart></farm-chart>`;
    return {
      html: `<farm-provider id="${id}" token="${access.token}">${widgets}</farm-provider>`,
      revoke: () => farm.delete(`/access-tokens/${access.id}`),
    };
  }
  const [north, south] = [await addFarm('north', 21.5), await addFarm('south', 27.5)];
  await partnerPage.open(north.html + south.html);
  await expect(page.locator('#north farm-data-table tbody')).toContainText('21.5');
  await expect(temperatureIn(page, '#north farm-device-card')).toContainText('21.5');

  await north.revoke();
  await expect(page.locator('#north [data-problem="token_refused"]')).toHaveCount(3);
  await expect(page.locator('#north').getByText('21.5')).toHaveCount(0);
  await expect(temperatureIn(page, '#south farm-device-card')).toContainText('27.5');
});

test('a token is replaced, or renewed by a function, with no flicker', async ({
  page,
  farm,
  partnerPage,
  browserConsole,
}) => {
  browserConsole.allow(/status of 401/);
  const house = await farm.addDevice({ device_id: 'one' });
  await house.send();
  const issued: string[] = [];
  async function issue() {
    const { id, token } = await farm.addToken({ kind: 'embed' });
    issued.push(id);
    return token;
  }
  await page.exposeFunction('issue', issue);
  await partnerPage.open(`<farm-provider token="${await issue()}">${card('one')}</farm-provider>`);
  const drawn = await temperatureIn(page).elementHandle();
  await drawn.evaluate((tile) => {
    window.statuses = [];
    const observer = new MutationObserver(() => window.statuses.push(tile.dataset.status));
    observer.observe(tile, { attributeFilter: ['data-status'] });
  });

  const held = page.waitForResponse(/dashboard\/summary/);
  await page.locator('farm-provider').evaluate((provider) => {
    provider.token = () => window.issue();
  });
  await held;
  for (const id of issued.slice(0, 2)) await farm.delete(`/access-tokens/${id}`);
  await house.send({ temperature: 36 });

  await expect(temperatureIn(page)).toHaveAttribute('data-status', 'high');
  expect(issued).toHaveLength(3);
  expect(await drawn.evaluate((tile) => [tile.isConnected, window.statuses])).toEqual([
    true,
    ['high'],
  ]);
});
