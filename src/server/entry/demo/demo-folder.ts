import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { lockFile } from '../../platform/db/sqlite';
import { codeOf } from '../../platform/runtime/errors';

/** Marks a folder as the demo's own, and is locked for as long as a demo uses it. */
const MARKER = 'farm-climate-demo.lock';

/** Gives the function that unlocks, or what stands in the way. */
function claim(dir: string): (() => void) | string {
  mkdirSync(dir, { recursive: true });
  const found = readdirSync(dir);
  if (found.length > 0 && !found.includes(MARKER)) {
    return 'holds files that the demo did not make, so it was left alone';
  }
  const unlock = lockFile(join(dir, MARKER));
  if (!unlock) return 'is in use by a running demo';
  for (const name of readdirSync(dir)) {
    if (name !== MARKER) rmSync(join(dir, name), { recursive: true, force: true });
  }
  return unlock;
}

/** Empties the demo's own folder and holds it. Returns the function that lets it go. */
export function claimDemoFolder(dir: string): () => void {
  let problem: string;
  try {
    const claimed = claim(dir);
    if (typeof claimed === 'function') return claimed;
    problem = claimed;
  } catch (error) {
    problem = `cannot be written (${codeOf(error) || error})`;
  }
  throw new Error(`The data folder ${dir} ${problem}. Choose another with --data.`);
}
