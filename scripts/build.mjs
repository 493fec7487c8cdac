import { createHash } from 'node:crypto';
import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { ROOT, runTool, TaskError } from './processes.mjs';

const SETUP = ['package.json', 'package-lock.json', 'tsconfig.json', 'build'];
const CONFIGS = ['vite.config.ts', 'lingui.config.ts'];
const EVERY_PART = [...SETUP, ...CONFIGS, 'src/domain', 'src/i18n'];
const EVERY_FACE = [...EVERY_PART, 'NOTICE.md', 'src/store', 'src/ui', 'src/widgets'];

/** What each part is built from. The linter's import rules keep this true. */
const INPUTS = {
  server: [...EVERY_PART, 'src/logs', 'src/server', 'examples'],
  app: [...EVERY_FACE, 'src/logs', 'src/app'],
  kiosk: [...EVERY_FACE, 'src/kiosk'],
  widgets: EVERY_FACE,
  gallery: EVERY_FACE,
};

export const PARTS = Object.keys(INPUTS);

function filesUnder(root, path) {
  const entry = statSync(join(root, path), { throwIfNoEntry: false });
  if (!entry) return [];
  if (entry.isFile()) return [path];
  return readdirSync(join(root, path))
    .filter((name) => name !== 'node_modules')
    .sort()
    .flatMap((name) => filesUnder(root, `${path}/${name}`));
}

export function inputsHash(root, part) {
  const hash = createHash('sha256');
  for (const file of INPUTS[part].flatMap((path) => filesUnder(root, path))) {
    hash.update(`\0${file}\0`).update(readFileSync(join(root, file)));
  }
  return hash.digest('hex');
}

/** It lies inside the output, so that any other build of the part, or a failed one, removes it. */
const stampFile = (root, part) => join(root, 'dist', part, '.inputs');

/** A page that is open across an upgrade still asks for the code of the build that it came with. */
export function keepPreviousAssets(root, part) {
  const assets = join(root, 'dist', part, 'assets');
  if (!existsSync(stampFile(root, part)) || !existsSync(assets)) return;
  const kept = join(root, 'dist/previous', part, 'assets');
  rmSync(kept, { recursive: true, force: true });
  cpSync(assets, kept, { recursive: true });
}

/** Builds each part whose inputs have changed since it was last built. */
export async function buildWhatIsStale(parts = PARTS) {
  const unknown = parts.find((part) => !PARTS.includes(part));
  if (unknown) throw new TaskError(`There is no part "${unknown}". Choose: ${PARTS.join(', ')}.`);

  for (const part of parts) {
    const hash = inputsHash(ROOT, part);
    const stamp = stampFile(ROOT, part);
    if (existsSync(stamp) && readFileSync(stamp, 'utf8') === hash) continue;
    console.error(`Building dist/${part}`);
    keepPreviousAssets(ROOT, part);
    await runTool('vite', ['build', '--mode', part, '--logLevel', 'warn'], {
      env: { ...process.env, NODE_ENV: 'production' },
      // Standard output is left to the task: `npm pack --json` is read by programs.
      stdio: ['inherit', 2, 2],
    });
    writeFileSync(stamp, hash);
  }
}
