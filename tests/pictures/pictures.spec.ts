import { resolve } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { test } from '../e2e/fixtures';
import { createApi } from '../support/api';
import { startBuiltServer } from '../support/built-server';

const DESKTOP = { width: 1280, height: 700 };

async function save(page: Page, name: string) {
  await expect(page.locator('[data-status="normal"]').first()).toBeVisible();
  await expect(page.locator('.spinner')).toHaveCount(0);
  await page.evaluate(() => document.fonts.ready);
  const path = resolve(import.meta.dirname, `../../docs/pictures/${name}.png`);
  await page.screenshot({ path, animations: 'disabled' });
}

test("takes the README's pictures from the demo", async ({ page }) => {
  const demo = await startBuiltServer({ command: 'demo' });
  try {
    await expect.poll(demo.output, { timeout: 60_000 }).toContain('Ctrl+C');
    const printed = (label: string) =>
      new RegExp(`${label} +(\\S+)`).exec(demo.output())?.[1] ?? '';

    await page.setViewportSize({ width: 1280, height: 720 });
    await page.goto(printed('Kiosk'));
    // One house runs hot soon after the start. The reload brings back the first slide.
    await page.locator('[data-status="high"]').first().waitFor();
    await page.reload();
    await save(page, 'kiosk');

    const { token } = await createApi(demo.url).signIn('operator', 'demo-operator');
    await page.evaluate((value) => localStorage.setItem('token', value), token);
    await page.setViewportSize(DESKTOP);
    await page.goto(demo.url);
    await save(page, 'dashboard');

    await page.evaluate(
      () => Object.assign(localStorage, { theme: 'dark', 'preferred-language': 'ar' }).length,
    );
    await page.setViewportSize({ width: 400, height: DESKTOP.height });
    await page.goto(demo.url);
    await expect(page.locator('html')).toHaveAttribute('dir', 'rtl');
    await save(page, 'phone');

    await page.setViewportSize(DESKTOP);
    await page.goto(printed("Partner's page"));
    await page.locator('farm-chart canvas').first().waitFor();
    await save(page, 'portal');
  } finally {
    await page.close();
    await demo.close();
  }
});
