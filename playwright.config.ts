import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'tests/e2e',
  testMatch: '**/*.spec.ts',
  // A test that passes only at the second try has found a fault.
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  workers: 3,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  use: { locale: 'en-GB', timezoneId: 'UTC', screenshot: 'only-on-failure' },
});
