import { resolve } from 'node:path';
import { lingui } from '@lingui/vite-plugin';
import { defineConfig, type ViteUserConfig } from 'vitest/config';
import { sourceTransforms } from './build/source-transforms.ts';

const inProject = (path: string): string => resolve(import.meta.dirname, path);

/** The browser of a television made in 2022. */
const OLDEST_BROWSER = 'chrome85';

/** `vite build --mode NAME` builds one of these into `dist/NAME`. */
const PARTS: Record<string, ViteUserConfig> = {
  app: { root: inProject('src/app') },
  kiosk: { root: inProject('src/kiosk'), base: '/kiosk/' },
  widgets: {
    base: './',
    build: {
      rolldownOptions: {
        input: { 'farm-widgets': inProject('src/widgets/elements/main.ts') },
        output: { entryFileNames: '[name].js' },
      },
    },
  },
  server: {
    build: {
      ssr: true,
      target: 'node20',
      rolldownOptions: {
        input: { main: inProject('src/server/cli/main.ts') },
        // Chunks lie beside main.js, so that a path from `import.meta.url` holds in all of them.
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
};

export default defineConfig(({ mode }) => ({
  ...PARTS[mode],
  plugins: [sourceTransforms(), lingui({ cwd: inProject('.'), failOnCompileError: true })],
  build: {
    outDir: inProject(`dist/${mode}`),
    emptyOutDir: true,
    target: OLDEST_BROWSER,
    ...PARTS[mode]?.build,
  },
  test: {
    include: ['tests/**/*.test.{ts,tsx}'],
    globalSetup: ['tests/support/postgres.ts'],
    css: true,
    testTimeout: 30_000,
    hookTimeout: 60_000,
  },
}));
