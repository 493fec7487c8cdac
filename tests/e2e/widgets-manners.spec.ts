import { expect, type Page } from '@playwright/test';
import { GOOD_AIR } from '../support/api';
import { expectAccessible } from '../support/page-checks';
import { temperatureIn, test, WIDGET_TAGS } from './partner-page';

const HOSTILE_CSS = `html { font-size: 40px }
  * { color: lime !important; font: italic 900 5px/9 cursive !important; letter-spacing: 1em;
      text-transform: uppercase; box-sizing: content-box; white-space: pre; text-align: right }
  div, section, table, canvas, button, .card, .farm-root { display: none !important }`;

const allWidgets = (id: string) =>
  WIDGET_TAGS.map((tag) => `<${tag} device-id="${id}"></${tag}>`).join('');

async function expectAllShown(page: Page) {
  await expect(temperatureIn(page)).toHaveAttribute('data-status', 'high');
  await expect(page.locator('farm-alerts [part~="alert-critical"]')).toBeVisible();
  await expect(page.locator('farm-chart canvas').first()).toBeVisible();
  await expect(page.locator('farm-health-card [part="score"]')).toBeVisible();
  await expect(page.locator('farm-data-table tbody')).toContainText('35.5');
}

const pageState = () => ({
  sheets: [document.styleSheets.length, document.adoptedStyleSheets.length, document.fonts.size],
  storage: [{ ...localStorage }, { ...sessionStorage }, document.cookie],
  root: document.documentElement.cloneNode().outerHTML,
  outside: [document.head.innerHTML, document.body.children.length, location.href],
});

/** The type of every piece of text in the widgets. */
const lettering = () =>
  [...document.querySelectorAll('farm-provider > *')].map((widget) => [
    ...new Set(
      [...widget.shadowRoot.querySelectorAll('[part]')].map((part) => {
        const { font, fontSize, color, letterSpacing, textTransform } = getComputedStyle(part);
        return [font, fontSize, color, letterSpacing, textTransform].join();
      }),
    ),
  ]);

test('all five look the same on a hostile page, and leave its styles and storage alone', async ({
  page,
  farm,
  partner,
  partnerPage,
}) => {
  await (await farm.addDevice({ device_id: 'one' })).send({ ...GOOD_AIR, temperature: 35.5 });
  const { token } = await farm.addToken({ kind: 'embed', origins: [partner.url] });
  const body = `<farm-provider token="${token}">${allWidgets('one')}</farm-provider>`;
  await partnerPage.open(`<h1>Partner</h1>${body}`);
  await expectAllShown(page);
  await expect(page.locator('[part="subtitle"]').getByText('one', { exact: true })).toHaveCount(3);
  await expectAccessible(page);
  const plain = await page.evaluate(lettering);
  const heightOfAlerts = async () => (await page.locator('farm-alerts').boundingBox()).height;
  const plainHeight = await heightOfAlerts();

  const css = partner.add('/hostile.css', HOSTILE_CSS, { 'content-type': 'text/css' });
  await partnerPage.open(body, { head: `<link rel="stylesheet" href="${css}">`, doctype: '' });
  await page.evaluate(() => localStorage.setItem('token', "the partner's own"));
  const before = await page.evaluate(pageState);
  await page.evaluate((script) => import(script), partnerPage.script);

  await expectAllShown(page);
  expect(await page.evaluate(lettering)).toEqual(plain);
  await expect.poll(heightOfAlerts, 'with no doctype').toBe(plainHeight);
  expect(await page.evaluate(pageState)).toEqual(before);
});

test('each fits 280 px in Arabic, and has only the parts that the manifest lists', async ({
  page,
  farm,
  server,
  partnerPage,
}) => {
  const name = 'عنبر التسمين الشمالي الكبير بجوار مخزن العلف';
  const house = await farm.addDevice({ device_id: 'one', name });
  const minutesAgo = (minutes: number) => ({
    ...GOOD_AIR,
    timestamp: Date.now() - minutes * 60_000,
  });
  await house.sendHistory(Array.from({ length: 60 }, (_, step) => minutesAgo(step + 1)));
  await house.send({ ...GOOD_AIR, temperature: 35.5, humidity: null });
  const { token } = await farm.addToken({ kind: 'embed' });
  await page.setViewportSize({ width: 1200, height: 800 });
  const widgets = allWidgets('one').replace('<farm-chart', '<farm-chart controls');
  await partnerPage.open(`<farm-provider token="${token}">${widgets}</farm-provider>`, {
    html: 'lang="ar" dir="rtl"',
  });
  await page.locator('main').evaluate((main) => main.style.setProperty('width', '280px'));
  await expectAllShown(page);

  const manifest = await (await fetch(`${server.url}/widgets/custom-elements.json`)).json();
  for (const { tagName, cssParts } of manifest.modules[0].declarations.slice(1)) {
    if (!WIDGET_TAGS.includes(tagName)) continue;
    const widget = page.locator(tagName);
    await expect(widget.locator('.farm-root')).toHaveAttribute('dir', 'rtl');
    await expect.poll(() => widget.evaluate((host) => host.scrollWidth), tagName).toBe(280);
    const parts = await widget
      .locator('[part]')
      .evaluateAll((all) => all.map((one) => one.part[0]));
    expect(
      cssParts.map((part) => part.name),
      tagName,
    ).toEqual(expect.arrayContaining(parts));
  }
  await expect(page.locator('farm-data-table thead')).toContainText('الحرارة');
  const pager = await page.locator('[part="pager"]').boundingBox();
  for (const button of await page.locator('[part="pager"] button').all()) {
    const { x, height } = await button.boundingBox();
    expect(height).toBe(pager.height);
    expect(x).toBeGreaterThanOrEqual(pager.x);
  }
});

test('language, direction, theme and variables follow the page until they are set', async ({
  page,
  farm,
  partnerPage,
}) => {
  await (await farm.addDevice({ device_id: 'one' })).send();
  const { token } = await farm.addToken({ kind: 'embed' });
  await partnerPage.open(
    `<farm-provider token="${token}" theme="auto"><farm-health-card device-id="one"></farm-health-card></farm-provider>`,
  );
  const root = page.locator('.farm-root');
  const set = (selector: string, name: string, value: string) =>
    page
      .locator(selector)
      .evaluate((element, pair) => element.setAttribute(...pair), [name, value]);
  await expect(root).toContainText('Location');

  await set('html', 'lang', 'ar-EG');
  await expect(root).toContainText('الموقع');
  await expect(root).toHaveAttribute('dir', 'rtl');
  await set('html', 'dir', 'rtl');
  await set('farm-provider', 'lang', 'en');
  await expect(root).toContainText('Location');
  await expect(root).toHaveAttribute('dir', 'ltr');
  await set('farm-health-card', 'dir', 'rtl');
  await expect(root).toHaveAttribute('dir', 'rtl');

  await expect(root).toHaveAttribute('data-theme', 'light');
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(root).toHaveAttribute('data-theme', 'dark');
  await page.evaluate(() => document.body.style.setProperty('--farm-surface', 'rgb(1, 2, 3)'));
  await expect(page.locator('[part="card"]')).toHaveCSS('background-color', 'rgb(1, 2, 3)');
});

test('each mistake is told in place, and by an event', async ({
  page,
  farm,
  server,
  partnerPage,
  browserConsole,
}) => {
  browserConsole.allow(/Failed to load resource/);
  const { token } = await farm.addToken({ kind: 'embed' });
  const elsewhere = await farm.addToken({ kind: 'embed', origins: ['https://other.example'] });
  await page.addInitScript(() => {
    window.heard = [];
    for (const name of ['farm-error', 'farm-token-refused']) {
      addEventListener(name, (event) => window.heard.push(`${name} ${event.detail.code}`));
    }
  });
  await page.route(`${server.url}/down/**`, (route) => route.abort());
  const alerts = '<farm-alerts></farm-alerts>';
  const inside = (attributes: string, widget = alerts) =>
    `<farm-provider ${attributes}>${widget}</farm-provider>`;
  const cases = [
    ['several_providers', 'more than one', alerts],
    ['no_token', 'No access token', inside('')],
    ['token_refused', 'was refused', inside('token="wrong"')],
    ['origin_not_allowed', 'this website', inside(`token="${elsewhere.token}"`)],
    ['connection_lost', 'No connection', inside(`token="x" server="${server.url}/down"`)],
    [
      'device_not_found',
      'Device not found',
      inside(`token="${token}"`, '<farm-chart device-id="x"></farm-chart>'),
    ],
    [
      'missing_attribute',
      'device-id',
      inside(`token="${token}"`, '<farm-device-card></farm-device-card>'),
    ],
    [
      'bad_attribute',
      '24h, 7d, 30d',
      inside(`token="${token}"`, '<farm-chart range="2d"></farm-chart>'),
    ],
  ];
  await partnerPage.open(cases.map(([, , html]) => html).join(''));
  for (const [code, words] of cases) {
    await expect(page.locator(`[data-problem="${code}"]`)).toContainText(words);
  }
  expect((await page.evaluate(() => window.heard)).sort()).toEqual(
    [...cases.map(([code]) => `farm-error ${code}`), 'farm-token-refused invalid_token'].sort(),
  );
});
