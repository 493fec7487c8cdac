import { test as base, expect, type Page } from '@playwright/test';
import { type Api, createApi, type TestFarm } from '../support/api';
import { type BuiltServer, startBuiltServer } from '../support/built-server';
import { CHROMIUM_FLAGS, findChromium } from '../support/chromium';
import { type ConsoleWatch, watchConsole } from '../support/page-checks';
import { type PartnerSite, startPartnerSite } from '../support/partner-site';

interface WorkerFixtures {
  /** `test.use({ wholeBrowser: true })`, atop a file, is for tests of system notifications. */
  wholeBrowser: boolean;
  chromiumPath: string | null;
  /** Starts the worker's one server when a test first needs it. */
  sharedServer: () => Promise<BuiltServer>;
}

interface TestFixtures {
  /** `test.use({ ownServer: true })` gives each test a server that it may stop, kill or hang. */
  ownServer: boolean;
  server: BuiltServer;
  api: Api;
  /** A new user's empty farm, so that tests on one server never see each other's devices. */
  farm: TestFarm;
  /** `page`, holding the session of the farm's owner. It is blank until the test opens a path. */
  signedInPage: Page;
  partner: PartnerSite;
  /** Every test fails on an error or warning in any of its pages, unless it allows that here. */
  browserConsole: ConsoleWatch;
  needsChromium: undefined;
}

export const test = base.extend<TestFixtures, WorkerFixtures>({
  wholeBrowser: [false, { option: true, scope: 'worker' }],

  chromiumPath: [({ wholeBrowser }, use) => use(findChromium(wholeBrowser)), { scope: 'worker' }],

  launchOptions: [
    ({ chromiumPath }, use) => use({ executablePath: chromiumPath ?? '', args: CHROMIUM_FLAGS }),
    { scope: 'worker' },
  ],

  needsChromium: [
    async ({ chromiumPath }, use, testInfo) => {
      testInfo.skip(chromiumPath === null, 'Chromium is not installed');
      await use(undefined);
    },
    { auto: true },
  ],

  sharedServer: [
    async ({}, use) => {
      let started: Promise<BuiltServer> | undefined;
      await use(() => {
        started ??= startBuiltServer();
        return started;
      });
      await (await started)?.close();
    },
    { scope: 'worker' },
  ],

  ownServer: [false, { option: true }],

  server: async ({ ownServer, sharedServer }, use, testInfo) => {
    const server = await (ownServer ? startBuiltServer() : sharedServer());
    await use(server);
    if (testInfo.status !== testInfo.expectedStatus) {
      await testInfo.attach('server log', { body: server.output() });
    }
    if (ownServer) await server.close();
  },

  api: ({ server }, use) => use(createApi(server.url, server.adminPassword)),

  farm: async ({ api }, use) => use(await api.addFarm()),

  signedInPage: async ({ context, page, server, farm }, use) => {
    const localStorage = [{ name: 'token', value: farm.token }];
    await context.setStorageState({ cookies: [], origins: [{ origin: server.url, localStorage }] });
    await use(page);
  },

  partner: async ({}, use) => {
    const site = await startPartnerSite();
    await use(site);
    await site.close();
  },

  browserConsole: [
    async ({ context }, use) => {
      const watch = watchConsole(context);
      await use(watch);
      expect(watch.problems(), "the browser's console").toEqual([]);
    },
    { auto: true },
  ],
});
