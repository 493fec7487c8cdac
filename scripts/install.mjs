import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, runNpm, TaskError } from './processes.mjs';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

/** The locked packages that are absent or of another version. Optional ones depend on the OS. */
export function missingPackages(root) {
  const { packages } = readJson(join(root, 'package-lock.json'));
  return Object.entries(packages)
    .filter(([folder, locked]) => {
      if (folder === '' || locked.optional || locked.link) return false;
      const manifest = join(root, folder, 'package.json');
      return !existsSync(manifest) || readJson(manifest).version !== locked.version;
    })
    .map(([folder]) => folder);
}

/** False after an install that was cut short while it compiled, or a change of Node's version. */
function sqliteLoads() {
  const probe = "new (require('better-sqlite3'))(':memory:').close()";
  return spawnSync(process.execPath, ['-e', probe], { cwd: ROOT, stdio: 'ignore' }).status === 0;
}

/**
 * npm prepares a git URL by a second npm, which inherits `--global` and so links its temporary clone
 * into the place where the first is unpacking. That install is lost, whatever is built here.
 */
function isLinkedByGlobalGitInstall(env) {
  const isGlobal = env.npm_config_global === 'true' || env.npm_config_location === 'global';
  return Boolean(env._PACOTE_NO_PREPARE_) && isGlobal && env.npm_config_install_links !== 'true';
}

export async function installWhatIsMissing({ needsSqlite }) {
  // JOBS lets SQLite compile on every core, where it has no ready binary.
  const options = { env: { JOBS: 'max', ...process.env }, stdio: ['inherit', 2, 2] };
  if (missingPackages(ROOT).length > 0) {
    if (isLinkedByGlobalGitInstall(process.env)) {
      throw new TaskError('To install globally from a git URL, add --install-links.');
    }
    console.error('Installing packages. This takes a few minutes if SQLite has to be compiled.');
    await runNpm(['ci', '--include=dev', '--global=false', '--no-audit', '--no-fund'], options);
  } else if (needsSqlite && !sqliteLoads()) {
    console.error('Building SQLite for this version of Node.');
    await runNpm(['rebuild', 'better-sqlite3'], options);
  }
}
