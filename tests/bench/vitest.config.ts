import { defineConfig } from 'vitest/config';

/** Benchmarks run against the built server, one at a time, and only when asked for. */
export default defineConfig({
  test: { include: ['tests/bench/*.bench.ts'], fileParallelism: false, testTimeout: 900_000 },
});
