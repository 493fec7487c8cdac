import { expect, type Page } from '@playwright/test';
import { GOOD_AIR, type TestFarm } from '../support/api';
import { placedOn } from '../support/flocks';
import { IS_SWEEP } from '../support/sweep';
import { test } from './fixtures';
import { layoutFaults } from './kiosk-layout-faults';

/** Set it to a folder to keep a picture of every layout. */
const PICTURES = process.env.FARM_TEST_PICTURES;

const SIZES = {
  '720p': { width: 1280, height: 720 },
  '1080p': { width: 1920, height: 1080 },
  '4k': { width: 3840, height: 2160 },
  portrait: { width: 1080, height: 1920 },
};

/** Houses, language, text size and screens. A layout scales with its screen, so some sizes repeat it. */
const ALL_CASES = [
  [1, 'en', 'normal', ['720p', '4k', 'portrait']],
  [1, 'ar', 'largest', ['1080p', 'portrait']],
  [6, 'en', 'normal', ['1080p']],
  [6, 'ar', 'normal', ['720p', 'portrait']],
  [15, 'en', 'normal', ['720p']],
  [40, 'en', 'normal', ['1080p']],
  [40, 'ar', 'normal', ['1080p']],
  [11, 'en', 'large', ['1080p', 'portrait']],
  [60, 'en', 'normal', ['1080p', 'portrait']],
  [60, 'ar', 'normal', ['720p', '4k', 'portrait']],
  [60, 'en', 'largest', ['720p', 'portrait']],
] as const;

/** The emptiest wall, the fullest and the narrowest full tiles, in both languages, lying and standing. */
const SAMPLE = [
  [1, 'ar', 'largest', ['portrait']],
  [6, 'en', 'normal', ['1080p']],
  [15, 'en', 'normal', ['720p']],
  [60, 'en', 'largest', ['portrait']],
] as const;

const LONG_NAMES = [
  'North broiler house behind the old feed mill, by the canal road and the second well',
  'عنبر التسمين الشمالي خلف مصنع العلف القديم بجوار طريق الترعة والبئر الثانية',
];

/** The widest values and words, in turn. Null is a house that has never reported. */
const AIRS = [
  { temperature: 38.6, humidity: 100, co2: 12_480, ammonia: 128.4 },
  { ...GOOD_AIR, temperature: -12.5, ammonia: 14 },
  { temperature: -999, humidity: -999, co2: 900, ammonia: -999 },
  null,
  GOOD_AIR,
  { temperature: 26.4, humidity: 61, static_pressure: 99_999 },
  { temperature: 49.5, humidity: 100, co2: 1100, ammonia: 28.4 },
  ...Array.from({ length: 6 }, () => GOOD_AIR),
];

const PROBES = {
  sensors: Object.fromEntries(
    [-12.5, 25, 26, 27, 28, -999].map((temperature, index) => [
      `DS18B20 by the fans ${index}`,
      { temperature },
    ]),
  ),
};

async function addHouse(farm: TestFarm, index: number) {
  const number = String(index + 1).padStart(2, '0');
  const name = index % 3 === 1 ? `${number} House` : `${number} ${LONG_NAMES[index % 2]}`;
  const device = await farm.addDevice({ name, settings: { offlineAfterSeconds: 7200 } });
  const air = AIRS[index % AIRS.length];
  const ago = (minutes: number) => new Date(Date.now() - minutes * 60_000).toISOString();
  if (!air) return device.id;
  if (index < 2) {
    const wave = (hour: number) =>
      Object.entries(GOOD_AIR).map(([metric, good]) => [
        metric,
        good * (1 + Math.sin(hour / 3) / 9),
      ]);
    await device.sendHistory(
      Array.from({ length: 48 }, (_, step) => ({
        timestamp: ago(step * 30 + 5),
        ...Object.fromEntries(wave(step / 2)),
      })),
    );
  }
  const more = index === 0 && {
    ...PROBES,
    water: 128_400,
    static_pressure: -120,
    mains: false,
    generator: true,
  };
  await device.send(
    [0.3, 0.2, 0.1].map((minutes) => ({ timestamp: ago(minutes), ...air, ...more })),
  );
  return device.id;
}

async function settle(page: Page) {
  await expect(page.locator('.spinner')).toHaveCount(0);
  await page.evaluate(async () => {
    await document.fonts.ready;
    for (let frame = 0; frame < 3; frame += 1) await new Promise(requestAnimationFrame);
  });
}

/** Goes to the first slide of a kind, with the remote control's key. */
function skipTo(page: Page, kind: string) {
  return page.evaluate(async (wanted) => {
    for (let press = 0; press < 200; press += 1) {
      if (document.querySelector(`[data-slide="${wanted}"]`)) return true;
      dispatchEvent(new KeyboardEvent('keydown', { key: 'MediaTrackNext' }));
      await new Promise((resolve) => setTimeout(resolve));
    }
    return false;
  }, kind);
}

/** As a share of the screen's short side. */
function smallest(page: Page, selector: string) {
  return page.locator(selector).evaluateAll((all) => {
    const sizes = all.map((each) => Number.parseFloat(getComputedStyle(each).fontSize));
    return Math.min(...sizes) / Math.min(innerWidth, innerHeight);
  });
}

test.use({ reducedMotion: 'reduce', serviceWorkers: 'block' });

test('nothing scrolls, clips, overlaps or is too small, from 1 to 60 houses', async ({
  page,
  server,
  farm,
  browserConsole,
}) => {
  test.setTimeout(400_000);
  browserConsole.allow(/Service Worker registration blocked/);
  // A window in full screen cannot be resized.
  await page.addInitScript(() =>
    Object.defineProperty(document, 'fullscreenEnabled', { value: false }),
  );
  const ids = await Promise.all(Array.from({ length: 60 }, (_, index) => addHouse(farm, index)));
  // Short names with good air: those that a flock's day and target are shown beside.
  const devices = ids.filter(
    (_, index) => index % 3 === 1 && AIRS[index % AIRS.length] === GOOD_AIR,
  );
  await farm.post('/flocks', { devices, preset: 'ross', placed_on: placedOn(Date.now(), 13) });
  // All but one probe in one corner, where they would cover each other.
  const { houses } = await farm.get('/houses');
  for (const { id } of houses[0].sensors.filter(({ metric }) => metric in GOOD_AIR).slice(1)) {
    await farm.put(`/sensors/${id}`, { position: { x: 1, y: 0 } });
  }
  const faults: string[] = [];

  for (const [count, language, text_size, sizes] of IS_SWEEP ? ALL_CASES : SAMPLE) {
    const theme = count === 6 ? 'light' : 'dark';
    const slides = ['houses', 'health', 'alarms', 'house'];
    const settings = { language, text_size, theme, slides, seconds: 600 };
    const body = { name: 'Wall', devices: ids.slice(0, count), settings };
    const { token, display } = await farm.post('/displays', body);

    const order = [...sizes];

    async function look(kind: string) {
      // Resizing is slow, so each slide starts at the size where the last one ended.
      for (const size of order.reverse()) {
        await page.setViewportSize(SIZES[size]);
        await settle(page);
        const name = `${kind}-${count}-${language}-${text_size}-${size}`;
        const found = await page.evaluate(layoutFaults);
        faults.push(...found.map((fault) => `${name}: ${fault}`));
        if (PICTURES) await page.screenshot({ path: `${PICTURES}/${name}.png` });
      }
    }

    // A new alarm takes over, however long ago the houses were set up.
    await farm.put(`/devices/${ids[0]}/settings`, { temperatureHigh: 40 });
    await farm.put(`/devices/${ids[0]}/settings`, { temperatureHigh: 30 });
    await page.goto(`${server.url}/kiosk#token=${token}`);
    await expect(page.locator('[data-slide="take-over"]')).toBeVisible();
    await expect(page.locator('html')).toHaveAttribute('lang', language);
    await page.keyboard.press('Enter');
    await look('take-over');
    for (const kind of slides) {
      expect(await skipTo(page, kind), kind).toBe(true);
      await look(kind);
      if (kind === 'houses' && count === 6) {
        expect(await smallest(page, '.tile-value[data-metric="temperature"]')).toBeGreaterThan(
          1 / 8,
        );
        expect(await smallest(page, '.tile:nth-child(2) h3')).toBeGreaterThan(1 / 25);
      }
      if (kind !== 'houses') await expect(page.locator('.house-strip > li')).toHaveCount(count);
    }

    await farm.put(`/displays/${display.id}`, { settings: { slides: ['charts'] } });
    await expect(page.locator('[data-slide="charts"]')).toBeVisible();
    await look('charts');
    // The title starts with a name, whose script must not turn the whole line round.
    const titleText = page.locator('.wall-header h2, .wall-header h2 *').last();
    await expect(titleText).toHaveCSS('direction', language === 'ar' ? 'rtl' : 'ltr');
  }
  expect(faults).toEqual([]);
});
