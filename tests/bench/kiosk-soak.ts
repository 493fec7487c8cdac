/*
 * Turns the built kiosk through its slides while readings, alarms and the language change, and
 * compares its memory at the end with that halfway. V8's compiler is on, as it is on a television.
 *
 *   npm run bench -- kiosk-soak [--leak]
 */
import type { Page } from '@playwright/test';
import { createApi, GOOD_AIR, type TestDevice, type TestFarm } from '../support/api';
import { startBuiltServer } from '../support/built-server';
import { growth, memoryOf, openPage, type PageMemory } from './support/browser';
import { type Run, rounded, scaled } from './support/figures';

const HOUSES = 3;
const MAX_GROWTH = 1.02;
const ROTATIONS_A_READING = 10;
const READINGS_AN_ALARM = 5;

async function addHouses(farm: TestFarm) {
  const houses: TestDevice[] = [];
  for (let number = 1; number <= HOUSES; number += 1) {
    const house = await farm.addDevice({
      name: `House ${number}`,
      settings: {
        offlineAfterSeconds: 7200,
        notFitted: number === 1 ? [] : ['humidity', 'co2', 'ammonia'],
      },
    });
    const day = Array.from({ length: 288 }, (_, step) => ({
      ...airAt(step),
      timestamp: Date.now() - (step + 1) * 300_000,
    }));
    await house.sendHistory(day);
    await house.send();
    // A place for each of the first house's sensors, so that its slide is a plan.
    const {
      houses: [first],
    } = await farm.get('/houses');
    for (const [index, { id }] of (number === 1 ? first.sensors : []).entries()) {
      await farm.put(`/sensors/${id}`, { position: { x: index / 3, y: 0.5 } });
    }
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
    do await new Promise((resolve) => setTimeout(resolve));
    while (document.querySelector('.spinner'));
    // The other slides have laid themselves out by now, but a chart draws in the next frame.
    if (document.querySelector('.chart')) await new Promise(requestAnimationFrame);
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
async function memoryAtRest(page: Page, farm: TestFarm, houses: TestDevice[]) {
  for (const house of houses) {
    // An alarm that has come and gone this often would stay open for 15 minutes. A pause ends it.
    await farm.put(`${house.path}/mode`, { mode: 'paused', minutes: 5 });
    await house.send();
    await farm.put(`${house.path}/mode`, { mode: 'stocked' });
    await house.send();
  }
  await page.getByText(/All systems normal|جميع الأنظمة طبيعية/).waitFor();
  while (!(await page.getByRole('heading', { name: 'All houses' }).isVisible())) {
    await page.evaluate(turnSlides, 1);
  }
  return memoryOf(page);
}

export async function measure(run: Run) {
  const halfway = scaled(1000, run, 10) * ROTATIONS_A_READING;
  const rotations = 2 * halfway;
  const server = await startBuiltServer();
  run.defer(server.close);
  const farm = await createApi(server.url, server.adminPassword).addFarm();
  const houses = await addHouses(farm);
  const settings = { language: 'alternate', seconds: 600 };
  const { token } = await farm.post('/displays', { name: 'Soak', settings });
  // The layout is the same at any size, and a small one is drawn sooner.
  const page = await openPage(run, 640, 360);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.goto(`${server.url}/kiosk#token=${token}`);
  await page.locator('.slide').waitFor();
  if (run.args.includes('--leak')) await page.evaluate(plantLeak);

  let first: PageMemory = {};
  for (let reading = 1; reading * ROTATIONS_A_READING <= rotations; reading += 1) {
    const isHot = reading % READINGS_AN_ALARM === 2 || reading % READINGS_AN_ALARM === 3;
    const heat = isHot ? { temperature: 33 + (reading % 3) } : {};
    await Promise.all(
      houses.map((house, index) =>
        house.send({ ...airAt(reading + index), ...(index === 0 && heat) }),
      ),
    );
    await page.evaluate(turnSlides, ROTATIONS_A_READING);
    if (reading * ROTATIONS_A_READING === halfway) first = await memoryAtRest(page, farm, houses);
  }
  const work = `The kiosk after ${rounded(rotations)} slides (÷ ${rounded(halfway)})`;
  return growth(work, first, await memoryAtRest(page, farm, houses)).map((figure) => ({
    ...figure,
    atMost: figure.atMost && MAX_GROWTH,
  }));
}
