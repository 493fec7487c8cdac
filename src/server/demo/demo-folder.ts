import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';

/** Marks a folder as the demo's own, and is locked for as long as a demo uses it. */
const MARKER = 'farm-climate-demo.lock';

function codeOf(error: unknown): unknown {
  return error instanceof Error && 'code' in error ? error.code : undefined;
}

/** SQLite's file lock is the system's, so it ends with its process however that dies. */
function lock(dir: string): Database.Database {
  const marker = new Database(join(dir, MARKER), { timeout: 0 });
  try {
    marker.pragma('journal_mode = MEMORY');
    marker.exec('BEGIN EXCLUSIVE');
    return marker;
  } catch (error) {
    marker.close();
    throw error;
  }
}

function claim(dir: string): Database.Database | null {
  mkdirSync(dir, { recursive: true });
  const found = readdirSync(dir);
  if (found.length > 0 && !found.includes(MARKER)) return null;

  const marker = lock(dir);
  for (const name of readdirSync(dir)) {
    if (name !== MARKER) rmSync(join(dir, name), { recursive: true, force: true });
  }
  return marker;
}

/** Empties the demo's own folder and holds it. Returns the function that lets it go. */
export function claimDemoFolder(dir: string): () => void {
  let problem = 'holds files that the demo did not make, so it was left alone';
  try {
    const marker = claim(dir);
    if (marker) return () => marker.close();
  } catch (error) {
    const code = codeOf(error);
    problem =
      code === 'SQLITE_BUSY'
        ? 'is in use by a running demo'
        : `cannot be written (${code ?? error})`;
  }
  throw new Error(`The data folder ${dir} ${problem}. Choose another with --data.`);
}
