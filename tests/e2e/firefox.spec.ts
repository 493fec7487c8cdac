// It finds things by role, name and the values' marks, so that a new look does not break it.
import { expect } from '@playwright/test';
import { GOOD_AIR } from '../support/api';
import { type Firefox, findFirefox, startFirefox } from '../support/firefox';
import { test as base } from './fixtures';

const FIREFOX = findFirefox();
const TAB = '\uE004';
const ENTER = '\uE007';

interface House {
  id: string;
  /** Selects its temperature, while that has this status. */
  at(status: string): string;
  heat(): Promise<unknown>;
}

const test = base.extend<{ house: House }>({
  house: async ({ farm }, use) => {
    const device = await farm.addDevice({ name: 'North' });
    await device.sendHistory(
      [50, 35, 20, 5].map((minutes) => ({ ...GOOD_AIR, timestamp: Date.now() - minutes * 60_000 })),
    );
    await device.send({ ...GOOD_AIR, temperature: 25.5 });
    await use({
      id: device.houseId,
      at: (status) =>
        `[data-house="${device.houseId}"][data-metric="temperature"][data-status="${status}"]`,
      heat: () => device.send({ ...GOOD_AIR, temperature: 36.5 }),
    });
  },
});

let firefox: Firefox;
const shown = (host: string, selector: string) =>
  expect.poll(() => firefox.texts(host, selector), `${selector} in ${host}`);

test.skip(FIREFOX === null, 'Firefox is not installed');
test.beforeAll(async () => {
  firefox = await startFirefox(FIREFOX);
});
test.afterEach(() => expect(firefox.problems.splice(0), "Firefox's console").toEqual([]));
test.afterAll(() => firefox?.close());

test("every element, and a frame, follow a house on a partner's page", async ({
  farm,
  house,
  server,
  partner,
}) => {
  const { token, frameUrl } = await farm.addToken({ kind: 'embed', origins: [partner.url] });
  const signs = {
    'farm-value': house.at('normal'),
    'farm-status': '[data-status="normal"]',
    'farm-overview': house.at('normal'),
    'farm-house-card': house.at('normal'),
    'farm-sparkline': house.at('normal'),
    'farm-device-card': house.at('normal'),
    'farm-alerts': '[role="status"][data-tone="ok"]',
    'farm-chart': 'canvas',
    'farm-health-card': '[part="score"]',
    'farm-data-table': 'tbody tr',
  };
  const widgets = Object.keys(signs).map((tag) => `<${tag} house-id="${house.id}"></${tag}>`);
  const scripts = ['widgets', 'frames'].map(
    (name) => `<script type="module" src="${server.url}/widgets/farm-${name}.js"></script>`,
  );
  const html = `<!doctype html>${scripts.join('')}
    <iframe height="1" src="${frameUrl}&widget=farm-device-card&house-id=${house.id}"></iframe>
    <farm-provider token="${token}">${widgets.join('')}</farm-provider>`;
  await firefox.goto(partner.add('/page.html', html));
  for (const [tag, sign] of Object.entries(signs)) await shown(tag, sign).not.toBe('');
  const frameHeight = () => document.querySelector('iframe').clientHeight;
  await expect.poll(() => firefox.evaluate(frameHeight, [])).toBeGreaterThan(200);

  await house.heat();
  await shown('farm-value:state(high)', house.at('high')).toContain('36.5');
  await shown('farm-alerts', 'li').toContain('Temperature too high');
  await expect
    .poll(() => firefox.textsInFrame('farm-device-card', house.at('high')))
    .toContain('36.5');
});

test('the kiosk shows a house, and then its heat', async ({ farm, house, server }) => {
  const { token } = await farm.addToken({ kind: 'display' });
  await firefox.goto(`${server.url}/kiosk#token=${token}`);
  await shown('body', house.at('normal')).toContain('25.5');
  await house.heat();
  await shown('body', house.at('high')).toContain('36.5');
});

test('a grower signs in, sees an alarm, answers it and opens the charts', async ({
  farm,
  house,
  server,
}) => {
  await firefox.goto(server.url);
  await firefox.click('textbox', 'Username');
  await firefox.type(farm.username + TAB + farm.password + ENTER);
  await shown('body', house.at('normal')).toContain('25.5');

  await house.heat();
  await shown('body', house.at('high')).toContain('36.5');
  await firefox.click('button', 'Acknowledge');
  await firefox.click('textbox', 'Note (optional)');
  await firefox.type(`Fans on${ENTER}`);
  await expect
    .poll(async () => (await farm.summary()).alarms)
    .toMatchObject([{ acknowledged_note: 'Fans on' }]);

  await firefox.click('link', 'Charts');
  await shown('body', '[data-sensor="temperature"] canvas').not.toBe('');
});
