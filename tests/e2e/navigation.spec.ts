import { expect, type Page } from '@playwright/test';
import { test } from './fixtures';

const BAR = ['Dashboard', 'Devices', 'Sensor Health', 'Charts', 'Data'];

const linksOf = (page: Page) => page.getByRole('banner').getByRole('navigation').getByRole('link');

test('the bar follows the role that the server gives, and fits in both languages', async ({
  signedInPage: page,
  server,
  api,
  farm,
  browserConsole,
}) => {
  // What the admin's page has asked for may still be on its way when the role is taken back.
  browserConsole.allow(/status of 403.*\/api\/(auth|admin)\//);
  await page.goto(`${server.url}/admin`);
  await expect(page).toHaveURL(`${server.url}/`);
  await expect(linksOf(page)).toHaveText(BAR);

  const admin = await api.admin();
  await admin.put(`/auth/users/${farm.user.id}`, { role: 'admin' });
  await page.goto(`${server.url}/admin`);
  await expect(page.getByRole('heading', { name: 'Admin Panel' })).toBeVisible();
  await expect(linksOf(page)).toHaveText([...BAR, 'Admin']);
  await page.getByRole('button', { name: 'More' }).click();
  await page.getByRole('link', { name: 'Settings' }).click();
  await expect(page.getByRole('heading', { name: 'Settings', level: 1 })).toBeVisible();
  await admin.put(`/auth/users/${farm.user.id}`, { role: 'user' });

  for (const language of ['ar', 'en']) {
    await page.getByRole('banner').locator(`[lang=${language}]`).click();
    await expect(page.locator('html')).toHaveAttribute('lang', language);
    await page.evaluate(() => document.fonts.ready);
    // The narrowest width of each of the bar's layouts.
    for (const width of [360, 577, 705, 1024, 1280]) {
      await page.setViewportSize({ width, height: 700 });
      const overflow = await page.evaluate(() => {
        const tools = document.querySelector('.nav-bar-tools') ?? document.body;
        const excess = (box: Element) => box.scrollWidth - box.clientWidth;
        return [excess(tools), excess(document.documentElement)];
      });
      expect(overflow, `${language} at ${width} px`).toEqual([0, 0]);
    }
  }

  await page.setViewportSize({ width: 360, height: 700 });
  await expect(linksOf(page)).toHaveText(BAR.slice(0, 4));
  await page.getByRole('button', { name: 'Menu' }).click();
  await page.getByRole('link', { name: 'Data' }).click();
  await expect(page).toHaveURL(/table/);
  await expect(linksOf(page)).toHaveCount(4);
});

test('the bar is marked after 20 px of scrolling, and its menu closes with a new screen', async ({
  page,
  server,
}) => {
  await page.setViewportSize({ width: 360, height: 400 });
  await page.goto(`${server.url}/register`);
  await expect(page.getByLabel('Phone')).toBeAttached();
  for (const [y, isScrolled] of [
    [21, 'true'],
    [20, 'false'],
    [60, 'true'],
  ] as const) {
    await page.evaluate((top) => scrollTo(0, top), y);
    await expect(page.getByRole('banner')).toHaveAttribute('data-scrolled', isScrolled);
  }

  const links = linksOf(page);
  await page.getByRole('button', { name: 'Menu' }).click();
  await expect(links).toHaveText(['Login', 'Register']);
  await links.first().click();
  await expect(page.getByRole('heading', { name: 'Login' })).toBeVisible();
  await expect(links).toHaveCount(0);
  expect(await page.evaluate(() => scrollY)).toBe(0);

  await page.getByRole('button', { name: 'Menu' }).click();
  await page.goBack();
  await expect(links).toHaveCount(0);
});
