import { defineConfig } from '@playwright/test';
import base from '../../playwright.config';

/** Apart from `npm test`, because installing the package needs the npm registry. */
export default defineConfig({
  ...base,
  projects: [{ name: 'package' }],
  // It loads a native library from its temporary folder, which memory may not allow.
  globalSetup: undefined,
  // Apart from those of `npm test`, which may be running, and empties its own folder.
  outputDir: '../../playwright-report/package',
  testDir: '.',
  workers: 1,
  timeout: 300_000,
});
