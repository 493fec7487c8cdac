/* From sending a hot reading until the kiosk has painted its alarm, on a server with a whole fleet. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { createCaller, GOOD_AIR } from '../../support/api';
import { openPage } from './browser';
import { type Figure, percentile, type Run, rounded, scaled } from './figures';
import { keepReporting, keepWaiting, startFleet } from './fleet';
import { cpuSeconds, residentMb } from './store';

export const POLL_MS = 30_000;
/** Further behind than this, the devices are not being served at their pace. */
const MAX_LAG_MS = 1000;
/** A house's third alarm of one kind would be unsteady, and stay open. */
const BAD_AIR = [{ temperature: 38 }, { ammonia: 60 }, { co2: 5000 }];
const TAKE_OVER = '.slide-grid[role=alert]';

/** Runs in the page. A task queued from a frame's callback runs after that frame is painted. */
function watchFor(selector: string) {
  const paintedAt = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error('No alarm was painted in a minute.')), 60_000);
    const observer = new MutationObserver(() => {
      if (!document.querySelector(selector)) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
    });
    observer.observe(document.body, { childList: true, subtree: true });
  });
  return { paintedAt };
}

export async function alarmDelay(
  page: Page,
  url: string,
  key: string,
  selector = TAKE_OVER,
  bad: object = BAD_AIR[0],
) {
  const house = createCaller(url, key);
  const watch = await page.evaluateHandle(watchFor, selector);
  const sentAt = Date.now();
  await house.post('/ingest', { ...GOOD_AIR, ...bad });
  const delay = Number(await watch.evaluate(({ paintedAt }) => paintedAt)) - sentAt;
  await house.post('/ingest', GOOD_AIR);
  await page.locator(selector).waitFor({ state: 'detached' });
  await sleep(200 + (sentAt % 250));
  return delay;
}

export async function showKiosk(page: Page, url: string, token: string) {
  await page.goto('about:blank');
  await page.evaluate((address) => location.assign(address), `${url}/kiosk#token=${token}`);
  await page.locator('[data-metric]').first().waitFor();
  // Until the other displays have all asked once.
  await sleep(12_000);
}

/** Every device reports and every display waits. The alarms are in the first farm's houses, in turn. */
export async function runFleet(run: Run, devices: number, databaseUrl?: string) {
  const { ours, farms, crowd, keys } = await startFleet(run, devices, databaseUrl);
  const { url, pid } = ours;
  const displays = farms.flatMap((farm) => farm.displays);
  const reporting = keepReporting(url, [...keys, ...ours.keys]);
  run.defer(reporting.stop);
  // A device's first message costs several of its later ones.
  await sleep(POLL_MS * Math.max(run.scale, 0.1));
  for (let waits = 0; waits < 120 && reporting.lagMs() > MAX_LAG_MS; waits += 1) await sleep(1000);
  if (reporting.lagMs() > MAX_LAG_MS)
    throw new Error(
      `With no display yet, the devices are ${Math.round(reporting.lagMs())} ms behind.`,
    );

  const page = await openPage(run, 1920, 1080);
  const stopWaiting = keepWaiting(url, displays.slice(1));
  run.defer(stopWaiting);
  await showKiosk(page, url, displays[0]);
  const load = `${rounded(keys.length)} devices and ${rounded(displays.length)} displays`;

  async function measureCost(atMostMb?: number): Promise<Figure> {
    const [before, seconds] = [cpuSeconds(pid), (POLL_MS / 1000) * Math.max(run.scale, 0.1)];
    await sleep(seconds * 1000);
    const [cores, memoryMb] = [(cpuSeconds(pid) - before) / seconds, residentMb(pid)];
    return {
      work: `The server's memory and processor with ${load}${atMostMb ? ` (÷ ${atMostMb} MB)` : ''}`,
      measured: `${rounded(memoryMb)} MB; ${rounded(cores)} of a core`,
      ...(atMostMb && { ratio: memoryMb / atMostMb, atMost: 1 }),
    };
  }

  let raised = 0;

  /** The 95th percentile. */
  async function measureDelay(alarms = 40) {
    const delays: number[] = [];
    for (const own = farms[0].keys; delays.length < scaled(alarms, run, 3); raised += 1) {
      const bad = BAD_AIR[Math.floor(raised / own.length) % BAD_AIR.length];
      reporting.spare(own[raised % own.length]);
      delays.push(await alarmDelay(page, url, own[raised % own.length], TAKE_OVER, bad));
    }
    reporting.spare(null);
    const lagMs = Math.round(reporting.lagMs());
    if (lagMs > MAX_LAG_MS)
      throw new Error(`The devices are ${lagMs} ms behind. Alarms took ${delays}.`);
    return percentile(delays, 0.95);
  }

  const figureOf = (work: string, ms: number, atLeast?: number): Figure => ({
    work: `${work} (a 30 s poll ÷ ours)`,
    measured: `${ms} ms`,
    ratio: POLL_MS / ms,
    atLeast,
  });
  return { ours, page, crowd, load, stopWaiting, measureCost, measureDelay, figureOf };
}
