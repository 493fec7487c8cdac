import { defineConfig } from '@playwright/test';
import base from '../../playwright.config';

/** Apart from `npm test`, because installing the package needs the npm registry. */
export default defineConfig({
  ...base,
  projects: [{ name: 'package' }],
  testDir: '.',
  workers: 1,
  timeout: 300_000,
});
