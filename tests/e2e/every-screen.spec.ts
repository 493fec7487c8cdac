import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { type Api, GOOD_AIR, type TestFarm } from '../support/api';
import { placedOn } from '../support/flocks';
import { addOrganisation } from '../support/organisation';
import { findViolations } from '../support/page-checks';
import { findEnglish, findOverflow, findUnreachable } from '../support/screen-faults';
import { IS_SWEEP } from '../support/sweep';
import { test } from './fixtures';

const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 360, height: 740 };

const PRODUCT_NAMES = [
  ...['Farm Climate', 'iOS', 'Tasmota', 'ESPHome', 'ThingsBoard', 'SenML', 'Shelly', 'Zigbee2MQTT'],
  ...['The Things Stack', 'ChirpStack', 'LoRaWAN'],
  ...['ntfy', 'BotFather', 'Twilio', 'Account SID', 'Auth Token', 'Healthchecks.io'],
];

/** `SCREENS`, read as text because importing it needs the app's compiler. A new one joins here. */
const source = readFileSync(new URL('../../src/app/shell/screens.ts', import.meta.url), 'utf8');
const SCREENS = [...source.matchAll(/path: '(.+)',\s+access: '(.+)',/g)].map(
  ([, path = '', access = '']) => ({ path, access }),
);

const LANGUAGES = IS_SWEEP ? (['en', 'ar'] as const) : (['ar'] as const);

/** On a phone, in each theme by turns. The sweep adds a desk, in the other theme. */
function looksAt(turn: number) {
  const [onDesk, onPhone] = turn % 2 === 0 ? ['light', 'dark'] : ['dark', 'light'];
  return { ...(IS_SWEEP && { [onDesk]: DESKTOP }), [onPhone]: PHONE };
}

/** A house in trouble and one that is well. All that a person would name has an Arabic name. */
async function stock(api: Api, farm: TestFarm) {
  await farm.put('/farm', { name: 'مزرعة النيل' });
  const settings = { offlineAfterSeconds: 7200 };
  const hot = await farm.addDevice({ device_id: '01', name: 'العنبر الأول', settings });
  const well = await farm.addDevice({ device_id: '02', name: 'العنبر الثاني', settings });
  await hot.sendHistory(
    Array.from({ length: 12 }, (_, step) => ({
      ...{ ...GOOD_AIR, temperature: 24 + step },
      timestamp: Date.now() - (step + 1) * 600_000,
    })),
  );
  await hot.send({ temperature: 34, humidity: 5, co2: -999, ammonia: 12 });
  await well.send();
  const flock = await farm.post('/flocks', {
    devices: [well.id],
    preset: 'ross',
    placed_on: placedOn(Date.now(), 12),
  });
  const { display } = await farm.post('/displays', { name: 'شاشة المكتب' });
  const organisation = await addOrganisation(api, 'دواجن الدلتا', farm);
  await organisation.take(farm);
  const wall = await organisation.addWall({ name: 'شاشة الإدارة' });
  return {
    /** What each parameter stands for. A screen with a new kind of id adds it here. */
    ids: {
      '/devices/:deviceId': hot.deviceId,
      '/houses/:id': (await hot.latest()).house_id,
      '/displays/:id': display.id,
      '/organisations/:id': organisation.id,
      '/organisations/:organisation/displays/:id': wall.id,
      '/flocks/:id/report': flock.id,
    },
    organisationId: organisation.id,
    names: [hot.serial, well.serial],
  };
}

async function settle(page: Page) {
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
  // A chart that is out of sight waits with a spinner, so only those in sight are awaited.
  await page.waitForFunction(() =>
    [...document.querySelectorAll('.spinner')].every((spinner) => {
      const { top, bottom } = spinner.getBoundingClientRect();
      return top > innerHeight || bottom <= 0;
    }),
  );
}

async function inspect(page: Page, language: 'en' | 'ar', names: string[], turn: number) {
  const faults: string[] = [];
  for (const [theme, size] of Object.entries(looksAt(turn))) {
    await page.emulateMedia({ colorScheme: theme as 'light' | 'dark' });
    await page.setViewportSize(size);
    await expect(page.locator('html')).toHaveCSS('color-scheme', theme);
    await settle(page);
    const found = [...(await findViolations(page)), ...(await findOverflow(page))];
    faults.push(...found.map((fault) => `${theme}: ${fault}`));
  }
  if (language === 'en') return faults;
  // The keyboard is tried once, and on a phone, where controls are likeliest to be hidden.
  return [...faults, ...(await findEnglish(page, names)), ...(await findUnreachable(page))];
}

test.use({ ownServer: true, viewport: PHONE, reducedMotion: 'reduce' });
test.describe.configure({ mode: 'parallel' });

for (const language of LANGUAGES) {
  test(`every screen is accessible and fits a phone in ${language}`, async ({
    page,
    server,
    api,
    farm,
  }) => {
    test.setTimeout(600_000);
    expect(SCREENS).toHaveLength(source.match(/^ {4}path:/gm)?.length ?? -1);
    const { ids, names, organisationId } = await stock(api, farm);
    const pending = await api.register({ name: 'عمر' });
    const admin = await api.admin();
    const reset = await admin.post(`/auth/users/${farm.user.id}/reset-link`);
    const invitation = await admin.post('/team/invitations', { role: 'worker' });
    const hashes: Record<string, string> = {
      '/reset-password': `#token=${reset.token}`,
      '/join': `#token=${invitation.token}`,
    };
    await admin.put(`/auth/users/${farm.user.id}`, { role: 'admin' });
    names.push(
      farm.username,
      farm.user.name,
      pending.username,
      admin.user.name,
      'admin',
      ...PRODUCT_NAMES,
    );

    let turn = language === 'en' ? 0 : 1;
    for (const { path, access } of [...SCREENS, { path: '/nowhere', access: 'signed-in' }]) {
      const [parameter = '', id] = Object.entries(ids).find(([key]) => path.startsWith(key)) ?? [];
      const address = path.replace(
        parameter,
        parameter.replace(':organisation', organisationId).replace(/:\w+/, id),
      );
      expect(address, 'an address with its ids filled in').not.toContain(':');

      const token = access === 'signed-out' ? '' : farm.token;
      const stored = { token, 'preferred-language': language };
      // Storage is changed where no app is running to react to it.
      await page.goto(`${server.url}/icon.svg`);
      await page.evaluate((items) => void Object.assign(localStorage, items), stored);
      await page.goto(server.url + address + (hashes[path] ?? ''));
      await settle(page);
      expect(new URL(page.url()).pathname).toBe(address);
      const tabs = page.getByRole('main').getByRole('tablist').first().getByRole('tab');
      const most = IS_SWEEP ? Number.POSITIVE_INFINITY : 2;
      for (let tab = 0; tab < Math.max(1, Math.min(most, await tabs.count())); tab += 1) {
        if (tab > 0) await tabs.nth(tab).click();
        const faults = await inspect(page, language, names, turn++);
        expect.soft(faults, `${path}, tab ${tab + 1}, in ${language}`).toEqual([]);
      }
    }
    // Before its server stops.
    await page.close();
  });
}
