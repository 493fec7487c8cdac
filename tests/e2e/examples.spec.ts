import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { expect } from '@playwright/test';
import { build } from 'vite';
import { GOOD_AIR } from '../support/api';
import { test as base, temperatureIn } from './partner-page';

const EXAMPLES = resolve(import.meta.dirname, '../../examples');

/** `link` is the ending that the demo prints, for a farm with the demo's ids. */
const test = base.extend<{ link: string }>({
  link: async ({ farm, server }, use) => {
    await (await farm.addDevice({ device_id: 'house-1' })).send({ ...GOOD_AIR, temperature: 21.5 });
    await (await farm.addDevice({ device_id: 'house-2' })).send({ ...GOOD_AIR, temperature: 35.5 });
    const { token } = await farm.addToken({ kind: 'embed' });
    await use(`#server=${server.url}&token=${token}`);
  },
});

test('the plain portals show each house', async ({ page, partner, link }) => {
  await page.goto(`${partner.url}/portal/${link}`);
  await expect(temperatureIn(page)).toContainText(['21.5', '35.5']);

  await page.goto(`${partner.url}/own-look/${link}`);
  await expect(page.locator('.temperature [part~="value"]')).toContainText(['21.5', '35.5']);
  await expect(page.locator('li:has(farm-status:state(high))')).toContainText('house-2');
  const steps = await page.evaluate(() => history.length);
  await page.getByRole('listitem').getByRole('button', { name: 'house-2' }).click();
  await expect(temperatureIn(page)).toContainText('35.5');
  await expect(page.frameLocator('iframe').locator('[part~="subtitle"]')).toContainText('house-2');
  await expect(page.locator('iframe')).toHaveAttribute('style', /height: \d+px/);
  expect(await page.evaluate(() => history.length)).toBe(steps);
});

test('the Arabic portal is in Arabic', async ({ page, partner, link }) => {
  await page.goto(`${partner.url}/arabic/${link}`);
  await expect(page.locator('farm-alerts [dir="rtl"] [part~="alert"]')).toContainText('الحرارة');
  await expect(page.locator('farm-data-table tbody')).toContainText('35.5');
});

for (const framework of ['react', 'vue']) {
  test(`the ${framework} example builds, and follows an event`, async ({ page, partner, link }) => {
    const { output } = await build({
      root: resolve(EXAMPLES, framework),
      base: '/built/',
      logLevel: 'error',
      build: { write: false, minify: false },
    });
    for (const file of output) {
      const headers = file.type === 'chunk' ? { 'content-type': 'text/javascript' } : {};
      partner.add(`/built/${file.fileName}`, file.code ?? file.source, headers);
    }
    // A newcomer opens the address that Vite prints, and only then adds the ending.
    await page.goto(`${partner.url}/built/index.html`);
    await expect(page.locator('farm-alerts [data-problem]')).toBeVisible();
    await page.goto(`${partner.url}/built/index.html${link}`);
    await expect(temperatureIn(page)).toContainText('21.5');
    await page.locator('farm-alerts').getByRole('button', { name: 'house-2' }).click();
    await expect(temperatureIn(page)).toContainText('35.5');
    await expect(page.locator('farm-chart canvas, [part="score"]').first()).toBeVisible();
  });
}

test('the token server shows a house without giving away its issuer token', async ({
  page,
  farm,
  server,
}) => {
  await (await farm.addDevice({ device_id: 'house-1' })).send({ temperature: 21.5 });
  const issuer = await farm.addToken({ kind: 'issuer' });
  const env = { FARM_SERVER: server.url, FARM_ISSUER_TOKEN: issuer.token, PORT: '0' };
  const child = spawn(process.execPath, [resolve(EXAMPLES, 'token-server/server.js')], { env });
  try {
    const [line] = await once(child.stdout, 'data');
    const summary = page.waitForRequest(/dashboard\/summary/);
    await page.goto(String(line).replace('Open ', '').trim());
    await expect(temperatureIn(page)).toContainText('21.5');
    expect(JSON.stringify([await page.content(), (await summary).headers()])).not.toContain(
      issuer.token,
    );
  } finally {
    child.kill();
  }
});
