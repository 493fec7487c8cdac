/* From sending a hot reading until the kiosk has painted its alarm, on a server with a whole fleet. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { createCaller, GOOD_AIR } from '../support/api';
import { openPage } from './support/browser';
import { download } from './support/download';
import { type Figure, percentile, type Run, rounded, scaled } from './support/figures';
import { inBackground, keepReporting, keepWaiting, reportOnce, startFleet } from './support/fleet';
import type { Ours } from './support/ours';
import { cpuSeconds, residentMb } from './support/store';

const ROUNDS = 2;
const POLL_MS = 30_000;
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

async function alarmDelays(page: Page, url: string, key: string, count: number) {
  const house = createCaller(url, key);
  const delays: number[] = [];
  while (delays.length < count) {
    const watch = await page.evaluateHandle(watchFor, TAKE_OVER);
    const sentAt = Date.now();
    await house.post('/ingest', { ...GOOD_AIR, temperature: 38 });
    delays.push(Number(await watch.evaluate(({ paintedAt }) => paintedAt)) - sentAt);
    await house.post('/ingest', GOOD_AIR);
    await page.locator(TAKE_OVER).waitFor({ state: 'detached' });
    await sleep(200 + 37 * (delays.length % 7));
  }
  return delays;
}

function searchAndExport(ours: Ours) {
  const repeat = async (signal: AbortSignal, work: () => Promise<unknown>) => {
    while (!signal.aborted) await work();
  };
  return inBackground((signal) =>
    Promise.all([
      repeat(signal, () => ours.owner.get('/readings?limit=10&search=24.5')),
      repeat(signal, () => download(ours, '', signal)),
    ]),
  );
}

async function showKiosk(page: Page, url: string, token: string) {
  await page.goto('about:blank');
  await page.evaluate((address) => location.assign(address), `${url}/kiosk#token=${token}`);
  await page.locator('.slide').waitFor();
  // Until the other displays have all asked once.
  await sleep(12_000);
}

export async function measure(run: Run): Promise<Figure[]> {
  const { ours, farms, keys } = await startFleet(run);
  const { url, pid } = ours;
  const count = scaled(20, run, 3);
  const displays = farms.flatMap((farm) => farm.displays);
  // The two houses that raise alarms send only what the benchmark has them send.
  const [hot, crowdsHot] = [ours.keys[0], farms[0].keys[0]];
  const others = keys.filter((key) => key !== hot && key !== crowdsHot);
  const crowdsOwner = await ours.api.signIn(farms[0].username);
  for (const owner of [ours.owner, crowdsOwner]) {
    await owner.put('/devices/house-0/settings', { offlineAfterSeconds: 7200 });
  }
  const crowd: string[] = [];
  while (crowd.length <= displays.length) {
    crowd.push((await crowdsOwner.post('/access-tokens', { name: 'TV', kind: 'display' })).token);
  }
  await reportOnce(url, others, Date.now());
  const stopReporting = keepReporting(url, others);
  run.defer(stopReporting);

  const page = await openPage(run, 1920, 1080);
  const stopWaiting = keepWaiting(url, displays);
  run.defer(stopWaiting);
  const { token } = await ours.owner.post('/displays', { name: 'Office' });
  await showKiosk(page, url, token);

  const cpuBefore = cpuSeconds(pid);
  await sleep(POLL_MS * Math.max(run.scale, 0.1));
  const cores = (cpuSeconds(pid) - cpuBefore) / ((POLL_MS / 1000) * Math.max(run.scale, 0.1));
  const memoryMb = residentMb(pid);

  const quiet: number[] = [];
  const busy: number[] = [];
  for (let round = 0; round < ROUNDS; round += 1) {
    quiet.push(...(await alarmDelays(page, url, hot, count)));
    const stopTable = searchAndExport(ours);
    busy.push(...(await alarmDelays(page, url, hot, count)));
    await stopTable();
  }
  await stopWaiting();

  const stopCrowd = keepWaiting(url, crowd.slice(1));
  run.defer(stopCrowd);
  await showKiosk(page, url, crowd[0]);
  const crowded = await alarmDelays(page, url, crowdsHot, count);
  await stopCrowd();
  await stopReporting();

  const [quietMs, busyMs, crowdedMs] = [quiet, busy, crowded].map((all) => percentile(all, 0.95));
  const load = `${rounded(keys.length)} devices and ${rounded(displays.length)} displays`;
  return [
    {
      work: `Reading to alarm painted, 95th percentile, with ${load} (a 30 s poll ÷ ours)`,
      measured: `${quietMs} ms`,
      ratio: POLL_MS / quietMs,
      atLeast: 30,
    },
    {
      work: 'The same while the table searches and exports all rows (÷ quiet)',
      measured: `${busyMs} ms`,
      ratio: busyMs / quietMs,
      atMost: Math.max(2, (quietMs + 250) / quietMs),
    },
    {
      work: "The same with all displays on the alarm's own farm (a 30 s poll ÷ ours)",
      measured: `${crowdedMs} ms`,
      ratio: POLL_MS / crowdedMs,
      atLeast: 30,
    },
    {
      work: `The server's memory and processor with ${load} (÷ 250 MB)`,
      measured: `${rounded(memoryMb)} MB; ${rounded(cores)} of a core`,
      ratio: memoryMb / 250,
      atMost: 1,
    },
  ];
}
