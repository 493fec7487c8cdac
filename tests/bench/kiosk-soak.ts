/*
 * Turns the built kiosk through its slides while readings, alarms and the language change, and
 * compares its memory at the end with that at rotation 100.
 *
 *   npm run bench -- kiosk-soak [--rotations 2000] [--leak]
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { chromium, type Page } from '@playwright/test';
import { createApi, GOOD_AIR, type TestDevice, type TestFarm } from '../support/api';
import { startBuiltServer } from '../support/built-server';
import { CHROMIUM_FLAGS, findChromium } from '../support/chromium';

const HOUSES = 3;
const BASELINE_ROTATION = 100;
const ROTATIONS_A_READING = 10;
const READINGS_AN_ALARM = 5;
/** The most that each figure may grow. Counts get a little, as a clock's digits come and go. */
const BOUNDS = { JSHeapUsedSize: 1.1, Nodes: 1.02, JSEventListeners: 1.02 };
/** Longer than the store keeps a request that no slide watches. */
const SETTLE_MS = 2500;

type Figures = Record<string, number>;

async function addHouses(farm: TestFarm) {
  const houses: TestDevice[] = [];
  for (let number = 1; number <= HOUSES; number += 1) {
    const house = await farm.addDevice({
      name: `House ${number}`,
      settings: { offlineAfterSeconds: 7200 },
    });
    const day = Array.from({ length: 288 }, (_, step) => ({
      ...airAt(step),
      timestamp: Date.now() - (step + 1) * 300_000,
    }));
    await house.sendHistory(day);
    await house.send();
    houses.push(house);
  }
  return houses;
}

function airAt(step: number) {
  const swing = 1 + Math.sin(step / 7) / 12;
  return Object.fromEntries(
    Object.entries(GOOD_AIR).map(([metric, good]) => [metric, good * swing]),
  );
}

/** Runs in the page: presses the remote's key, and waits each time until the slide is drawn. */
async function turnSlides(count: number) {
  for (let turn = 0; turn < count; turn += 1) {
    dispatchEvent(new KeyboardEvent('keydown', { key: 'MediaTrackNext' }));
    do await new Promise(requestAnimationFrame);
    while (document.querySelector('.spinner'));
    await new Promise(requestAnimationFrame);
  }
}

/** Runs in the page: keeps hold of every slide that leaves, as a forgotten listener would. */
function plantLeak() {
  new MutationObserver((changes) => {
    for (const { removedNodes } of changes) {
      for (const node of removedNodes) addEventListener('resize', () => node);
    }
  }).observe(document.querySelector('.slide') as Node, { childList: true });
}

/** Always in the same state: good air, the first slide, English, and the garbage collected. */
async function measure(page: Page, houses: TestDevice[]): Promise<Figures> {
  await Promise.all(houses.map((house) => house.send()));
  await page.getByText(/All systems normal|جميع الأنظمة طبيعية/).waitFor();
  while (!(await page.getByRole('heading', { name: 'All houses' }).isVisible())) {
    await page.evaluate(turnSlides, 1);
  }
  await sleep(SETTLE_MS);
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  for (let pass = 0; pass < 3; pass += 1) await session.send('HeapProfiler.collectGarbage');
  const { metrics } = await session.send('Performance.getMetrics');
  await session.detach();
  return Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
}

function report(first: Figures, last: Figures, rotations: number): boolean {
  console.log(`Figure, at rotation ${BASELINE_ROTATION}, at ${rotations}, ratio (bound)`);
  const verdicts = Object.entries(BOUNDS).map(([name, bound]) => {
    const ratio = last[name] / first[name];
    console.log(`${name}, ${first[name]}, ${last[name]}, ${ratio.toFixed(3)} (${bound})`);
    return ratio <= bound;
  });
  return verdicts.every(Boolean);
}

export async function main(args: string[]): Promise<boolean> {
  const options = {
    rotations: { type: 'string', default: '2000' },
    leak: { type: 'boolean' },
  } as const;
  const { values } = parseArgs({ args, options });
  const rotations = Number(values.rotations);
  if (!(rotations > BASELINE_ROTATION))
    throw new Error(`--rotations must be over ${BASELINE_ROTATION}.`);
  const executablePath = findChromium();
  if (!executablePath) return false;

  const server = await startBuiltServer();
  const browser = await chromium.launch({ executablePath, args: CHROMIUM_FLAGS });
  try {
    const farm = await createApi(server.url, server.adminPassword).addFarm();
    const houses = await addHouses(farm);
    const settings = { language: 'alternate', seconds: 600 };
    const { token } = await farm.post('/displays', { name: 'Soak', settings });
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    await page.goto(`${server.url}/kiosk#token=${token}`);
    await page.locator('.slide').waitFor();
    if (values.leak) await page.evaluate(plantLeak);

    let first: Figures = {};
    for (let reading = 1; reading * ROTATIONS_A_READING <= rotations; reading += 1) {
      const isHot = reading % READINGS_AN_ALARM === 2 || reading % READINGS_AN_ALARM === 3;
      const heat = isHot ? { temperature: 33 + (reading % 3) } : {};
      await Promise.all(
        houses.map((house, index) =>
          house.send({ ...airAt(reading + index), ...(index === 0 && heat) }),
        ),
      );
      await page.evaluate(turnSlides, ROTATIONS_A_READING);
      if (reading * ROTATIONS_A_READING === BASELINE_ROTATION) first = await measure(page, houses);
    }
    return report(first, await measure(page, houses), rotations);
  } finally {
    await browser.close();
    await server.close();
  }
}
