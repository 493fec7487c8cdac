import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { createApi, type TestDevice } from '../support/api';
import { blankStretches, readInk } from '../support/chart-ink';
import { expectAccessible } from '../support/page-checks';
import { hasSharedData, NO_SHARED_DATA, sharedDataPath } from '../support/shared-data';
import { test as base } from './fixtures';

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;
const DEFAULT_LIMITS = { low: 20, high: 30 };

const test = base.extend<{ farm: Awaited<ReturnType<typeof openFarm>> }>({
  farm: async ({ server, partner, page }, use) => use(await openFarm(server, partner, page)),
});

test.use({ timezoneId: 'America/New_York', viewport: { width: 1280, height: 720 } });

async function openFarm(server, partner, page: Page) {
  const farm = await createApi(server.url, server.adminPassword).addFarm();
  await farm.put('/farm', { timezone: 'America/Sao_Paulo' });
  return {
    ...farm,
    /** Opens a partner's page, under a strict CSP, and gives the first of its charts, all with controls. */
    async show(body: string, lang = 'en') {
      const { token } = await farm.addToken({ kind: 'embed' });
      const charts = body.replaceAll('<farm-chart', '<farm-chart controls');
      const html = `<!doctype html><html lang="${lang}"><title>Charts</title>
        <script type="module" src="${server.url}/widgets/farm-widgets.js"></script>
        <main><farm-provider token="${token}" theme="light">${charts}</farm-provider></main>`;
      const policy = `default-src 'self' ${server.url}`;
      await page.goto(partner.add('/chart.html', html, { 'content-security-policy': policy }));
      return page.locator('farm-chart').first();
    },
  };
}

async function load(device: TestDevice, readings: unknown[]) {
  for (let start = 0; start < readings.length; start += 5000) {
    await device.sendHistory(readings.slice(start, start + 5000));
  }
}

/** A reading every `everyMs` for the last `spanMs`. */
function history(spanMs: number, everyMs: number, values: object) {
  const end = Math.floor(Date.now() / everyMs) * everyMs;
  return Array.from({ length: spanMs / everyMs }, (_, step) => ({
    timestamp: end - step * everyMs,
    ...values,
  }));
}

async function hover(chart, across: number) {
  const canvas = chart.locator('canvas').nth(1);
  const { width } = await canvas.boundingBox();
  await canvas.hover({ position: { x: width * across, y: 120 } });
  return chart.getByRole('tooltip');
}

test('a real log spans its 30 days, breaks at its gap, and plots none of its zeros', async ({
  farm,
}) => {
  test.skip(!hasSharedData, NO_SHARED_DATA);
  // Wide limits make the whole line green, and a zero would fall below the lower one.
  const house = await farm.addDevice({ device_id: 'house-1' });
  await farm.post('/flocks', {
    devices: ['house-1'],
    placed_on: '2023-08-16',
    ended_on: '2023-09-15',
    preset: 'custom',
    curve: [{ day: 0, target: 20 }],
    alarms: { below: 15, above: 20 },
  });
  const [, ...rows] = readFileSync(sharedDataPath('clean/house-30-days.csv'), 'utf8')
    .trim()
    .split('\n');
  const readings = rows.map((row) => {
    const [timestamp, temperature, humidity] = row.split(',');
    return { timestamp, temperature: Number(temperature), humidity: Number(humidity) };
  });
  await load(house, readings);
  const days = 'from="2023-08-16" to="2023-09-14"';
  const chart = await farm.show(`<farm-chart ${days}></farm-chart>`);

  await expect(chart.getByRole('img')).toHaveAccessibleName(
    /^Temperature from 16 Aug 2023, 00:00 to 14 Sept? 2023, 23:59\. Lowest 13\.75\s°C, average 25\.33\s°C, highest 34\.25\s°C\. 1 gap in/,
  );
  const across = (time: string) =>
    (Date.parse(`${time}-03:00`) - Date.parse('2023-08-16T00:00-03:00')) / (30 * DAY);
  const near = (time: string) => expect.closeTo(across(time), 2.3);
  await expect(async () => {
    const ink = await readInk(chart, { low: 5, high: 40 });
    expect(blankStretches(ink)).toEqual([
      { from: near('2023-09-01T17:41'), to: near('2023-09-01T21:58') },
      { from: near('2023-09-14T15:17'), to: 1 },
    ]);
    expect(ink.green).toEqual({
      min: expect.closeTo(13.75, -0.3),
      max: expect.closeTo(34.25, -0.3),
    });
  }).toPass({ timeout: 15_000 });

  await chart.evaluate((element) => element.setAttribute('sensor', 'humidity'));
  await expect(chart.getByRole('img')).toHaveAccessibleName(
    /Lowest 32\s%, average 65\.66\s%, highest 99\s%/,
  );
});

test('two minutes at 39 °C in thirty days at 24 °C are drawn, in red, even on a phone', async ({
  farm,
  page,
}) => {
  const house = await farm.addDevice({ device_id: 'house-1', name: 'North' });
  const readings = history(30 * DAY, 5 * MINUTE, { temperature: 24 });
  const middle = readings[readings.length / 2].timestamp;
  const spike = [1, 2].map((minute) => ({ timestamp: middle + minute * MINUTE, temperature: 39 }));
  await load(house, [...readings, ...spike]);
  const chart = await farm.show('<farm-chart device-id="house-1" range="30d"></farm-chart>');

  for (const width of [1280, 296]) {
    await page.setViewportSize({ width, height: 720 });
    await expect(async () => {
      const ink = await readInk(chart, DEFAULT_LIMITS);
      expect(ink.greenColumns.length).toBeLessThan(width);
      expect(ink.red.max).toBeCloseTo(39, -0.3);
      expect(blankStretches(ink)).toEqual([]);
    }).toPass({ timeout: 15_000 });
    await expect(await hover(chart, 0.5)).toContainText(/Highest39\.00 °C.*North · house-1/);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
  await expect(chart.getByRole('listitem')).toHaveText(['High Alarm 30 °C', 'Low Alarm 20 °C']);

  // The newest week has no spike, and comes in five-minute buckets instead of fifteen.
  await page.setViewportSize({ width: 1280, height: 720 });
  const finer = page.waitForResponse(/interval=30s/);
  await chart.getByRole('button', { name: 'Zoom in' }).click({ clickCount: 2 });
  await expect(chart.getByRole('img')).toHaveAccessibleName(/highest 24\s°C/);
  await finer;
  let across = 0.3;
  await expect(async () => {
    across += 0.013;
    await hover(chart, across);
    await expect(chart.getByRole('tooltip')).toContainText(/:(05|10|20|25|35|40|50|55)24/, {
      timeout: 100,
    });
  }).toPass();
});

test("a lone reading is visible, at the farm's time, and a custom range finds it", async ({
  farm,
}) => {
  const house = await farm.addDevice();
  await load(house, [{ timestamp: '2024-05-10T18:00:00-03:00', temperature: 25.5 }]);
  const chart = await farm.show('<farm-chart></farm-chart>');
  await expect(chart.getByText('No Data Available', { exact: true })).toBeVisible();
  await chart.getByRole('button', { name: 'Try 30 Days Range' }).click();
  await expect(chart.getByLabel('Time range')).toHaveValue('30d');

  await chart.getByRole('button', { name: 'Custom Range' }).click();
  const apply = chart.getByRole('button', { name: 'Apply' });
  await chart.getByLabel('From').fill('2024-05-10');
  await expect(apply).toBeDisabled();
  await chart.getByLabel('To', { exact: true }).fill('2024-05-09');
  await expect(chart.getByRole('alert')).toContainText('cannot be earlier');
  await chart.getByLabel('To', { exact: true }).fill('2024-05-10');
  await apply.click();
  await expect
    .poll(async () => (await readInk(chart, DEFAULT_LIMITS)).green.max)
    .toBeCloseTo(25.5, 0);
  await expect(await hover(chart, 0.75)).toContainText('10 May 2024 · 18:0025.50 °C');

  await chart.getByLabel('Time range').selectOption('7d');
  await expect(apply).toBeHidden();
  await expect(chart.getByText('No Data Available', { exact: true })).toBeVisible();
});

test('the wheel scrolls the page, Ctrl zooms, and the zoom outlasts a refresh', async ({
  farm,
  page,
  browserConsole,
}) => {
  const house = await farm.addDevice();
  await load(house, history(DAY, 10 * MINUTE, { temperature: 24 }));
  browserConsole.allow(/ERR_FAILED/);
  await page.route(/startDate=2001/, (route) => route.abort());
  const chart = await farm.show(
    `<farm-chart></farm-chart>${'<br>'.repeat(80)}<farm-chart from="2001-01-01"></farm-chart>`,
  );
  const reset = chart.getByRole('button', { name: 'Reset zoom' });
  await hover(chart, 0.3);
  await page.mouse.wheel(0, 20);
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(20);
  await expect(reset).toBeDisabled();
  await page.keyboard.down('Control');
  await page.mouse.wheel(0, -200);
  await page.keyboard.up('Control');
  await expect(reset).toBeEnabled();

  await house.send({ temperature: 28 });
  // Retry on the chart that failed refetches all that the page shows.
  const refetched = page.waitForResponse(/interval=minute/);
  await page.getByRole('button', { name: 'Retry' }).dispatchEvent('click');
  await (await refetched).finished();
  await expect(chart.getByRole('img')).toHaveAccessibleName(/highest 24\s°C/);
  await expect(reset).toBeEnabled();
  await reset.click();
  await expect(reset).toBeDisabled();
  await expect(chart.getByRole('img')).toHaveAccessibleName(/highest 28\s°C/);
});

test("a device's four charts share a request, which Retry repeats with no reload", async ({
  farm,
  page,
  browserConsole,
}) => {
  const house = await farm.addDevice();
  await house.send();
  browserConsole.allow(/ERR_FAILED/);
  const requests: string[] = [];
  await page.route('**/readings?*', (route) =>
    requests.push(route.request().url()) === 1 ? route.abort() : route.continue(),
  );
  const sensors = ['temperature', 'humidity', 'co2', 'ammonia'];
  const chart = await farm.show(
    sensors.map((name) => `<farm-chart sensor="${name}"></farm-chart>`).join(''),
  );
  await expect(page.getByText('Error Loading Chart')).toHaveCount(4);
  page.on('load', () => requests.push('reload'));
  await chart.getByRole('button', { name: 'Retry' }).click();
  await expect(page.getByRole('img')).toHaveCount(4);
  expect(requests).toHaveLength(2);
});

test('all devices get a line and a name, and fullscreen closes by button or Escape', async ({
  farm,
  page,
}) => {
  for (const [name, temperature] of [
    ['North', 22],
    ['<b>South</b>', 28],
  ] as const) {
    await load(
      await farm.addDevice({ device_id: `house-${temperature}`, name }),
      history(DAY, 10 * MINUTE, { temperature }),
    );
  }
  const chart = await farm.show('<farm-chart></farm-chart>');
  await expect(await hover(chart, 0.5)).toContainText('<b>South</b>28.00 °CNorth22.00 °C');
  await chart.getByRole('button', { name: 'North' }).click();
  await expect(chart.getByRole('img')).toHaveAccessibleName(/highest 22\s°C/);
  await expectAccessible(page, 'farm-chart');

  const [open, dialog] = [
    chart.getByRole('button', { name: 'Fullscreen', exact: true }),
    chart.getByRole('dialog'),
  ];
  await chart.getByRole('button', { name: 'Zoom in' }).click();
  await open.click();
  await expect(dialog.getByRole('button', { name: 'Reset zoom' })).toBeEnabled();
  await expect(dialog.getByRole('button', { name: 'North' })).toHaveAttribute(
    'aria-pressed',
    'true',
  );
  expect(await dialog.boundingBox()).toEqual({ x: 0, y: 0, width: 1280, height: 720 });
  await page.keyboard.press('Escape');
  await expect(chart.locator('dialog')).toHaveCount(0);
  await expect(open).toBeFocused();
  await open.click();
  await dialog.getByRole('button', { name: 'Exit fullscreen' }).click();
  await expect(chart.locator('dialog')).toHaveCount(0);
});

test('in Arabic, time still runs left to right', async ({ farm, page }) => {
  await load(await farm.addDevice(), history(DAY / 2, 10 * MINUTE, { temperature: 24 }));
  const chart = await farm.show('<farm-chart></farm-chart>', 'ar');
  await expect(chart.getByRole('img')).toHaveAccessibleName(/لا انقطاع في القراءات/);
  await expect
    .poll(async () => blankStretches(await readInk(chart, DEFAULT_LIMITS))[0])
    .toEqual({ from: 0, to: expect.closeTo(0.5, 1) });
  await expect(chart.getByRole('link', { name: /TradingView/ })).toHaveAttribute(
    'href',
    'https://www.tradingview.com/',
  );
  await expectAccessible(page, 'farm-chart');
});

test('a chart that is removed lets go of its canvases', async ({ farm, page, context }) => {
  await (await farm.addDevice()).send();
  const chart = await farm.show('<farm-chart></farm-chart>');
  await expect(chart.getByRole('img')).toBeVisible();
  const devTools = await context.newCDPSession(page);
  async function nodesAfter(cycles: number) {
    for (let cycle = 0; cycle < cycles; cycle += 1) {
      await page.evaluate(async () => {
        const added = document.createElement('farm-chart');
        document.querySelector('farm-provider')?.append(added);
        while (!added.shadowRoot?.querySelector('canvas')) await new Promise(requestAnimationFrame);
        added.remove();
        await new Promise(requestAnimationFrame);
      });
    }
    await devTools.send('HeapProfiler.collectGarbage');
    return (await devTools.send('Memory.getDOMCounters')).nodes;
  }
  const before = await nodesAfter(3);
  // One chart that stayed would hold well over a hundred nodes.
  expect(await nodesAfter(12)).toBeLessThan(before + 200);
});
