import { expect, type Page } from '@playwright/test';
import type { TestFarm } from '../support/api';
import { test as base } from './fixtures';

interface Face {
  name: string;
  page: Page;
}

export interface ThreeFaces {
  /** Opens the dashboard, the kiosk and the example portal side by side. */
  open(): Promise<void>;
  /** Checks all three at once, so that a time limit holds for each. */
  each(check: (page: Page) => Promise<unknown>): Promise<void>;
}

async function addresses(serverUrl: string, partnerUrl: string, farm: TestFarm) {
  const display = await farm.addToken({ kind: 'display' });
  const embed = await farm.addToken({ kind: 'embed', origins: [partnerUrl] });
  const settings = new URLSearchParams({ server: serverUrl, token: embed.token });
  return {
    dashboard: `${serverUrl}/`,
    kiosk: `${serverUrl}/kiosk#token=${display.token}`,
    "partner's page": `${partnerUrl}/portal/#${settings}`,
  };
}

/** Adds `faces`. A test that uses it also fails if any of the three is loaded a second time. */
export const test = base.extend<{ faces: ThreeFaces }>({
  faces: async ({ context, signedInPage, server, partner, farm }, use) => {
    const faces: Face[] = [];
    const reloaded: string[] = [];
    await use({
      async open() {
        const urls = await addresses(server.url, partner.url, farm);
        for (const [name, url] of Object.entries(urls)) {
          const page = name === 'dashboard' ? signedInPage : await context.newPage();
          await page.goto(url);
          page.on('domcontentloaded', () => reloaded.push(name));
          faces.push({ name, page });
          // The portal fetches its chart's code last, and a test may go on to take the server away.
          if (name === "partner's page") await expect(page.locator('.chart')).toBeVisible();
        }
      },
      async each(check) {
        await Promise.all(faces.map(({ name, page }) => base.step(name, () => check(page))));
      },
    });
    expect(reloaded, 'faces that were reloaded').toEqual([]);
  },
});
