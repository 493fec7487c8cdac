import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Page } from '@playwright/test';
import { CHROMIUM_FLAGS, findChromium } from '../../support/chromium';
import { type Figure, type Run, rounded } from './figures';

/** Longer than the store keeps a request that nothing watches. */
const SETTLE_MS = 2500;

export async function openPage(run: Run, width: number, height: number) {
  const executablePath = findChromium();
  if (!executablePath) throw new Error('This benchmark needs Chromium.');
  const browser = await chromium.launch({ executablePath, args: CHROMIUM_FLAGS });
  run.defer(() => browser.close());
  return browser.newPage({ viewport: { width, height } });
}

export type PageMemory = Record<string, number>;

/** After the garbage is collected. */
export async function memoryOf(page: Page): Promise<PageMemory> {
  await sleep(SETTLE_MS);
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  for (let pass = 0; pass < 3; pass += 1) await session.send('HeapProfiler.collectGarbage');
  const { metrics } = await session.send('Performance.getMetrics');
  await session.detach();
  return Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
}

/** Counts may grow a little, as a clock's digits come and go. */
const GROWTH_BOUNDS = [
  ['JSHeapUsedSize', 'heap bytes', 1.1],
  ['Nodes', 'nodes', 1.02],
  ['JSEventListeners', 'listeners', 1.02],
] as const;

export function growth(work: string, first: PageMemory, last: PageMemory): Figure[] {
  return GROWTH_BOUNDS.map(([key, name, atMost]) => ({
    work: `${work}: ${name}`,
    measured: `${rounded(last[key])}; ${rounded(first[key])}`,
    ratio: last[key] / first[key],
    atMost,
  }));
}
