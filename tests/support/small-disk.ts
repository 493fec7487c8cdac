import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestContext } from 'vitest';

/** A real file system of a few megabytes. The test is skipped where none can be mounted. */
export function smallDisk(test: TestContext, megabytes: number) {
  const folder = mkdtempSync(join(tmpdir(), 'farm-disk-'));
  test.onTestFinished(() => rmSync(folder, { recursive: true }));
  const mounted = spawnSync('mount', ['-t', 'tmpfs', '-o', `size=${megabytes}m`, 'tmpfs', folder]);
  test.skip(mounted.status !== 0, 'Only root, on Linux, can mount a small disk');
  test.onTestFinished(() => void execFileSync('umount', [folder]));
  const filler = join(folder, 'filler');
  const free = () => statfsSync(folder).bavail * statfsSync(folder).bsize;
  return {
    folder,
    free,
    fill: (leftBytes = 0) => appendFileSync(filler, Buffer.alloc(Math.max(0, free() - leftBytes))),
    empty: () => rmSync(filler),
  };
}
