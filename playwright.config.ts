import { resolve } from 'node:path';
import { defineConfig } from '@playwright/test';

/** These mostly wait, or run for minutes. Started last, they would leave the processor idle. */
const LONG = /(whole-path|two-servers|every-screen|kiosk-layout|firefox)\.spec\.ts$/;

export default defineConfig({
  testDir: 'tests/e2e',
  globalSetup: resolve(import.meta.dirname, 'tests/support/memory-folder.ts'),
  projects: [
    { name: 'long', testMatch: LONG },
    { name: 'short', testMatch: '**/*.spec.ts', testIgnore: LONG },
  ],
  // A test that passes only at the second try has found a fault.
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  workers: 3,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  use: { locale: 'en-GB', timezoneId: 'UTC', screenshot: 'only-on-failure' },
});
