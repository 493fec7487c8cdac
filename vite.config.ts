import { resolve } from 'node:path';
import { lingui } from '@lingui/vite-plugin';
import { defineConfig, type Plugin, type ViteUserConfig } from 'vitest/config';
import { adoptedStyles } from './build/adopted-styles.ts';
import { appWorker } from './build/app-worker.ts';
import { BUDGETS } from './build/budgets.ts';
import { widgetsPackage } from './build/elements/widgets-package.ts';
import { noZod } from './build/no-zod.ts';
import { oldBrowserCheck } from './build/old-browser/old-browser-check.ts';
import { OLDEST_CHROMIUM } from './build/old-browser/support-data.ts';
import { precompress } from './build/precompress.ts';
import { release } from './build/release.ts';
import { sizeBudgets } from './build/size-budgets.ts';
import { sourceTransforms } from './build/source-transforms.ts';

const inProject = (path: string): string => resolve(import.meta.dirname, path);

/** The server behind a face that `npm run dev` serves from source. */
const DEV_SERVER = process.env.FARM_DEV_SERVER ?? 'http://127.0.0.1:8080';

/** What the entry needs at once is one file, which compresses better than a dozen small ones. */
const ONE_FIRST_CHUNK = { groups: [{ name: 'core', tags: ['$initial' as const] }] };

const WIDGET_ENTRIES = {
  'farm-widgets': inProject('src/widgets/elements/main.ts'),
  'farm-client': inProject('src/store/farm-client.ts'),
  'farm-frames': inProject('src/widgets/elements/frame-host.ts'),
  frame: inProject('src/widgets/elements/frame.ts'),
};

/** The client takes the store alone. Every element takes the core too, and a card its own chunk. */
const WIDGET_CHUNKS = {
  groups: [
    { name: 'store', test: /src[\\/]store[\\/]connections/, priority: 1 },
    { name: 'core', test: /elements[\\/]define-elements/ },
  ],
};

/** `vite build --mode NAME` builds one of these into `dist/NAME`. */
const PARTS: Record<string, ViteUserConfig> = {
  app: {
    root: inProject('src/app'),
    plugins: [appWorker(inProject('src/app/features/notifications/service-worker.ts'))],
    build: { rolldownOptions: { output: { codeSplitting: ONE_FIRST_CHUNK } } },
  },
  kiosk: {
    root: inProject('src/kiosk'),
    base: '/kiosk/',
    plugins: [release(inProject('src/kiosk/maintenance/service-worker.ts'))],
  },
  widgets: {
    base: './',
    plugins: [adoptedStyles(inProject('src/widgets/elements/shared-sheet.ts')), widgetsPackage()],
    build: {
      // Vite preloads by adding links to the page's head, and the page is not ours.
      modulePreload: false,
      rolldownOptions: {
        // No chunk may import the entry: loaded as `farm-widgets.js?v=2`, it would run twice.
        preserveEntrySignatures: 'strict',
        input: WIDGET_ENTRIES,
        output: { entryFileNames: '[name].js', codeSplitting: WIDGET_CHUNKS },
      },
    },
  },
  gallery: { root: inProject('src/widgets/gallery'), base: '/widgets/' },
  server: {
    // Node would open their hundreds of files one by one, at every start.
    ssr: { noExternal: ['kysely', 'zod', 'fastify-type-provider-zod', '@fastify/error'] },
    build: {
      ssr: true,
      target: 'node20',
      rolldownOptions: {
        input: { main: inProject('src/server/entry/cli/main.ts') },
        // Chunks lie beside main.js, so that a path from `import.meta.url` holds in all of them.
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
};

/** What fails the build of each face. */
const CHECKS: Record<string, Plugin[]> = {
  app: [noZod(), sizeBudgets(BUDGETS.app)],
  kiosk: [noZod(), oldBrowserCheck(), sizeBudgets(BUDGETS.kiosk)],
  gallery: [noZod()],
  widgets: [noZod(), oldBrowserCheck(), sizeBudgets(BUDGETS.widgets)],
};

/** Tests that fake no global, and so can share a worker. */
const WITHOUT_PAGE =
  'tests/{build,domain,formats,i18n,logs,scripts,server,simulation}/**/*.test.ts';

const TEST_FLAGS = [
  // Fewer collections of garbage save a tenth of the time.
  ...['--min-semi-space-size=64', '--max-semi-space-size=64'],
  // A newer Node has a `localStorage` of its own, which would hide the test page's.
  ...('localStorage' in globalThis ? ['--no-experimental-webstorage'] : []),
];

/** What `npm run test:quick` leaves out: tests that need a build, wait, or read a long log. */
const SLOW = [
  'tests/{build,docs,formats,scripts,simulation}/**',
  'tests/server/{entry,outputs/backups,outputs/monitor,watching/mqtt}/**',
  'tests/**/{kill,loggers,odd-input,outbox,real-*}.test.ts',
];

export default defineConfig(({ mode }) => ({
  ...PARTS[mode],
  plugins: [
    sourceTransforms(),
    lingui({ cwd: inProject('.'), failOnCompileError: true }),
    PARTS[mode]?.plugins,
    CHECKS[mode],
    mode in CHECKS && precompress(),
  ],
  build: {
    outDir: inProject(`dist/${mode}`),
    emptyOutDir: true,
    target: `chrome${OLDEST_CHROMIUM}`,
    reportCompressedSize: false,
    license: { fileName: 'licences.md' },
    ...PARTS[mode]?.build,
    rolldownOptions: {
      // Packages for React mark their modules 'use client', which means nothing here.
      checks: { moduleLevelDirective: false, pluginTimings: false },
      ...PARTS[mode]?.build?.rolldownOptions,
    },
  },
  // Two faces are served at once in development, and must not overwrite each other's cache.
  cacheDir: inProject(`node_modules/.vite/${mode}`),
  // The app previews the built kiosk in a frame.
  server: {
    proxy: { [`^/(api|widgets${mode === 'app' ? '|kiosk' : ''})/|^/healthz`]: DEV_SERVER },
  },
  test: {
    projects: [
      // Loading the server anew for each file would take longer than many files' tests.
      { extends: true, test: { name: 'node', include: [WITHOUT_PAGE], isolate: false } },
      {
        extends: true,
        test: { name: 'page', include: ['tests/**/*.test.{ts,tsx}'], exclude: [WITHOUT_PAGE] },
      },
    ],
    exclude: process.env.FARM_TEST_DEPTH === 'quick' ? SLOW : [],
    maxWorkers: 3,
    execArgv: TEST_FLAGS,
    globalSetup: ['tests/support/memory-folder.ts', 'tests/support/postgres.ts'],
    alias: { '@node-rs/argon2': inProject('tests/support/quick-hash.ts') },
    css: true,
    // The sweep plays a property fifty times as often.
    testTimeout: process.env.FARM_TEST_DEPTH === 'sweep' ? 600_000 : 60_000,
    hookTimeout: 60_000,
  },
}));
