/*
 * Adds and removes a `<farm-chart>` on a partner's page, and compares the page's memory at the end
 * with that at cycle 100, by when the browser has finished compiling the code.
 *
 *   npm run bench -- chart-soak [--leak] [--jit]
 */
import { createApi, GOOD_AIR } from '../support/api';
import { startBuiltServer } from '../support/built-server';
import { startPartnerSite } from '../support/partner-site';
import { growth, memoryOf, openSoakPage } from './support/browser';
import { type Run, scaled } from './support/figures';

const BASELINE_CYCLES = 100;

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

export async function measure(run: Run) {
  const leak = run.args.includes('--leak');
  const cycles = scaled(500, run, BASELINE_CYCLES + 10);
  const server = await startBuiltServer();
  run.defer(server.close);
  const partner = await startPartnerSite();
  run.defer(partner.close);
  const farm = await createApi(server.url, server.adminPassword).addFarm();
  const day = Array.from({ length: 288 }, (_, step) => ({
    ...GOOD_AIR,
    temperature: 24 + Math.sin(step / 9),
    timestamp: Date.now() - step * 300_000,
  }));
  await (await farm.addDevice()).sendHistory(day);
  const { token } = await farm.addToken({ kind: 'embed' });
  const page = await openSoakPage(run, 640, 480);
  const html = `<script type="module" src="${server.url}/widgets/farm-widgets.js"></script>
      <farm-provider token="${token}"></farm-provider>`;
  await page.goto(partner.add('/soak.html', html));

  await page.evaluate(cycleCharts, { count: BASELINE_CYCLES, leak });
  const first = await memoryOf(page);
  await page.evaluate(cycleCharts, { count: cycles - BASELINE_CYCLES, leak });
  const work = `A chart element added and removed ${cycles} times (÷ ${BASELINE_CYCLES})`;
  return growth(work, first, await memoryOf(page));
}
