import { chmodSync, existsSync, mkdtempSync, rmSync, statfsSync } from 'node:fs';
import { join } from 'node:path';

const MEMORY = '/dev/shm';
/** A container's is often only 64 MB. */
const MIN_FREE_BYTES = 2 * 2 ** 30;

/**
 * A global setup that keeps the run's temporary files in memory, where a flush costs nothing.
 * Tests kill our server, never the machine, so none of them can tell the difference.
 */
export default function setup() {
  if (!existsSync(MEMORY)) return;
  const { bavail, bsize } = statfsSync(MEMORY);
  if (bavail * bsize < MIN_FREE_BYTES) return;
  const folder = mkdtempSync(join(MEMORY, 'farm-tests-'));
  // PostgreSQL runs as another user.
  chmodSync(folder, 0o711);
  process.env.TMPDIR = folder;
  // At exit, since an interrupted run skips the teardown.
  process.once('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
}
