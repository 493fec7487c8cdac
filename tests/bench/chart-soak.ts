/*
 * Adds and removes a `<farm-chart>` on a partner's page, and compares the page's memory at the end
 * with that at cycle 100, by when the browser has finished compiling the code.
 *
 *   npm run bench -- chart-soak [--leak]
 */
import { chromium, type Page } from '@playwright/test';
import { createApi, GOOD_AIR } from '../support/api';
import { startBuiltServer } from '../support/built-server';
import { CHROMIUM_FLAGS, findChromium } from '../support/chromium';
import { startPartnerSite } from '../support/partner-site';

const BASELINE_CYCLES = 100;
const CYCLES = 500;
const BOUNDS = { JSHeapUsedSize: 1.1, Nodes: 1.02, JSEventListeners: 1.02 };

/** Runs in the page. A leak keeps hold of every canvas, as a chart never removed would. */
async function cycleCharts({ count, leak }: { count: number; leak: boolean }) {
  for (let cycle = 0; cycle < count; cycle += 1) {
    const chart = document.createElement('farm-chart');
    document.body.append(chart);
    while (!chart.shadowRoot?.querySelector('canvas')) await new Promise(requestAnimationFrame);
    const canvas = chart.shadowRoot.querySelector('canvas');
    if (leak) addEventListener('resize', canvas.getContext.bind(canvas, '2d'));
    chart.remove();
    await new Promise(requestAnimationFrame);
  }
}

async function measure(page: Page): Promise<Record<string, number>> {
  await page.waitForTimeout(2500);
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  for (let pass = 0; pass < 3; pass += 1) await session.send('HeapProfiler.collectGarbage');
  const { metrics } = await session.send('Performance.getMetrics');
  await session.detach();
  return Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
}

export async function main(args: string[]): Promise<boolean> {
  const executablePath = findChromium();
  if (!executablePath) return false;
  const leak = args.includes('--leak');
  const server = await startBuiltServer();
  const partner = await startPartnerSite();
  const browser = await chromium.launch({ executablePath, args: CHROMIUM_FLAGS });
  try {
    const farm = await createApi(server.url, server.adminPassword).addFarm();
    const day = Array.from({ length: 288 }, (_, step) => ({
      ...GOOD_AIR,
      temperature: 24 + Math.sin(step / 9),
      timestamp: Date.now() - step * 300_000,
    }));
    await (await farm.addDevice()).sendHistory(day);
    const { token } = await farm.addToken({ kind: 'embed' });
    const page = await browser.newPage({ viewport: { width: 640, height: 480 } });
    const html = `<script type="module" src="${server.url}/widgets/farm-widgets.js"></script>
      <farm-provider token="${token}"></farm-provider>`;
    await page.goto(partner.add('/soak.html', html));

    await page.evaluate(cycleCharts, { count: BASELINE_CYCLES, leak });
    const first = await measure(page);
    await page.evaluate(cycleCharts, { count: CYCLES - BASELINE_CYCLES, leak });
    const last = await measure(page);
    console.log(`Figure, at cycle ${BASELINE_CYCLES}, at ${CYCLES}, ratio (bound)`);
    const verdicts = Object.entries(BOUNDS).map(([name, bound]) => {
      const ratio = last[name] / first[name];
      console.log(`${name}, ${first[name]}, ${last[name]}, ${ratio.toFixed(3)} (${bound})`);
      return ratio <= bound;
    });
    return verdicts.every(Boolean);
  } finally {
    await browser.close();
    await partner.close();
    await server.close();
  }
}
