import { defineConfig } from 'vitest/config';
import project from '../../vite.config.ts';

/** Vitest only lends its compiler: `write-format.ts` runs the server from source. */
export default defineConfig((env) => ({
  ...project(env),
  test: { include: ['tests/formats/write-format.ts'], testTimeout: 120_000 },
}));
